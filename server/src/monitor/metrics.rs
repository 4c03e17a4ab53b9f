//! `/metrics`, in Prometheus's text format, on a port of its own.

use std::{fmt, rc::Rc, sync::Arc, time::Duration};

use http_body_util::Full;
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Bytes, Incoming},
    header, http,
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use prometheus_client::{encoding::text::encode, metrics::gauge::ConstGauge, registry::Registry};
use tokio::{net::TcpListener, sync::Semaphore, task::spawn_local, time::timeout};

use super::Health;
use crate::{
    hub::{Hub, Status},
    net::accept_retrying,
    store::Meters,
};

/// This runs on the hub's thread, so it takes few connections, each for one short request.
const MOST_CONNECTIONS: usize = 8;
const MOST_HEAD: usize = 16 * 1024;
const LIFETIME: Duration = Duration::from_secs(10);

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub async fn serve(hub: Rc<Hub>, health: Health, listener: TcpListener) {
    let slots = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(slot) = slots.clone().acquire_owned().await {
        let (stream, _) = accept_retrying(async || listener.accept().await).await;
        let (hub, health) = (hub.clone(), health.clone());
        spawn_local(async move {
            let service = service_fn(|request| respond(&hub, &health, request));
            let connection = http1::Builder::new()
                .keep_alive(false)
                .half_close(true)
                .max_buf_size(MOST_HEAD)
                .serve_connection(TokioIo::new(stream), service);
            let _ = timeout(LIFETIME, connection).await;
            drop(slot);
        });
    }
}

async fn respond(
    hub: &Hub,
    health: &Health,
    request: Request<Incoming>,
) -> http::Result<Response<Full<Bytes>>> {
    let refuse = |status, why: &'static str| Response::builder().status(status).body(why.into());
    match (request.method(), request.uri().path()) {
        (&Method::GET | &Method::HEAD, "/healthz") => health.respond().await,
        (&Method::GET | &Method::HEAD, "/metrics") => match text(&hub.status().await, hub.meters())
        {
            Ok(text) => Response::builder()
                .header(header::CONTENT_TYPE, OPEN_METRICS)
                .body(text.into()),
            Err(fmt::Error) => refuse(
                StatusCode::INTERNAL_SERVER_ERROR,
                "cannot write the metrics\n",
            ),
        },
        _ => refuse(
            StatusCode::NOT_FOUND,
            "this port has /metrics and /healthz\n",
        ),
    }
}

/// No metric has a person's name in it.
fn text(status: &Status, meters: &Meters) -> Result<String, fmt::Error> {
    let mut registry = Registry::with_prefix("parlor");
    // A gauge, since readers of Prometheus's older format refuse the type `info`.
    let labelled = registry.sub_registry_with_label(("version".into(), status.version.into()));
    labelled.register("build_info", "The server's version", ConstGauge::new(1));

    let mut gauge = |name: &str, help: &str, value: u64| {
        registry.register(name, help, ConstGauge::new(value));
    };
    gauge(
        "healthy",
        "1 while a move can be stored",
        status.healthy.into(),
    );
    gauge(
        "uptime_seconds",
        "Time since the start",
        status.uptime_seconds,
    );
    for (name, help, count) in [
        ("people", "Names that are online", status.people),
        (
            "connections",
            "Connections that have logged in",
            status.connections,
        ),
        (
            "matches_running",
            "Unfinished matches in memory",
            status.matches_running,
        ),
        (
            "matches_in_memory",
            "Matches in memory",
            status.matches_in_memory,
        ),
        ("tournaments", "Tournaments in progress", status.tournaments),
    ] {
        gauge(name, help, count as u64);
    }
    if let Some(disk) = &status.disk {
        gauge(
            "database_bytes",
            "The database, with its log",
            disk.database_bytes,
        );
        gauge("backups_bytes", "The automatic backups", disk.backups_bytes);
        if let Some(free) = disk.free_bytes {
            gauge("disk_free_bytes", "Room left on the database's disk", free);
        }
        let made = status.last_backup.map_or(0, |time| time.as_second());
        let help = "When the newest automatic backup was made, or 0";
        gauge(
            "last_backup_timestamp_seconds",
            help,
            made.try_into().unwrap_or(0),
        );
    }

    registry.register(
        "actions",
        "Actions played and stored",
        meters.actions.clone(),
    );
    registry.register(
        "store_failures",
        "Writes that failed",
        meters.failures.clone(),
    );
    let help = "How long a write waited for the disk";
    registry.register("store_write_seconds", help, meters.waits.clone());

    let mut text = String::new();
    encode(&mut text, &registry)?;
    Ok(text)
}
