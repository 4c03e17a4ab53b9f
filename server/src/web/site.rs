use std::sync::Arc;

use parlor_json::StateCache;

use crate::{
    config::Policy,
    net::{Addresses, Proxies, Slots},
};

/// What all visits share.
pub struct Site {
    pub policy: Policy,
    pub proxies: Proxies,
    pub slots: Arc<Slots>,
    pub addresses: Addresses,
    pub states: StateCache,
}
