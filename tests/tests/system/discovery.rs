//! Finding a server on a LAN, and finding it again.

use parlor_tests::{JsonClient, Pipe, Running, Server, User, binary};
use serde_json::json;

use crate::{
    club::{PLAYERS, club_night},
    last_word,
    namespaces::{Machines, wait_until},
    text,
};

const SERVER: &str = "10.77.0.1";

/// Two machines on a cable, with these addresses.
fn lan_with(host: &[&str], guest: &[&str]) -> Option<Machines> {
    let lan = Machines::new(&["host", "guest"])?;
    lan.cable([("host", host), ("guest", guest)]);
    Some(lan)
}

fn lan() -> Option<Machines> {
    lan_with(&["10.77.0.1/24"], &["10.77.0.2/24"])
}

/// An IPv6 address cannot be used until its machine has made sure that nobody else has it.
fn wait_for_ipv6(lan: &Machines) {
    for machine in ["host", "guest"] {
        wait_until("IPv6", || {
            let addresses = lan.sh(machine, "ip -6 address");
            addresses.contains("fe80::") && !addresses.contains("tentative")
        });
    }
}

fn serve(lan: &Machines, owner: &User, flags: &[&str]) -> (Running, String) {
    Server::launch(&mut lan.command("host", owner, "parlor-server", flags))
}

fn search(lan: &Machines, user: &User) -> Running {
    lan.parlor("guest", user, &["join"])
}

/// Joins the first server in the list, and returns the address under which it was listed.
fn choose_first(search: &mut Running) -> String {
    let line = search.until("");
    assert!(line.starts_with("  1  "), "{line}");
    search.write("1\n");
    search.until("You are ");
    line.split_whitespace().nth(1).unwrap().to_owned()
}

#[test]
fn six_players_find_the_server_and_have_their_club_night() {
    let Some(lan) = lan() else { return };
    let (owner, users) = (User::new("owner"), PLAYERS.map(User::new));
    let start = || {
        serve(
            &lan,
            &owner,
            &["--title", "Chess room", "--round-break", "0"],
        )
        .0
    };
    let mut server = start();
    let mut searches = users.each_ref().map(|user| search(&lan, user));
    assert_eq!(searches.each_mut().map(choose_first), [SERVER; 6]);
    drop(searches);

    club_night(|restart| {
        if restart {
            server.kill();
            server = start();
        }
        let pipe = |user| lan.pipe("guest", user, &[SERVER]);
        users.iter().map(pipe).collect()
    });
}

#[test]
fn only_a_server_that_listens_on_the_lan_and_may_announce_is_found() {
    let Some(lan) = lan() else { return };
    let (owner, guest) = (User::new("owner"), User::new("visitor"));
    let start = |flags: &[&str]| serve(&lan, &owner, &[flags, &["--in-memory"]].concat());
    let _quiet = [
        start(&["--listen", "127.0.0.1:0"]),
        start(&["--no-announce"]),
    ];
    let first_line = || search(&lan, &guest).until("");
    assert!(first_line().starts_with("No server found. Check"));
    let (_announced, address) = start(&["--listen", &format!("{SERVER}:0")]);
    assert_eq!(first_line().trim(), format!("1  {address}  owner's parlor"));
}

#[test]
#[ignore = "waits 15 s for the old address to count as dead"]
fn a_game_goes_on_when_the_hosts_address_changes() {
    let Some(lan) = lan() else { return };
    let [ada, bob, cy, dee] = ["ada", "bob", "cy", "dee"].map(User::new);
    let mut host = lan.parlor("host", &ada, &["host"]);
    let link = last_word(&host.until("Link for friends nearby"));
    let mut bot = lan.pipe("guest", &bob, &[SERVER, "--reconnect"]);
    let id = bot.create(json!({"game": "morris", "clock": "10+0"}));
    let mut person = lan.parlor("guest", &cy, &["join", SERVER, text(&id)]);
    bot.push(|state| state["seats"][1] == "cy");
    bot.play(&id, "a");
    person.until("# --------- . --------- .");

    let renumber = "ip address del 10.77.0.1/24 dev guest; ip address add 10.77.0.9/24 dev guest";
    lan.sh("host", renumber);
    person.write("b\n");
    host.until("Friends type: parlor join 10.77.0.9");
    host.until("Link for friends nearby: http://10.77.0.9:7847/#k=");
    // A link that was sent before the change still leads there.
    lan.pipe("guest", &dee, &[&link]);
    bot.push(|event| event["event"] == "reconnected");
    bot.push(|state| state["ply"] == 2);
    bot.play(&id, "c");
    person.until("# --------- @ --------- #");
}

