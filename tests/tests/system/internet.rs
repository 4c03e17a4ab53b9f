//! Two homes, each behind its router's NAT, and an internet between them that leads nowhere else.

use parlor_tests::{JsonClient, Running, User};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    MORRIS_GAME, last_word,
    namespaces::{Machines, wait_until},
};

/// miniupnpd takes none of the ranges that are meant for examples as public.
const ADAS_NETWORK: &str = "11.0.1";
const BORE: &str = "11.0.2.1";

/// NAT, and nothing let in but what miniupnpd adds to its chains.
const FIREWALL: &str = "table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain forward { type filter hook forward priority 0; jump miniupnpd; iifname internet ct state new drop; }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; oifname internet masquerade; }
    chain input { type filter hook input priority 0; }
}";

const UPNP: &str = "enable_upnp=yes\nenable_natpmp=no";
const PCP: &str = "enable_upnp=no\nenable_natpmp=yes";

struct World {
    machines: Machines,
    ada: User,
    bob: User,
    files: TempDir,
}

impl World {
    /// Ada's router is the second machine of the /24 that begins with `outside`. Both homes use the same addresses.
    fn new(outside: &str) -> Option<Self> {
        let machines = Machines::new(&["ada", "adas_router", "internet", "bobs_router", "bob"])?;
        let forward = "echo 1 >/proc/sys/net/ipv4/ip_forward";
        machines.sh("internet", forward);
        for (home, router, outside) in [
            ("ada", "adas_router", outside),
            ("bob", "bobs_router", "11.0.2"),
        ] {
            let [provider, own] = [1, 2].map(|last| format!("{outside}.{last}/24"));
            machines.cable([(home, &["192.168.1.20/24"]), (router, &["192.168.1.1/24"])]);
            machines.cable([(router, &[&own]), ("internet", &[&provider])]);
            machines.sh(home, "ip route add default via 192.168.1.1");
            machines.sh(
                router,
                &format!("{forward}; ip route add default via {outside}.1"),
            );
            machines.sh(router, &format!("echo '{FIREWALL}' | nft -f -"));
        }
        Some(Self {
            machines,
            ada: User::new("ada"),
            bob: User::new("bob"),
            files: tempfile::tempdir().unwrap(),
        })
    }

    fn wait_for_port(&self, machine: &str, port: u16) {
        let listeners = format!("ss -Hlntu sport = :{port}");
        wait_until(&listeners, || {
            !self.machines.sh(machine, &listeners).is_empty()
        });
    }

    fn miniupnpd(&self, settings: &str) -> Running {
        let [file, pid] = ["conf", "pid"].map(|name| self.files.path().join(name));
        let common = "ext_ifname=internet\nlistening_ip=ada\nhttp_port=5000\nsecure_mode=yes\n\
            uuid=3d3cec3a-8cf0-11e0-98ee-001a6bd2d07b\nupnp_table_name=filter\nupnp_nat_table_name=filter";
        std::fs::write(&file, format!("{common}\n{settings}\n")).unwrap();
        let mut command = self.machines.program("adas_router", "miniupnpd");
        let daemon = Running::start(command.args(["-d", "-f"]).arg(file).arg("-P").arg(pid));
        self.wait_for_port(
            "adas_router",
            if settings.contains(UPNP) { 1900 } else { 5351 },
        );
        daemon
    }

    fn forwards_a_port(&self) -> bool {
        let rules = self.machines.sh("adas_router", "nft list ruleset");
        rules.contains("dnat")
    }

    fn bore(&self, flags: &[&str]) -> Running {
        let mut command = self.machines.program("internet", "bore");
        let server = Running::start(command.arg("server").args(flags));
        self.wait_for_port("internet", 7835);
        server
    }

    fn host(&self, flags: &[&str]) -> Running {
        self.machines
            .parlor("ada", &self.ada, &[&["host"], flags].concat())
    }

    fn admin(&self, order: &[&str]) -> String {
        self.ada.says(&[&["admin"], order].concat(), "")
    }

