//! Reaches a server at any of its addresses, or wherever on the LAN its certificate has gone.

use std::{
    collections::{BTreeSet, HashSet},
    io,
    net::{SocketAddr, SocketAddrV6},
    pin::pin,
    time::Duration,
};

use futures_util::{StreamExt, stream};
use parlor_protocol::{Address, Fingerprint, wire::Hello};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::lookup_host,
    time::{sleep, timeout},
};

use super::{
    connection::Stream,
    destination::{Remote, Trust},
    error::NetError,
    lan::{Browser, Listed},
    race::{STAGGER, race},
    tls, web,
};

/// How long the LAN has to answer, once the server is known not to be where it was.
const SEARCH_TIME: Duration = Duration::from_millis(1500);
/// A web server takes a hello for the start of a line, and waits for its end.
const SILENCE: Duration = Duration::from_secs(1);

pub struct Reached {
    pub stream: Box<dyn Stream>,
    pub address: Address,
    pub fingerprint: Option<Fingerprint>,
}

/// Nothing has been sent to the server yet but the start of TLS, or without TLS the hello. A pin is left to the caller to check.
pub async fn locate(remote: &Remote, may_search: bool) -> Result<Reached, NetError> {
    let is_recognisable = matches!(remote.trust, Trust::Key(_) | Trust::Exactly(_));
    if !(may_search && remote.tls && is_recognisable) || is_this_machine(&remote.address) {
        return where_expected(remote).await;
    }
    let mut moved = pin!(where_announced(remote));
    let error = tokio::select! {
        outcome = where_expected(remote) => match outcome {
            Ok(reached) => return Ok(reached),
            Err(error) => error,
        },
        reached = &mut moved => return Ok(reached),
    };
    timeout(SEARCH_TIME, moved).await.map_err(|_| error)
}

fn is_this_machine(address: &Address) -> bool {
    let ip = address.host.parse::<std::net::IpAddr>();
    address.host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback())
}

async fn where_expected(remote: &Remote) -> Result<Reached, NetError> {
    let named = &remote.address;
    let unreachable = |why: String| NetError::Unreachable(named.clone(), why);
    let sockets = match lookup_host((named.host.as_str(), named.port)).await {
        Ok(found) => interleave(found.flat_map(with_zones).collect()),
        Err(error) if remote.others.is_empty() => return Err(unreachable(error.to_string())),
        Err(_) => Vec::new(),
    };
    let others = remote.others.iter().filter(|it| !sockets.contains(it));
    let places = sockets.iter().map(|&socket| (socket, named.clone()));
    let places = places.chain(others.map(|&socket| (socket, socket.into())));
    let attempts = places.map(|(socket, address)| attempt(remote, socket, address));
    race(stream::iter(attempts)).await.map_err(|errors| {
        // An answer says more than a silence does.
        let errors = errors.into_iter();
        let best = errors.min_by_key(|error| matches!(error, NetError::Unreachable(..)));
        best.unwrap_or_else(|| unreachable("no network here leads to it".into()))
    })
}

/// Anyone can announce anything, so each candidate still has to show the certificate. It never fails.
async fn where_announced(remote: &Remote) -> Reached {
    sleep(STAGGER).await;
    let could_be_it = |listed: &Listed| match listed.remote.trust {
        Trust::Exactly(announced) => remote.trust.recognises(announced) == Some(true),
        Trust::Pinned | Trust::Key(_) | Trust::Vouched | Trust::Any => listed.remote.tls,
    };
    let lists = stream::unfold(Browser::start(), async |browser| {
        let mut browser = browser?;
        Some((stream::iter(browser.changed().await), Some(browser)))
    });
    let mut tried = HashSet::new();
    let candidates = lists.flatten().flat_map(|listed| {
        let is_candidate = could_be_it(&listed);
        let mut sockets = listed.remote.others;
        sockets.retain(|&socket| is_candidate && tried.insert(socket));
        stream::iter(sockets)
    });
    match race(candidates.map(|socket| attempt(remote, socket, socket.into()))).await {
        Ok(reached) => reached,
        Err(_) => std::future::pending().await,
    }
}

