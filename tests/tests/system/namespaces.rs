//! Machines made of network namespaces. They have only the cables that a test lays, so nothing leaves them.

use std::{
    ffi::OsStr,
    process::Command,
    sync::atomic::{AtomicU32, Ordering},
    thread,
    time::{Duration, Instant},
};

use parlor_tests::{PATIENCE, Pipe, Running, User};

/// Deleted when dropped.
pub struct Machines {
    prefix: String,
    names: &'static [&'static str],
}

/// For what announces itself with no event, such as a rule in a router.
pub fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

fn netns(verb: &str, name: &str) -> bool {
    let output = Command::new("ip").args(["netns", verb, name]).output();
    output.is_ok_and(|output| output.status.success())
}

impl Machines {
    /// `None`, with a message, where namespaces cannot be made.
    pub fn new(names: &'static [&'static str]) -> Option<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let prefix = format!("parlor-{}-{number}", std::process::id());
        let machines = Self { prefix, names };
        for name in names {
            if !netns("add", &machines.namespace(name)) {
                crate::skip("network namespaces need Linux, root and iproute2");
                return None;
            }
            machines.sh(name, "ip link set lo up");
        }
        Some(machines)
    }

    fn namespace(&self, machine: &str) -> String {
        format!("{}-{machine}", self.prefix)
    }

    /// Joins two machines. Each calls its end after the other, and gives it these addresses.
    pub fn cable(&self, ends: [(&str, &[&str]); 2]) {
        let [(one, _), (other, _)] = ends;
        let far = self.namespace(other);
        self.sh(
            one,
            &format!("ip link add name {other} type veth peer name {one} netns {far}"),
        );
        for ((machine, addresses), device) in ends.into_iter().zip([other, one]) {
            for address in addresses {
                self.sh(machine, &format!("ip address add {address} dev {device}"));
            }
            self.sh(machine, &format!("ip link set dev {device} up"));
        }
    }

    pub fn program(&self, machine: &str, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.namespace(machine)]);
        command.arg(program).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command
    }

    /// What a script prints there. It must succeed.
    pub fn sh(&self, machine: &str, script: &str) -> String {
        let output = self.program(machine, "sh").args(["-ec", script]).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{script}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// One of Parlor's programs, which may announce and search there.
    pub fn command(
        &self,
        machine: &str,
        user: &User,
        program: &str,
        arguments: &[&str],
    ) -> Command {
        let mut command = self.program(machine, parlor_tests::binary(program));
        command.args(arguments).env("USER", &user.name);
        command.env("PARLOR_HOME", user.home.path());
        command
    }

    pub fn parlor(&self, machine: &str, user: &User, arguments: &[&str]) -> Running {
        Running::start(&mut self.command(machine, user, "parlor", arguments))
    }

    /// `parlor pipe` with these arguments.
    pub fn pipe(&self, machine: &str, user: &User, arguments: &[&str]) -> Pipe {
        Pipe::over(self.parlor(machine, user, &[&["pipe"], arguments].concat()))
    }
}

impl Drop for Machines {
    fn drop(&mut self) {
        for name in self.names {
            netns("delete", &self.namespace(name));
        }
    }
}
