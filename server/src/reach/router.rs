//! Keeps a port open in the router, and says what to do when it cannot.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket},
    time::Duration,
};

use crab_nat::pcp::Nonce;
use if_addrs::Interface;
use parlor_protocol::DEFAULT_PORT;
use tokio::{task::spawn_blocking, time::timeout};
use tokio_util::sync::CancellationToken;

use super::{
    gateway::default_gateway,
    mapping::{Failure, Mapping, Route, is_public},
    state::Progress,
};
use crate::certificate::HTTPS_PORT;

/// A router that restarts forgets its ports, so it is asked more often than its lease needs.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
/// After so many renewals of another port than the wanted one, a lease that held that one has run out.
const RENEWALS: u32 = 10;
const USE_A_TUNNEL: &str = "use a tunnel, such as --via bore.pub";

/// What the router is asked for.
#[derive(Clone, Copy)]
pub struct PortRequest {
    /// Where the server listens.
    pub bound: SocketAddr,
    pub public_port: u16,
    pub nonce: Nonce,
}

/// Runs until `stop` is cancelled, and then gives the port back.
pub async fn keep_open(request: PortRequest, report: impl Fn(Progress), stop: CancellationToken) {
    let (mut held, mut backoff) = (None::<Mapping>, SHORTEST_PAUSE);
    for count in 1.. {
        // A certificate authority checks only port 443.
        let is_due = count % RENEWALS == 0 && request.public_port == HTTPS_PORT;
        if let Some(other) = held.take_if(|it| is_due && it.public.port() != HTTPS_PORT) {
            held = other.exchange(HTTPS_PORT, request.nonce).await.ok();
        }
        report(match refresh(request, &mut held).await {
            Ok(public) => Progress::Open(public.into()),
            Err(why) => Progress::Failed(why),
        });
        backoff = match held {
            Some(_) => SHORTEST_PAUSE,
            None => LONGEST_PAUSE.min(backoff * 2),
        };
        let pause = held.as_ref().map_or(backoff, |held| held.lifetime() / 2);
        let pause = pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        if timeout(pause, stop.cancelled()).await.is_ok() {
            break;
        }
    }
    if let Some(held) = held {
        held.release().await;
    }
}

/// Renews the mapping, or gets a new one. Returns where the internet reaches the server.
async fn refresh(request: PortRequest, held: &mut Option<Mapping>) -> Result<SocketAddr, String> {
    let route = spawn_blocking(move || find_route(request.bound)).await;
    let route = route.map_err(|error| error.to_string())??;
    if is_public(*route.local.ip()) {
        return Ok(route.local.into());
    }
    let mut wanted = request.public_port;
    if let Some(old) = held.take() {
        wanted = old.public.port();
        if old.route == route
            && let Ok(renewed) = old.renew().await
        {
            return Ok(held.insert(renewed).public);
        }
        old.release().await;
    }
    let mut granted = Mapping::request(route, wanted, request.nonce).await;
    // Many routers keep the ports under 1024 to themselves.
    if matches!(granted, Err(Failure::Refused(_))) && wanted != request.bound.port() {
        granted = Mapping::request(route, request.bound.port(), request.nonce).await;
    }
    match granted {
        Ok(mapping) => Ok(held.insert(mapping).public),
        Err(failure) => Err(explain(&failure, route.local)),
    }
}

fn find_route(bound: SocketAddr) -> Result<Route, String> {
    let offline = || {
        format!("this machine has no route to the internet by IPv4; connect it, or {USE_A_TUNNEL}")
    };
    let router = default_gateway().ok_or_else(offline)?;
    let mut ips = addresses_facing(router).ok_or_else(offline)?.into_iter();
    let is_heard = |ip: IpAddr| bound.ip().is_unspecified() || bound.ip().to_canonical() == ip;
    let ip = ips.find(|&ip| is_heard(ip.into())).ok_or_else(|| {
        format!("the router cannot reach {bound}; leave out --listen, or {USE_A_TUNNEL}")
    })?;
    let local = SocketAddrV4::new(ip, bound.port());
    Ok(Route { router, local })
}

/// Those of the interface that leads to the router. The one that the system would send from is first.
fn addresses_facing(router: Ipv4Addr) -> Option<Vec<Ipv4Addr>> {
    // Connecting a UDP socket sends nothing.
    let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    probe.connect((router, DEFAULT_PORT)).ok()?;
    let usual = probe.local_addr().ok()?.ip();
    let all = if_addrs::get_if_addrs().ok()?;
    let facing = all.iter().find(|it| it.ip() == usual)?;
    let same = all.iter().filter(|it| it.name == facing.name);
    let v4 = |it: &Interface| match it.ip() {
        IpAddr::V4(ip) => Some(ip),
        IpAddr::V6(_) => None,
    };
    Some([facing].into_iter().chain(same).filter_map(v4).collect())
}

fn explain(failure: &Failure, local: SocketAddrV4) -> String {
    let by_hand = format!("forward TCP port {} to {}", local.port(), local.ip());
    match failure {
        Failure::Silent => format!(
            "the router does not answer UPnP, NAT-PMP or PCP; turn one of them on in its settings, \
             or {by_hand} there, or {USE_A_TUNNEL}"
        ),
        Failure::Refused(why) => format!(
            "the router refuses to open a port ({why}); {by_hand} in its settings, or {USE_A_TUNNEL}"
        ),
        Failure::BehindNat(Some(ip)) => format!(
            "the router is itself behind a carrier's NAT or another router (its address is {ip}), \
             so no port of its can be reached; {USE_A_TUNNEL}"
        ),
        Failure::BehindNat(None) => format!(
            "the router has no public address, so it is offline, or itself behind a carrier's NAT \
             or another router; {USE_A_TUNNEL}"
        ),
    }
}
