//! One port that a router forwards, asked for by PCP, NAT-PMP or UPnP.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4},
    num::NonZeroU16,
    time::Duration,
};

use crab_nat::{
    InternetProtocol, MappingFailure, PortMapping, PortMappingOptions, PortMappingType,
    TimeoutConfig, VersionCode, natpmp,
    pcp::{self, BaseMapRequest, Nonce},
};
use igd_next::{
    AddPortError,
    PortMappingProtocol::TCP,
    SearchOptions,
    aio::{self, tokio::Tokio},
};
use parlor_protocol::{is_private, text};

type Gateway = aio::Gateway<Tokio>;

/// Short, so that the port of a server that was killed is soon shut.
const LEASE_SECONDS: u32 = 600;
const DESCRIPTION: &str = "Parlor";
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// A router is one hop away, so three tries in under two seconds will do.
const RETRIES: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};

pub enum Failure {
    /// Nothing answers in any of the protocols.
    Silent,
    Refused(String),
    /// The router has this address, or none that it will tell, where a public one should be.
    BehindNat(Option<IpAddr>),
}

fn refused(why: impl ToString) -> Failure {
    Failure::Refused(text::clean(&why.to_string()).chars().take(120).collect())
}

impl From<MappingFailure> for Failure {
    fn from(failure: MappingFailure) -> Self {
        use MappingFailure::{NatPmp, Pcp};
        match failure {
            Pcp(pcp::Failure::Socket(_) | pcp::Failure::Timeout)
            | NatPmp(natpmp::Failure::Socket(_) | natpmp::Failure::Timeout) => Self::Silent,
            Pcp(pcp::Failure::NetworkFailure(_)) | NatPmp(natpmp::Failure::NetworkFailure) => {
                Self::BehindNat(None)
            }
            Pcp(why) => refused(why),
            NatPmp(why) => refused(why),
        }
    }
}

/// Refuses the addresses that carriers and home routers hand out.
fn public(ip: IpAddr) -> Result<IpAddr, Failure> {
    match ip.to_canonical() {
        ip if ip.is_unspecified() => Err(Failure::BehindNat(None)),
        IpAddr::V4(ip) if !is_public(ip) => Err(Failure::BehindNat(Some(ip.into()))),
        ip => Ok(ip),
    }
}

pub fn is_public(ip: Ipv4Addr) -> bool {
    // A router has one of these when its carrier has only IPv6.
    let is_translated = matches!(ip.octets(), [192, 0, 0, _]);
    !is_private(ip.into()) && !is_translated
}

/// Who is asked, and where they are to forward to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Route {
    pub router: Ipv4Addr,
    pub local: SocketAddrV4,
}

#[derive(Clone)]
pub struct Mapping {
    pub route: Route,
    pub public: SocketAddr,
    lease: Lease,
}

#[derive(Clone)]
enum Lease {
    /// Or NAT-PMP, which came before it.
    Pcp(PortMapping),
    Upnp(Box<Gateway>),
}

impl Mapping {
    /// Asks for this public port. The router may give another.
    pub async fn request(route: Route, wanted: u16, nonce: Nonce) -> Result<Self, Failure> {
        let first = match Self::by_pcp(route, wanted, nonce).await {
            Ok(mapping) => return Ok(mapping),
            Err(failure) => failure,
        };
        let search = async { Self::by_upnp(route, find_gateway(route).await?, wanted).await };
        match (first, search.await) {
            (first @ Failure::BehindNat(_), Err(_)) | (first, Err(Failure::Silent)) => Err(first),
            (_, second) => second,
        }
    }

    async fn by_pcp(route: Route, wanted: u16, nonce: Nonce) -> Result<Self, Failure> {
        let options = PortMappingOptions {
            external_port: NonZeroU16::new(wanted),
            lifetime_seconds: Some(LEASE_SECONDS),
            timeout_config: Some(RETRIES),
        };
        let (router, tcp) = (route.router.into(), InternetProtocol::Tcp);
        let port = NonZeroU16::new(route.local.port()).ok_or(Failure::Silent)?;
        let request = BaseMapRequest::new(router, (*route.local.ip()).into(), tcp, port);
        let lease = match pcp::port_mapping(request, Some(nonce), None, options).await {
            // A router that knows only NAT-PMP should say so, but some just ignore PCP.
            Err(pcp::Failure::UnsupportedVersion(VersionCode::NatPmp) | pcp::Failure::Timeout) => {
                let lease = natpmp::port_mapping(router, tcp, port, options).await;
                lease.map_err(MappingFailure::from)?
            }
            // Behind a carrier's NAT, miniupnpd says only that it lacks resources. Its address tells why.
            Err(pcp::Failure::NoResources(lifetime)) => {
                return Err(match public_ip(route).await {
                    Err(hidden @ Failure::BehindNat(_)) => hidden,
                    Ok(_) | Err(_) => refused(pcp::Failure::NoResources(lifetime)),
                });
            }
            lease => lease.map_err(MappingFailure::from)?,
        };
        Self::of_pcp(route, lease).await
    }

