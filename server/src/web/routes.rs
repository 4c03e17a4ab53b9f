//! From a request to its response. It does no I/O.

use hyper::{
    Method, Request, Response, StatusCode, Uri,
    header::{self, HeaderValue},
    http::{self, uri::Authority},
};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::{
    cookie,
    files::{self, Body},
    host::{is_answered, is_own},
    visitor::Visitor,
};
use crate::reach::Reach;

/// The page loads only its own files, runs no inline script or style, and cannot be framed.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// `visitor` is `None` if a proxy has failed to name one. The status 101 opens a WebSocket.
pub fn respond(
    request: &Request<impl hyper::body::Body>,
    visitor: Option<Visitor>,
    reach: &Reach,
) -> http::Result<Response<Body>> {
    let mut response = route(request, visitor, reach)?;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A private match's address is its only lock.
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    Ok(response)
}

/// It is answered under any name and scheme, since monitors use their own, and it tells nothing of anyone.
pub fn is_health_check<B>(request: &Request<B>) -> bool {
    request.uri().path() == "/healthz" && [Method::GET, Method::HEAD].contains(request.method())
}

pub fn no_page() -> http::Result<Response<Body>> {
    let message = "this Parlor server has no page (--no-web); use parlor join\n";
    refusal(StatusCode::NOT_FOUND).body(message.into())
}

fn route(
    request: &Request<impl hyper::body::Body>,
    visitor: Option<Visitor>,
    reach: &Reach,
) -> http::Result<Response<Body>> {
    let is_new_cookie = request.method() == Method::PUT && request.uri().path() == cookie::PATH;
    if ![Method::GET, Method::HEAD].contains(request.method()) && !is_new_cookie {
        let response = refusal(StatusCode::METHOD_NOT_ALLOWED).header(header::ALLOW, "GET, HEAD");
        return response.body("only GET and HEAD are served\n".into());
    }
    if !request.body().is_end_stream() {
        return refusal(StatusCode::PAYLOAD_TOO_LARGE).body("no request has a body\n".into());
    }
    let Some(visitor) = visitor else {
        let message = "the proxy's X-Forwarded-For holds no address\n";
        return refusal(StatusCode::BAD_REQUEST).body(message.into());
    };
    // A terminal brings its own TLS.
    let is_safe = visitor.is_encrypted || request.uri().path() == parlor_websocket::PATH;
    if reach.has_tls() && !is_safe && !reach.is_nearby(visitor.peer) {
        return redirect_to_https(request, visitor);
    }
    // Every browser names a host, so a request that names none is a bot's.
    let is_known = |it: Authority| is_answered(it.host(), visitor, reach);
    if request.headers().contains_key(header::HOST) && !host(request).is_some_and(is_known) {
        let message = "this server does not answer to that name over plain HTTP; \
            use its address, or have its owner give the name with --public-url\n";
        return refusal(StatusCode::FORBIDDEN).body(message.into());
    }
    match request.uri().path() {
        "/api" | parlor_websocket::PATH => open_websocket(request),
        cookie::PATH => {
            let own = host(request).filter(|host| is_own(host, visitor, reach));
            cookie::respond(request, own, visitor)
        }
        path => match parlor_page::file(path) {
            Some(file) => files::respond(file, request.headers()),
            None => text(StatusCode::NOT_FOUND).body("there is no such page\n".into()),
        },
    }
}

fn text(status: StatusCode) -> http::response::Builder {
    let response = Response::builder().status(status);
    response.header(header::CONTENT_TYPE, "text/plain; charset=utf-8")
}

fn refusal(status: StatusCode) -> http::response::Builder {
    text(status).header(header::CONNECTION, "close")
}

fn host<B>(request: &Request<B>) -> Option<Authority> {
    let host = request.headers().get(header::HOST)?.to_str().ok()?;
    host.parse().ok().filter(|_| !host.contains('@'))
}

