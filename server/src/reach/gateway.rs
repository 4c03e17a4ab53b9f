//! The router that this machine's IPv4 traffic goes through, from the system's own table of routes.

use std::{fs, net::Ipv4Addr, process::Command};

/// `None` if there is no default route.
pub fn default_gateway() -> Option<Ipv4Addr> {
    if cfg!(target_os = "linux") {
        return in_proc(&fs::read_to_string("/proc/net/route").ok()?);
    }
    // On macOS its folder is not on every `PATH`.
    let run = |program| Command::new(program).arg("-rn").output().ok();
    let output = run("netstat").or_else(|| run("/usr/sbin/netstat"))?;
    in_netstat(&String::from_utf8_lossy(&output.stdout))
}

/// Linux writes an address as the hex digits of its bytes, read as one of the machine's own integers.
fn in_proc(table: &str) -> Option<Ipv4Addr> {
    cheapest(table, |row| {
        let [_, "00000000", gateway, _, _, _, metric, "00000000", ..] = row else {
            return None;
        };
        let gateway = u32::from_str_radix(gateway, 16).ok()?.to_ne_bytes();
        Some((metric.parse().ok()?, gateway.into()))
    })
}

/// Windows gives each route a metric, and macOS and the BSDs list the best first.
fn in_netstat(table: &str) -> Option<Ipv4Addr> {
    cheapest(table, |row| match row {
        ["0.0.0.0", "0.0.0.0", gateway, _, metric] => {
            Some((metric.parse().ok()?, gateway.parse().ok()?))
        }
        ["default", gateway, ..] => Some((0, gateway.parse().ok()?)),
        _ => None,
    })
}

/// `read` gives the metric and the gateway of a row that is a default route.
fn cheapest(table: &str, read: impl Fn(&[&str]) -> Option<(u32, Ipv4Addr)>) -> Option<Ipv4Addr> {
    let rows = table
        .lines()
        .map(|row| Vec::from_iter(row.split_whitespace()));
    let routes = rows.filter_map(|row| read(&row));
    let routes = routes.filter(|(_, gateway)| !gateway.is_unspecified());
    Some(routes.min_by_key(|&(metric, _)| metric)?.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_table_gives_the_best_default_route_that_has_a_gateway() {
        let home = Ipv4Addr::new(192, 168, 1, 1);
        let linux = format!(
            "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
             tun0  00000000 00000000 0001 0 0 50  00000000 0 0 0
             tun1  00000000 0A00000A 0003 0 0 0   00000080 0 0 0
             wlan0 00000000 0A01010A 0003 0 0 600 00000000 0 0 0
             eth0  00000000 {:08X} 0003 0 0 100 00000000 0 0 0",
            u32::from_ne_bytes(home.octets())
        );
        assert_eq!(in_proc(&linux), Some(home));

        let macos = "Destination Gateway Flags Netif Expire
            default  link#17      UCSg    utun3
            default  192.168.1.1  UGScg   en0
            default  10.0.0.1     UGScIg  en1
            default  fe80::%utun0 UGcIg   utun0";
        let windows = "Netzwerkziel Netzwerkmaske Gateway Schnittstelle Metrik\r
            0.0.0.0  0.0.0.0  10.0.0.1        10.0.0.5      50\r
            0.0.0.0  0.0.0.0  Auf Verbindung  10.8.0.2       5\r
            0.0.0.0  0.0.0.0  192.168.1.1     192.168.1.20  25\r";
        assert_eq!([macos, windows].map(in_netstat), [Some(home); 2]);
        assert_eq!(in_netstat("127.0.0.1 127.0.0.1 UH lo0"), None);
    }
}