    /// A lease that the internet cannot reach is given back.
    async fn of_pcp(route: Route, lease: PortMapping) -> Result<Self, Failure> {
        let ip = match lease.mapping_type() {
            PortMappingType::Pcp { external_ip, .. } => public(external_ip),
            PortMappingType::NatPmp => public_ip(route).await,
        };
        match ip {
            Ok(ip) => Ok(Self {
                route,
                public: SocketAddr::new(ip, lease.external_port().get()),
                lease: Lease::Pcp(lease),
            }),
            Err(failure) => {
                let _ = lease.try_drop().await;
                Err(failure)
            }
        }
    }

    async fn by_upnp(route: Route, gateway: Gateway, wanted: u16) -> Result<Self, Failure> {
        // miniupnpd keeps an address to itself that is not public.
        let ip = gateway.get_external_ip().await;
        let ip = public(ip.map_err(|_| Failure::BehindNat(None))?)?;
        let local = route.local.into();
        let add = |seconds| gateway.add_port(TCP, wanted, local, seconds, DESCRIPTION);
        let port = match add(LEASE_SECONDS).await {
            Ok(()) => wanted,
            Err(AddPortError::OnlyPermanentLeasesSupported) => {
                add(0).await.map(|()| wanted).map_err(refused)?
            }
            Err(AddPortError::PortInUse) => gateway
                .add_any_port(TCP, local, LEASE_SECONDS, DESCRIPTION)
                .await
                .map_err(refused)?,
            Err(error) => return Err(refused(error)),
        };
        Ok(Self {
            route,
            public: SocketAddr::new(ip, port),
            lease: Lease::Upnp(gateway.into()),
        })
    }

    /// How long the router has promised to keep it.
    pub fn lifetime(&self) -> Duration {
        Duration::from_secs(u64::from(match &self.lease {
            Lease::Pcp(lease) => lease.lifetime(),
            Lease::Upnp(_) => LEASE_SECONDS,
        }))
    }

    /// This also finds a new public address, and restores what a router forgot when it restarted.
    pub async fn renew(&self) -> Result<Self, Failure> {
        let (route, port) = (self.route, self.public.port());
        match self.lease.clone() {
            Lease::Pcp(mut lease) => {
                lease.renew().await?;
                Self::of_pcp(route, lease).await
            }
            Lease::Upnp(gateway) => Self::by_upnp(route, *gateway, port).await,
        }
    }

    /// Swaps it for this public port if the router gives that, and otherwise keeps the port that it has.
    pub async fn exchange(self, wanted: u16, nonce: Nonce) -> Result<Self, Failure> {
        let (route, port) = (self.route, self.public.port());
        if let Lease::Upnp(gateway) = self.lease.clone() {
            let (kept, spare) = match Self::by_upnp(route, *gateway, wanted).await {
                Ok(new) if new.public.port() == wanted => (new, self),
                Ok(new) if new.public.port() != port => (self, new),
                Ok(_) | Err(_) => return Ok(self),
            };
            spare.release().await;
            return Ok(kept);
        }
        // PCP has one mapping for each of this machine's ports.
        self.release().await;
        match Self::by_pcp(route, wanted, nonce).await {
            Ok(new) if new.public.port() == wanted => return Ok(new),
            Ok(other) => other.release().await,
            Err(_) => {}
        }
        Self::by_pcp(route, port, nonce).await
    }

    /// If the router does not hear this, the lease runs out.
    pub async fn release(self) {
        let port = self.public.port();
        match self.lease {
            Lease::Pcp(lease) => drop(lease.try_drop().await),
            Lease::Upnp(gateway) => drop(gateway.remove_port(TCP, port).await),
        }
    }
}

/// By NAT-PMP, since PCP tells it only with a lease.
async fn public_ip(route: Route) -> Result<IpAddr, Failure> {
    let ip = natpmp::external_address(route.router.into(), Some(RETRIES)).await;
    public(ip.map_err(MappingFailure::from)?.into())
}

async fn find_gateway(route: Route) -> Result<Gateway, Failure> {
    let mut options = SearchOptions::default();
    options.bind_addr = (*route.local.ip(), 0).into();
    options.timeout = Some(SEARCH_TIME);
    options.single_search_timeout = Some(SEARCH_TIME);
    aio::tokio::search_gateway(options)
        .await
        .map_err(|_| Failure::Silent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_carriers_range_is_not_public_but_its_neighbours_are() {
        let is_public = |ip: &str| is_public(ip.parse().unwrap());
        let hidden = ["100.64.0.0", "100.127.255.255", "192.0.0.2", "10.1.1.1"];
        assert_eq!(hidden.map(is_public), [false; 4]);
        assert_eq!(["100.63.255.255", "100.128.0.0"].map(is_public), [true; 2]);
    }
}
