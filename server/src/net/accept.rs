use std::{rc::Rc, sync::Arc, time::Duration};

use tokio::{sync::Semaphore, task::spawn_local, time::sleep};
use tokio_rustls::TlsAcceptor;
use tracing::Instrument;

use super::{connection::serve, handshake, slots::Slots, stream::Listener};
use crate::{hub::Hub, session::Peer};

/// How many connections past a limit are told why at once. Any more are just closed.
const MOST_BEING_REFUSED: usize = 64;
/// The pause after a failed accept, such as when file descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Accepts connections for ever. Whatever a listener brings is a remote peer.
pub async fn accept(
    hub: Rc<Hub>,
    slots: Arc<Slots>,
    mut listener: impl Listener,
    tls: Option<TlsAcceptor>,
) {
    let refusals = Arc::new(Semaphore::new(MOST_BEING_REFUSED));
    let mut failing = false;
    loop {
        let (stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                if !failing {
                    tracing::warn!("cannot accept connections just now: {error}");
                }
                failing = true;
                sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        failing = false;
        match slots.take(address) {
            Ok(slot) => {
                let (hub, tls) = (hub.clone(), tls.clone());
                let task = async move {
                    serve(hub, stream, tls, Peer::Remote(address)).await;
                    drop(slot);
                };
                spawn_local(task.instrument(tracing::debug_span!("connection", %address)));
            }
            Err(refusal) => {
                if let Ok(permit) = refusals.clone().try_acquire_owned() {
                    spawn_local(async move {
                        handshake::turn_away(stream, refusal).await;
                        drop(permit);
                    });
                }
            }
        }
    }
}
