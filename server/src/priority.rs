//! Background work gives way to the network.

/// Lowers the priority of this thread, and of those that it starts, by ten steps of `nice`. Beside a
/// busy process that still leaves it a tenth of a core, where Linux's idle class would starve it.
///
/// Elsewhere than on Linux `nice` holds for a whole process, so nothing is done there.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        tracing::debug!("cannot lower a thread's priority: {error}");
    }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;

    /// A field of this thread's `stat`, numbered as in proc(5).
    fn stat(field: usize) -> i32 {
        let text = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        let (_, from_third) = text.rsplit_once(") ").unwrap();
        from_third
            .split(' ')
            .nth(field - 3)
            .unwrap()
            .parse()
            .unwrap()
    }

    #[test]
    fn the_thread_alone_is_lowered_and_keeps_its_scheduling_class() {
        const NICE: usize = 19;
        const POLICY: usize = 41;
        let (nice, policy) = (stat(NICE), stat(POLICY));
        let lowered = std::thread::spawn(|| {
            give_way();
            (stat(NICE), stat(POLICY))
        });
        assert_eq!(lowered.join().unwrap(), ((nice + 10).min(19), policy));
        assert_eq!(stat(NICE), nice);
    }
}
