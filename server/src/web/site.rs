use std::sync::Arc;

use tokio::sync::watch;

use crate::{
    config::Policy,
    monitor::Health,
    net::{Proxies, Slots},
    reach::Reach,
};

/// What all remote connections share.
pub struct Site {
    pub policy: Policy,
    pub health: Health,
    pub proxies: Proxies,
    pub slots: Arc<Slots>,
    pub reach: watch::Receiver<Reach>,
}
