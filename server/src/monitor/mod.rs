//! What a monitor asks of a server: `/healthz` and `/metrics`.

mod health;
mod metrics;

pub use health::Health;
pub use metrics::serve as serve_metrics;
