//! What tells one of a person's devices from the others.

use parlor_protocol::Device;

use crate::date;

/// Such as "last used 2026.12.25, added 2026.11.02".
pub fn device(device: &Device) -> String {
    let used = match device.seen {
        _ if device.current => "this device".into(),
        _ if device.online => "online now".into(),
        Some(seen) => format!("last used {}", date(seen)),
        None => "not used since the server's upgrade".into(),
    };
    match device.added {
        Some(added) => format!("{used}, added {}", date(added)),
        None => used,
    }
}