async fn attempt(
    remote: &Remote,
    socket: SocketAddr,
    address: Address,
) -> Result<Reached, NetError> {
    let (stream, fingerprint) = open_at(remote, socket, &address).await?;
    let Some(seen) = fingerprint else {
        return Ok(Reached {
            stream,
            address,
            fingerprint,
        });
    };
    match &remote.trust {
        Trust::Key(key) if !key.fits(seen) => Err(NetError::WrongKey {
            address,
            key: key.clone(),
            seen,
        }),
        &Trust::Exactly(known) if known != seen => Err(NetError::CertificateChanged {
            address,
            known,
            seen,
        }),
        Trust::Key(_) | Trust::Exactly(_) | Trust::Pinned | Trust::Vouched | Trust::Any => {
            Ok(Reached {
                stream,
                address,
                fingerprint: Some(seen),
            })
        }
    }
}

type Opened = (Box<dyn Stream>, Option<Fingerprint>);

/// Nothing in an address says whether a web proxy stands before the server. It is tried as one if something else answers.
async fn open_at(
    remote: &Remote,
    socket: SocketAddr,
    address: &Address,
) -> Result<Opened, NetError> {
    let unreachable = |why: String| NetError::Unreachable(address.clone(), why);
    let tcp = web::dial(socket)
        .await
        .map_err(|error| unreachable(error.to_string()))?;
    let open_inside = async |wire| match wire {
        Ok(stream) => Some(open(stream, remote.tls).await),
        Err(web::Failure::Refused(why)) => Some(Err(unreachable(why))),
        Err(web::Failure::Unvouched(why)) => Some(Err(NetError::Unvouched(address.clone(), why))),
        Err(web::Failure::NoWebServer) => None,
    };
    // There is no falling back from this, or an impostor would only have to answer in another way.
    if remote.trust == Trust::Vouched {
        let opened = open_inside(web::connect_vouched(tcp, address).await).await;
        return opened.unwrap_or(Err(NetError::NotParlor));
    }
    let by_proxy = async || open_inside(web::connect(socket, address).await).await;
    let error = tokio::select! {
        outcome = open(Box::new(tcp), remote.tls) => match outcome {
            Err(error @ (NetError::NotParlor | NetError::Lost(_))) => error,
            outcome => return outcome,
        },
        Some(outcome) = async { sleep(SILENCE).await; by_proxy().await }, if !remote.tls => return outcome,
    };
    match by_proxy().await.unwrap_or(Err(error)) {
        // Where the server has been, a proxy that is starting or a hotel's login page will pass.
        Err(error @ NetError::NotParlor) if remote.contact.borrow().is_some() => {
            Err(NetError::Lost(error.to_string()))
        }
        outcome => outcome,
    }
}

/// Goes as far as it takes to see that a Parlor server answers.
async fn open(stream: Box<dyn Stream>, uses_tls: bool) -> Result<Opened, NetError> {
    if uses_tls {
        let (stream, seen) = tls::secure(stream).await?;
        return Ok((stream, Some(seen)));
    }
    let mut stream = BufReader::new(stream);
    stream.write_all(&Hello::CURRENT.frame()).await?;
    stream.flush().await?;
    // A frame's length begins with a zero.
    match stream.fill_buf().await?.first() {
        Some(0) => Ok((Box::new(stream), None)),
        Some(_) => Err(NetError::NotParlor),
        None => Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
    }
}

/// A link-local IPv6 address needs the interface that leads to it, which only this machine can know.
fn with_zones(socket: SocketAddr) -> Vec<SocketAddr> {
    let SocketAddr::V6(v6) = socket else {
        return vec![socket];
    };
    if !v6.ip().is_unicast_link_local() || v6.scope_id() != 0 {
        return vec![socket];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let linked = interfaces
        .iter()
        .filter(|it| it.is_link_local() && it.ip().is_ipv6());
    let zones: BTreeSet<u32> = linked.filter_map(|it| it.index).collect();
    let zoned = |zone| SocketAddrV6::new(*v6.ip(), v6.port(), 0, zone).into();
    zones.into_iter().map(zoned).collect()
}

/// Lets the two families take turns, so that many dead addresses of one do not hold up the other.
fn interleave(sockets: Vec<SocketAddr>) -> Vec<SocketAddr> {
    let mut counts = [0, 0];
    let mut turns: Vec<_> = sockets
        .into_iter()
        .map(|socket| {
            let count = &mut counts[usize::from(socket.is_ipv6())];
            *count += 1;
            (*count, socket)
        })
        .collect();
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, socket)| socket).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_families_take_turns_and_the_resolvers_first_stays_first() {
        let [a, b, c, d] = ["[::1]:1", "[::2]:1", "10.0.0.1:1", "10.0.0.2:1"];
        let [a, b, c, d] = [a, b, c, d].map(|text| text.parse().unwrap());
        assert_eq!(interleave(vec![a, b, c, d]), [a, c, b, d]);
    }
}