fn redirect_to_https<B>(request: &Request<B>, visitor: Visitor) -> http::Result<Response<Body>> {
    let Some(host) = host(request) else {
        return refusal(StatusCode::BAD_REQUEST).body("the request names no Host\n".into());
    };
    // This server has one port for both schemes, and a proxy has the usual two.
    let needs_port = host.port().is_none() && !visitor.is_proxied;
    let port = if needs_port { ":80" } else { "" };
    let target = request.uri().path_and_query().map(|it| it.as_str());
    let target = target.filter(|it| it.starts_with('/')).unwrap_or("/");
    refusal(StatusCode::TEMPORARY_REDIRECT)
        .header(header::LOCATION, format!("https://{host}{port}{target}"))
        .body("from a public address, use HTTPS\n".into())
}

fn open_websocket<B>(request: &Request<B>) -> http::Result<Response<Body>> {
    if !is_own_origin(request) {
        let message = "a page of another site cannot use this server\n";
        return refusal(StatusCode::FORBIDDEN).body(message.into());
    }
    create_response_with_body(request, Body::default).or_else(|_| {
        refusal(StatusCode::UPGRADE_REQUIRED)
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .body("this is a WebSocket\n".into())
    })
}

/// A browser always sends its page's origin, so a request with none is a bot's.
fn is_own_origin<B>(request: &Request<B>) -> bool {
    let is_same = |origin: &HeaderValue| {
        let origin = Uri::try_from(origin.as_bytes()).ok()?;
        let usual_port = match origin.scheme_str()? {
            "http" => 80,
            "https" => 443,
            _ => return None,
        };
        let place = |it: &Authority| {
            let port = it.port_u16().unwrap_or(usual_port);
            (it.host().to_ascii_lowercase(), port)
        };
        Some(place(origin.authority()?) == place(&host(request)?))
    };
    let mut origins = request.headers().get_all(header::ORIGIN).iter();
    origins.all(|origin| is_same(origin) == Some(true))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Peer;

    fn get(host: &str) -> http::request::Builder {
        Request::get("/m/k7qm?x=1").header(header::HOST, host)
    }

    #[test]
    fn an_origin_is_the_hosts_own_or_another_sites() {
        for (host, origin, is_own) in [
            ("club.local:7847", "http://CLUB.local:7847", true),
            ("[::1]:7847", "https://[::1]:7847", true),
            ("club.example:443", "https://club.example", true),
            ("club.local:7847", "http://club.local", false),
            ("club.local:7847", "http://club.local:8080", false),
            ("club.example", "https://club.example.test", false),
            ("club.example", "https://club.example@other.test", false),
            ("club.example", "null", false),
            ("club.example", "", false),
        ] {
            let request = get(host).header(header::ORIGIN, origin).body(()).unwrap();
            assert_eq!(is_own_origin(&request), is_own, "{origin}");
        }
    }

    #[test]
    fn only_a_public_visitor_on_plain_http_is_sent_to_https() {
        let location = |host, from: &str, is_encrypted, has_tls| {
            let visitor = Visitor {
                peer: Peer::Remote(from.parse().unwrap()),
                is_encrypted,
                is_proxied: false,
            };
            let request = get(host).body(Body::default()).unwrap();
            let reach = Reach {
                fingerprint: Some(parlor_protocol::Fingerprint([0; 32])).filter(|_| has_tls),
                networks: vec!["2001:db8:7::/64".parse().unwrap()],
                ..Reach::default()
            };
            let response = respond(&request, Some(visitor), &reach).unwrap();
            response.headers().get(header::LOCATION).cloned()
        };
        for public in ["203.0.113.5", "2001:db8::1"] {
            let sent = |host| location(host, public, false, true).unwrap();
            assert_eq!(sent("club:7847"), "https://club:7847/m/k7qm?x=1");
            assert_eq!(sent("club"), "https://club:80/m/k7qm?x=1");
            assert_eq!(location("club", public, true, true), None);
            assert_eq!(location("club", public, false, false), None);
        }
        for private in [
            "127.0.0.1",
            "192.168.1.5",
            "100.64.0.1",
            "fd00::1",
            "fe80::1",
            "2001:db8:7::9",
        ] {
            assert_eq!(location("club", private, false, true), None);
        }
    }
}