    /// Why someone in Bob's home does not get in.
    fn refusal(&self, user: &User, link: &str) -> String {
        let (status, error) = self.machines.parlor("bob", user, &["pipe", link]).finish();
        assert_eq!(status.code(), Some(1));
        error
    }

    /// Ada opens a match and sends its link, which is all that Bob has. Returns that link.
    fn play_from_the_link(&self, host: &mut Running) -> String {
        let answers = |seat| {
            let own = MORRIS_GAME.iter().filter(|(by, _)| *by == seat);
            own.map(|(_, answer)| format!("{answer}\n"))
                .collect::<String>()
        };
        host.write(format!("new morris\n{}", answers(0)));
        let link = last_word(&host.until("send this link"));
        let mut friend = self.machines.parlor("bob", &self.bob, &["join", &link]);
        friend.write(answers(1));
        for side in [host, &mut friend] {
            side.until("Congratulation to the winner: Player 1!");
        }
        link
    }
}

fn far_link(host: &mut Running) -> String {
    let line = host.until_any(&["Link for friends far away", "Sorry"]);
    assert!(line.starts_with("Link"), "{line}");
    last_word(&line)
}

#[test]
#[ignore = "needs miniupnpd and nft, which .ci/full installs"]
fn a_friend_comes_through_the_router_by_each_protocol_and_the_port_is_given_back() {
    // A router that knows only NAT-PMP drops whatever has PCP's version.
    let no_pcp = "nft add rule inet filter input udp dport 5351 @th,64,8 2 drop";
    for (protocol, script) in [(UPNP, "true"), (PCP, "true"), (PCP, no_pcp)] {
        let Some(world) = World::new(ADAS_NETWORK) else {
            return;
        };
        world.machines.sh("adas_router", script);
        let _router = world.miniupnpd(protocol);
        let mut host = world.host(&["--internet"]);
        assert!(far_link(&mut host).starts_with("https://11.0.1.2:7847/#k="));
        let link = world.play_from_the_link(&mut host);
        let (without_password, _) = link.split_once("&p=").unwrap();
        let refusal = world.refusal(&User::new("eve"), without_password);
        assert!(refusal.contains("needs a password"), "{refusal}");

        assert!(world.forwards_a_port());
        host.signal("TERM");
        assert!(host.finish().0.success());
        assert!(!world.forwards_a_port(), "{protocol}, {script}");
    }
}

#[test]
#[ignore = "needs miniupnpd and nft, which .ci/full installs"]
fn the_router_is_asked_only_on_request_and_then_again_before_the_lease_ends() {
    let Some(world) = World::new(ADAS_NETWORK) else {
        return;
    };
    let settings = format!("{PCP}\nmin_lifetime=1\nmax_lifetime=4");
    let mut router = world.miniupnpd(&settings);
    let mut host = world.host(&[]);
    host.until("You are ada");
    world.refusal(&world.bob, "11.0.1.2");
    assert!(!world.forwards_a_port());

    host.write("invite internet\n");
    let link = far_link(&mut host);
    assert!(
        world
            .refusal(&world.bob, "11.0.1.2")
            .contains("needs a password")
    );
    // A router that restarts has forgotten, so only a renewal can bring the port back.
    router.kill();
    world.machines.sh(
        "adas_router",
        "nft flush chain inet filter prerouting_miniupnpd",
    );
    let _router = world.miniupnpd(&settings);
    wait_until("a renewal", || world.forwards_a_port());
    world.machines.pipe("bob", &world.bob, &[&link]);
}

#[test]
#[ignore = "needs miniupnpd and nft, which .ci/full installs"]
fn the_same_port_is_had_again_after_a_crash_and_no_request_goes_to_a_web_proxy() {
    for protocol in [PCP, UPNP] {
        let Some(world) = World::new(ADAS_NETWORK) else {
            return;
        };
        let _router = world.miniupnpd(protocol);
        for _ in 0..2 {
            let mut command =
                world
                    .machines
                    .command("ada", &world.ada, "parlor", &["host", "--internet"]);
            let mut host = Running::start(command.env("http_proxy", "http://127.0.0.1:9"));
            assert!(far_link(&mut host).starts_with("https://11.0.1.2:7847/"));
        }
    }
}

