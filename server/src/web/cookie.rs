//! `/login`: a copy of the page's login, in a cookie. Safari deletes what a script has stored after a week with no
//! visit, but keeps what a server has set. The server only hands the copy back, and lets nobody in by it.

use hyper::{
    Method, Request, Response, StatusCode, header,
    http::{self, uri::Authority},
};

use super::{files::Body, visitor::Visitor};

pub const PATH: &str = "/login";
/// A page of another site cannot send this without leave, which it is never given.
const NEW_VALUE: &str = "parlor-login";
/// Browsers keep a cookie for no longer.
const SECONDS: u32 = 400 * 24 * 3600;
const LONGEST_VALUE: usize = 3500;

/// `PUT` sets it, and `GET` reads it. With no `host` that is the server's own, both do nothing.
pub fn respond<B>(
    request: &Request<B>,
    host: Option<Authority>,
    visitor: Visitor,
) -> http::Result<Response<Body>> {
    let response = Response::builder()
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_TYPE, "text/plain; charset=utf-8");
    let Some(host) = host else {
        return response.body(Body::default());
    };
    // Even a stranger's word is good enough for making the cookie stricter.
    let scheme = request.headers().get("x-forwarded-proto");
    let is_secure = scheme.map_or(visitor.is_encrypted && !visitor.is_proxied, |it| {
        it == "https"
    });
    // A cookie goes to every port of its host. The prefix keeps a neighbouring name from setting it.
    let port = host
        .port_u16()
        .map(|port| format!("-{port}"))
        .unwrap_or_default();
    let (name, scope) = if is_secure {
        (format!("__Host-parlor{port}"), "Path=/; Secure".into())
    } else {
        (format!("parlor{port}"), format!("Path={PATH}"))
    };
    if request.method() != Method::PUT {
        let lines = request.headers().get_all(header::COOKIE).iter();
        let cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        let mut values = cookies.filter_map(|it| {
            str::from_utf8(it)
                .ok()?
                .trim()
                .strip_prefix(&name)?
                .strip_prefix('=')
        });
        return response.body(values.next().unwrap_or_default().to_owned().into());
    }
    let value = request
        .headers()
        .get(NEW_VALUE)
        .and_then(|it| it.to_str().ok());
    let Some(value) = value.filter(|it| is_plain(it)) else {
        let message =
            format!("{NEW_VALUE} must be a query string of at most {LONGEST_VALUE} bytes\n");
        return response
            .status(StatusCode::BAD_REQUEST)
            .body(message.into());
    };
    let cookie = format!("{name}={value}; {scope}; Max-Age={SECONDS}; HttpOnly; SameSite=Strict");
    response
        .header(header::SET_COOKIE, cookie)
        .body(Body::default())
}

fn is_plain(value: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"*-._+%&=".contains(&byte);
    value.len() <= LONGEST_VALUE && value.bytes().all(is_allowed)
}
