//! `/healthz`: whether the server can store a move.

use std::{rc::Rc, time::Duration};

use hyper::{Response, StatusCode, header, http};
use tokio::{
    sync::{mpsc, oneshot},
    task::spawn_local,
    time::{sleep, timeout},
};

use crate::hub::{HEALTH_PATIENCE, Hub};

/// Anyone may ask, and each check is a commit. So those who ask within this time share one.
const BETWEEN_CHECKS: Duration = Duration::from_millis(100);
const MOST_WAITING: usize = 1024;

/// The way to ask the hub, from any thread.
#[derive(Clone)]
pub struct Health(mpsc::Sender<oneshot::Sender<bool>>);

impl Health {
    /// It must be called inside the hub's `LocalSet`.
    pub fn start(hub: Rc<Hub>) -> Self {
        let (sender, mut questions) = mpsc::channel::<oneshot::Sender<bool>>(MOST_WAITING);
        spawn_local(async move {
            let mut askers = Vec::new();
            while questions.recv_many(&mut askers, MOST_WAITING).await > 0 {
                let is_healthy = hub.is_healthy().await;
                for asker in askers.drain(..) {
                    let _ = asker.send(is_healthy);
                }
                sleep(BETWEEN_CHECKS).await;
            }
        });
        Self(sender)
    }

    async fn ask(&self) -> Option<bool> {
        let (answer, answered) = oneshot::channel();
        self.0.send(answer).await.ok()?;
        answered.await.ok()
    }

    /// A hub that does not answer stores no moves either.
    pub async fn respond<B: From<&'static str>>(&self) -> http::Result<Response<B>> {
        let (status, text) = match timeout(HEALTH_PATIENCE, self.ask()).await {
            Ok(Some(true)) => (StatusCode::OK, "ok\n"),
            _ => (
                StatusCode::SERVICE_UNAVAILABLE,
                "the server cannot store a move\n",
            ),
        };
        Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, "text/plain; charset=utf-8")
            .header(header::CACHE_CONTROL, "no-store")
            .body(text.into())
    }
}