#[test]
#[ignore = "needs miniupnpd and nft, which .ci/full installs"]
fn for_a_certificate_the_router_is_asked_for_port_443_and_otherwise_for_the_usual_one() {
    let guarded =
        format!("{UPNP}\nallow 1024-65535 0.0.0.0/0 1024-65535\ndeny 0-65535 0.0.0.0/0 0-65535");
    for (settings, place) in [
        (UPNP, "11.0.1.2"),
        (PCP, "11.0.1.2"),
        (&guarded, "11.0.1.2:7847"),
    ] {
        let Some(world) = World::new(ADAS_NETWORK) else {
            return;
        };
        let _router = world.miniupnpd(settings);
        let mut host = world.host(&[
            "--internet",
            "--acme",
            "--acme-directory",
            "https://127.0.0.1:9/",
        ]);
        let link = last_word(&host.until("Link for friends far away"));
        assert!(link.starts_with(&format!("https://{place}/")), "{link}");
        host.until("there is no certificate for 11.0.1.2");
        world.machines.pipe("bob", &world.bob, &[&link]);
    }
}

#[test]
#[ignore = "needs miniupnpd and nft, which .ci/full installs"]
fn port_443_is_asked_for_again_until_it_is_free() {
    let Some(world) = World::new(ADAS_NETWORK) else {
        return;
    };
    let _router = world.miniupnpd(&format!("{PCP}\nmin_lifetime=1\nmax_lifetime=2"));
    let flags = [
        "--internet",
        "--acme",
        "--acme-directory",
        "https://127.0.0.1:9/",
    ];
    let earlier = [&["host", "--listen", "0.0.0.0:7848"], &flags[..]].concat();
    let mut earlier = world.machines.parlor("ada", &world.bob, &earlier);
    let on_443 = "https://11.0.1.2/";
    earlier.until(on_443);
    let mut host = world.host(&flags);
    host.until("https://11.0.1.2:");
    earlier.kill();
    host.until(on_443);
}

#[test]
#[ignore = "needs miniupnpd and nft, which .ci/full installs"]
fn a_router_that_cannot_help_is_explained_with_what_to_do() {
    let denying = format!("{UPNP}\ndeny 0-65535 0.0.0.0/0 0-65535");
    for (outside, settings, cause) in [
        (ADAS_NETWORK, None, "forward TCP port 7847 to 192.168.1.20"),
        (ADAS_NETWORK, Some(denying.as_str()), "refuses"),
        ("100.64.0", Some(UPNP), "carrier's NAT"),
        ("100.64.0", Some(PCP), "carrier's NAT"),
    ] {
        let Some(world) = World::new(outside) else {
            return;
        };
        let _router = settings.map(|settings| world.miniupnpd(settings));
        let said = world
            .host(&["--internet"])
            .until_any(&["Sorry", "far away"]);
        assert!(
            said.contains(cause) && said.contains("--via"),
            "{settings:?}: {said}"
        );
        assert!(!world.forwards_a_port());
    }
}

