//! How much more memory this program can take.

use std::{fs, path::Path};

use sysinfo::{MemoryRefreshKind, System};

/// In bytes, within the limit of a container or a service. `None` where the system does not tell.
pub fn free_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return None;
    }
    // Cached files give way, so only what programs hold counts against a limit.
    let container = system.cgroup_limits();
    let container = container.map(|it| it.total_memory.saturating_sub(it.rss));
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let service = free_in_group(Path::new("/sys/fs/cgroup"), &groups);
    let machine = Some(system.available_memory());
    [machine, container, service].into_iter().flatten().min()
}

/// `sysinfo` reads only the topmost control group, and systemd's `MemoryMax` is on one further down.
fn free_in_group(top: &Path, groups: &str) -> Option<u64> {
    let own = groups.lines().find_map(|line| line.strip_prefix("0::/"))?;
    let free = |group: &Path| {
        let read = |name| fs::read_to_string(top.join(group).join(name)).ok();
        let limit: u64 = read("memory.max")?.trim().parse().ok()?;
        let uses = read("memory.stat")?;
        let held = uses.lines().find_map(|line| line.strip_prefix("anon "))?;
        Some(limit.saturating_sub(held.parse().ok()?))
    };
    Path::new(own).ancestors().filter_map(free).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_above_a_service_counts_and_its_cached_files_do_not() {
        let top = tempfile::tempdir().unwrap();
        for (group, limit) in [("slice", "900"), ("slice/a", "max"), ("slice/b", "500")] {
            let folder = top.path().join(group);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("memory.max"), format!("{limit}\n")).unwrap();
            fs::write(folder.join("memory.stat"), "anon 100\nfile 350\n").unwrap();
        }
        let free = |groups| free_in_group(top.path(), groups);
        assert_eq!(free("0::/slice/a\n"), Some(800));
        assert_eq!(free("0::/slice/b\n"), Some(400));
        assert_eq!(free("0::/\n"), None);
    }
}
