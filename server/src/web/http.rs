//! One HTTP connection, until it closes or becomes a WebSocket.

use std::{
    cell::Cell,
    future::{poll_fn, ready},
    pin::Pin,
    time::Duration,
};

use futures_util::future::Either;
use hyper::{Request, StatusCode, body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::timeout;

use super::{routes, site::Site, visitor::Visitor};
use crate::{
    net::{self, Transport},
    session::Peer,
};

/// The most bytes in a request's line and headers.
const MOST_HEAD: usize = 16 * 1024;
/// How long a connection is kept for more requests. It also ends one that reads its responses slowly.
const LIFETIME: Duration = Duration::from_secs(60);

/// What goes with a connection that has been told that it is a WebSocket now.
pub struct Upgrade {
    /// What came after the request.
    pub unread: Vec<u8>,
    pub visitor: Visitor,
    /// Whether it is a terminal's `/wire`, and not `/api`.
    pub is_wire: bool,
}

pub async fn serve(site: &Site, transport: &mut Transport, peer: Peer) -> Option<Upgrade> {
    let direct = Visitor {
        peer,
        is_encrypted: transport.is_encrypted(),
        is_proxied: false,
    };
    let upgraded = Cell::new(None);
    let respond = |request: Request<Incoming>| {
        if routes::is_health_check(&request) {
            return Either::Left(Box::pin(site.health.respond()));
        }
        if !site.reach.borrow().has_web {
            return Either::Right(ready(routes::no_page()));
        }
        let visitor = direct.behind(&site.proxies, request.headers());
        let response = routes::respond(&request, visitor, &site.reach.borrow());
        let status = response.as_ref().map(hyper::Response::status);
        let switches = matches!(status, Ok(StatusCode::SWITCHING_PROTOCOLS));
        let is_wire = request.uri().path() == parlor_websocket::PATH;
        upgraded.set(visitor.filter(|_| switches).map(|it| (it, is_wire)));
        Either::Right(ready(response))
    };
    let patience = site.policy.handshake_time;
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(MOST_HEAD)
        .half_close(true)
        .serve_connection(TokioIo::new(transport), service_fn(respond));

    let serving = poll_fn(|cx| connection.poll_without_shutdown(cx));
    let served = match timeout(LIFETIME, serving).await {
        Ok(served) => served,
        Err(_) => {
            Pin::new(&mut connection).graceful_shutdown();
            let finishing = poll_fn(|cx| connection.poll_without_shutdown(cx));
            timeout(patience, finishing).await.ok()?
        }
    };
    let parts = connection.into_parts();
    let mut stream = parts.io.into_inner();
    if let (Ok(()), Some((visitor, is_wire))) = (served, upgraded.get()) {
        let unread = parts.read_buf.to_vec();
        return Some(Upgrade {
            unread,
            visitor,
            is_wire,
        });
    }
    net::close(&mut stream, &[]).await;
    None
}