#[test]
fn a_host_with_several_addresses_is_joined_at_the_one_that_works() {
    let addresses = ["10.0.0.5/24", "169.254.1.5/16", "192.168.1.5/24"];
    let Some(lan) = lan_with(&addresses, &["192.168.1.6/24"]) else {
        return;
    };
    let (owner, guest) = (User::new("owner"), User::new("visitor"));
    let _server = serve(&lan, &owner, &[]);
    assert_eq!(choose_first(&mut search(&lan, &guest)), "192.168.1.5");

    // Now the lowest looks as good, but what is sent there is lost.
    lan.sh("guest", "ip address add 10.0.0.6/24 dev host");
    lan.sh(
        "guest",
        "ip neighbour replace 10.0.0.5 lladdr 02:00:00:00:00:01 dev host",
    );
    assert_eq!(choose_first(&mut search(&lan, &guest)), "10.0.0.5");
}

#[test]
fn a_name_whose_ipv6_address_is_dead_is_reached_by_ipv4() {
    let Some(lan) = lan_with(&["10.77.0.1/24"], &["10.77.0.2/24", "2001:db8::2/64"]) else {
        return;
    };
    wait_for_ipv6(&lan);
    lan.sh(
        "guest",
        "ip neighbour add 2001:db8::1 lladdr 02:00:00:00:00:01 dev host",
    );
    let (owner, guest) = (User::new("owner"), User::new("visitor"));
    let _server = serve(&lan, &owner, &["--no-announce"]);
    let home = guest.home.path();
    std::fs::write(home.join("hosts"), "2001:db8::1 club\n10.77.0.1 club\n").unwrap();
    // The mount is seen by this command alone.
    let script = r#"mount --bind hosts /etc/hosts && exec "$0" pipe club"#;
    let mut command = lan.program("guest", "unshare");
    command
        .args(["-m", "sh", "-c", script])
        .arg(binary("parlor"));
    Pipe::over(Running::start(
        command.current_dir(home).env("PARLOR_HOME", home),
    ));
}

#[test]
fn a_lan_with_only_ipv6_and_a_bare_cable_both_work() {
    let only_ipv6: [&[&str]; 2] = [&["fd77::1/64"], &["fd77::2/64"]];
    for ([host, guest], expected) in [(only_ipv6, "fd77::1"), ([&[], &[]], "fe80::")] {
        let Some(lan) = lan_with(host, guest) else {
            return;
        };
        wait_for_ipv6(&lan);
        let [ada, bob] = ["ada", "bob"].map(User::new);
        let mut host = lan.parlor("host", &ada, &["host"]);
        let address = last_word(&host.until("Friends type"));
        assert!(address.starts_with(expected), "{address}");
        let link = last_word(&host.until("Link for friends nearby"));
        assert_eq!(choose_first(&mut search(&lan, &bob)), address);
        for way in [address, link] {
            lan.pipe("guest", &bob, &[&way, "--no-discovery"]);
        }
    }
}

#[test]
fn another_server_at_a_known_address_is_a_warning_only_when_the_address_was_asked_for() {
    let Some(lan) = lan() else { return };
    let [first, second, guest] = ["first", "second", "visitor"].map(User::new);
    let server = serve(&lan, &first, &[]);
    lan.pipe("guest", &guest, &[SERVER]);
    drop(server);

    let _server = serve(&lan, &second, &[]);
    let (_, warning) = lan.parlor("guest", &guest, &["join", SERVER]).finish();
    assert!(warning.contains("may be posing"), "{warning}");
    assert_eq!(choose_first(&mut search(&lan, &guest)), SERVER);
    lan.pipe("guest", &guest, &[SERVER]);
}