#[test]
#[ignore = "needs bore, nft and curl, which .ci/full installs"]
fn friends_come_through_a_tunnel_as_strangers_who_are_limited_and_banned_one_by_one() {
    let Some(world) = World::new(ADAS_NETWORK) else {
        return;
    };
    let _bore = world.bore(&["--secret", "hush"]);
    let mut host = world.host(&[
        "--via",
        BORE,
        "--via-secret",
        "hush",
        "--max-per-address",
        "3",
    ]);
    let link = far_link(&mut host);
    assert!(link.starts_with("https://11.0.2.1:") && link.contains("&p="));

    // A browser gets the page, and is never left on plain HTTP.
    let curl = |url: &str| world.machines.sh("bob", &format!("curl -iksS '{url}'"));
    assert!(curl(&link).contains("<html"));
    assert!(curl(&link.replace("https:", "http:")).contains("location: https://11.0.2.1:"));

    // The tunnel's other ports are strangers', so the page's login is put in no cookie.
    let (page, _) = link.split_once('#').unwrap();
    let saving = format!("curl -iksS -X PUT -H 'parlor-login: name=bob' {page}login");
    let saved = world.machines.sh("bob", &saving);
    assert!(
        saved.contains("200 OK") && !saved.contains("set-cookie"),
        "{saved}"
    );

    world.play_from_the_link(&mut host);
    let [cy, eve] = ["cy", "eve"].map(User::new);
    let _eve = world.machines.pipe("bob", &eve, &[&link]);
    assert!(world.admin(&["online"]).contains("eve\tthe tunnel"));
    for subject in ["eve", "127.0.0.1", BORE] {
        world.admin(&["ban", subject]);
    }
    assert!(world.refusal(&eve, &link).contains("banned"));

    let sockets = "ss -Htn state established state close-wait dport = :7835";
    wait_until("the guests to go", || {
        world.machines.sh("ada", sockets).lines().count() == 1
    });
    let _three = [(); 3].map(|()| world.machines.pipe("bob", &cy, &[&link]));
    assert!(world.refusal(&cy, &link).contains("--max-per-address"));
}

#[test]
#[ignore = "needs bore and nft, which .ci/full installs"]
fn a_link_and_a_game_outlive_a_restart_of_the_tunnel_and_of_the_host() {
    let Some(world) = World::new(ADAS_NETWORK) else {
        return;
    };
    let mut bore = world.bore(&[]);
    let serve = || {
        let flags = ["--via", BORE];
        Running::start(
            &mut world
                .machines
                .command("ada", &world.ada, "parlor-server", &flags),
        )
    };
    let mut server = serve();
    let link = last_word(&server.until("invitation"));
    let mut bot = world
        .machines
        .pipe("bob", &world.bob, &[&link, "--reconnect"]);
    let id = bot.create(json!({"game": "tribe"}));

    bore.kill();
    let _bore = world.bore(&[]);
    assert_eq!(last_word(&server.until("invitation")), link);
    bot.push(|event| event["event"] == "reconnected");
    assert_eq!(bot.play(&id, "down")["ply"], 1);

    server.kill();
    let mut server = serve();
    assert_eq!(last_word(&server.until("invitation")), link);
    bot.push(|event| event["event"] == "reconnected");
    assert_eq!(bot.play(&id, "right")["ply"], 2);
}

#[test]
#[ignore = "needs bore and nft, which .ci/full installs"]
fn a_tunnel_that_does_not_open_says_why_and_one_with_few_ports_is_used() {
    let Some(world) = World::new(ADAS_NETWORK) else {
        return;
    };
    let failure = |flags: &[&str]| {
        world
            .host(&[&["--via", BORE], flags].concat())
            .until("Sorry")
    };
    assert!(failure(&[]).contains("refused"));
    let _bore = world.bore(&[
        "--secret",
        "hush",
        "--min-port",
        "5000",
        "--max-port",
        "5000",
    ]);
    assert!(failure(&[]).contains("give that with --via-secret"));
    assert!(failure(&["--via-secret", "loud"]).contains("invalid secret"));
    let mut host = world.host(&[
        "--via",
        BORE,
        "--via-secret",
        "hush",
        "--password",
        "my own",
    ]);
    let link = far_link(&mut host);
    assert!(
        link.contains(":5000/") && link.ends_with("&p=my%20own"),
        "{link}"
    );
}

#[test]
#[ignore = "needs bore and nft, which .ci/full installs"]
fn a_port_that_browsers_block_is_taken_only_if_the_tunnel_has_no_other() {
    for (last, expected) in [("6001", ":6001/"), ("6000", ":6000/")] {
        let Some(world) = World::new(ADAS_NETWORK) else {
            return;
        };
        let _bore = world.bore(&["--min-port", "6000", "--max-port", last]);
        let link = far_link(&mut world.host(&["--via", BORE]));
        assert!(link.contains(expected), "{link}");
    }
}
