//! The limits on connections. Every way in takes its slots from the same count.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use parlor_protocol::{Code, Refusal};
use parlor_words::counted;

use super::proxies::Proxies;
use crate::{
    config::Policy,
    session::{Peer, Source},
};

#[derive(Default)]
struct Counts {
    all: usize,
    by_source: HashMap<Option<Source>, usize>,
}

pub struct Slots {
    most: usize,
    most_per_address: usize,
    /// They are exempt from that, since their visitors are counted one by one.
    proxies: Proxies,
    counts: Mutex<Counts>,
}

/// One connection's place in the counts, given back when dropped.
pub struct Slot {
    slots: Arc<Slots>,
    /// `None` if only the limit on all connections applies.
    source: Option<Source>,
}

impl Slots {
    pub fn new(policy: &Policy, proxies: Proxies) -> Arc<Self> {
        Arc::new(Self {
            most: policy.max_connections,
            most_per_address: policy.max_per_address,
            proxies,
            counts: Mutex::default(),
        })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(self: &Arc<Self>, peer: Peer) -> Result<Slot, Refusal> {
        let source = match peer {
            Peer::Remote(address) if address.is_loopback() || self.proxies.contains(peer) => None,
            Peer::Owner | Peer::Remote(_) | Peer::Tunnel => peer.source(),
        };
        let mut counts = self.counts();
        if counts.all >= self.most {
            return Err(Code::Limit.because(format!(
                "the server is full, at {} (--max-connections)",
                counted(self.most, "connection")
            )));
        }
        let theirs = counts.by_source.get(&source).copied().unwrap_or(0);
        if source.is_some() && theirs >= self.most_per_address {
            return Err(Code::Limit.because(format!(
                "one address can have {} (--max-per-address)",
                counted(self.most_per_address, "connection")
            )));
        }
        counts.all += 1;
        counts.by_source.insert(source, theirs + 1);
        let slots = self.clone();
        Ok(Slot { slots, source })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.slots.counts();
        counts.all -= 1;
        if let Some(theirs @ 2..) = counts.by_source.remove(&self.source) {
            counts.by_source.insert(self.source, theirs - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_ipv6_network_is_one_address_and_a_dropped_slot_is_free_again() {
        let policy = Policy {
            max_per_address: 1,
            ..Policy::standard().unwrap()
        };
        let slots = Slots::new(&policy, Proxies::default());
        let take = |address: &str| slots.take(Peer::Remote(address.parse().unwrap()));
        let first = take("2001:db8::1").unwrap();
        assert!(take("2001:db8::2").is_err());
        assert!(take("2001:db8:0:1::2").is_ok());
        drop(first);
        assert!(take("2001:db8::2").is_ok());
    }
}
