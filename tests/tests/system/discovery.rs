//! mDNS, between network namespaces that the test makes. No multicast leaves them.

use std::process::Command;

use parlor_tests::{Pipe, Running, Server, User};

use crate::club::{PLAYERS, club_night};

/// Two hosts joined by a cable, and deleted when dropped.
struct Lan([String; 2]);

const SERVER: &str = "10.77.0.1";

fn ip(arguments: &str) -> bool {
    Command::new("ip")
        .args(arguments.split(' '))
        .output()
        .is_ok_and(|output| output.status.success())
}

impl Lan {
    fn new(tag: &str) -> Option<Self> {
        let lan = Self(
            ["host", "guest"].map(|side| format!("parlor-{}-{tag}-{side}", std::process::id())),
        );
        let [host, guest] = &lan.0;
        let mut steps = vec![
            format!("netns add {host}"),
            format!("netns add {guest}"),
            format!("-n {host} link add cable type veth peer name cable netns {guest}"),
        ];
        for (side, address) in [(host, SERVER), (guest, "10.77.0.2")] {
            steps.extend(
                [
                    format!("address add {address}/24 dev cable"),
                    "link set cable up".into(),
                    "link set lo up".into(),
                ]
                .map(|step| format!("-n {side} {step}")),
            );
        }
        let made = steps.iter().all(|step| ip(step));
        if !made {
            eprintln!(
                "skipped: network namespaces cannot be made here (they need Linux, root and iproute2)"
            );
        }
        made.then_some(lan)
    }

    /// The user's command on one of the hosts, where it may announce and look.
    fn command(&self, side: usize, user: &User, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new("ip");
        command
            .args(["netns", "exec", &self.0[side]])
            .arg(parlor_tests::binary(program))
            .args(arguments);
        command.env("PARLOR_HOME", user.home.path());
        command
    }

    fn search(&self, user: &User) -> Running {
        Running::start(&mut self.command(1, user, "parlor", &["join"]))
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        for side in &self.0 {
            ip(&format!("netns delete {side}"));
        }
    }
}

#[test]
fn six_players_find_the_server_and_have_their_club_night() {
    let Some(lan) = Lan::new("club") else { return };
    let (owner, users) = (User::new("owner"), PLAYERS.map(User::new));
    let start = || {
        Server::launch(&mut lan.command(
            0,
            &owner,
            "parlor-server",
            &["--title", "Chess room", "--round-break", "0"],
        ))
        .0
    };
    let mut server = start();
    let mut searches = users.each_ref().map(|user| lan.search(user));
    let found = searches.each_mut().map(|search| {
        search
            .until("")
            .split_whitespace()
            .nth(1)
            .unwrap()
            .to_owned()
    });
    assert_eq!(found, [SERVER; 6]);
    searches[0].write("1\n");
    searches[0].until("You are ada");
    drop(searches);

    club_night(|restart| {
        if restart {
            server.kill();
            server = start();
        }
        let pipe = |(user, address): (&User, &String)| {
            Pipe::over(Running::start(&mut lan.command(
                1,
                user,
                "parlor",
                &["pipe", address],
            )))
        };
        users.iter().zip(&found).map(pipe).collect()
    });
}

#[test]
fn only_a_server_that_listens_on_the_lan_and_may_announce_is_found() {
    let Some(lan) = Lan::new("quiet") else { return };
    let (owner, guest) = (User::new("owner"), User::new("guest"));
    let start = |flags: &[&str]| {
        Server::launch(
            lan.command(0, &owner, "parlor-server", flags)
                .arg("--in-memory"),
        )
    };
    let _quiet = [
        start(&["--listen", "127.0.0.1:0"]),
        start(&["--no-announce"]),
    ];
    assert!(
        lan.search(&guest)
            .until("")
            .starts_with("No server found. Check")
    );
    let (_announced, address) = start(&["--listen", &format!("{SERVER}:0")]);
    assert_eq!(
        lan.search(&guest).until("").trim(),
        format!(
            "1  {address}  {}'s parlor",
            parlor_server::login_name().unwrap()
        )
    );
}
