//! Behind a reverse proxy. Public addresses appear here only as text in headers.

use parlor_tests::{
    Server,
    api::{Api, get, login},
};

const TRUSTING: [&str; 2] = ["--trusted-proxy", "127.0.0.1"];

fn from(server: &Server, visitor: &str) -> Api {
    Api::open_with(&server.address, &[("X-Forwarded-For", visitor)]).unwrap()
}

#[test]
fn a_forwarded_address_is_believed_only_of_a_trusted_proxy() {
    for (flags, seen) in [(&[][..], "127.0.0.1"), (&TRUSTING, "203.0.113.5")] {
        let server = Server::start(flags);
        let mut ada = from(&server, "10.0.0.1, 203.0.113.5");
        ada.ask(login("ada"));
        assert!(
            server
                .admin(&["online"])
                .contains(&format!("ada\t{seen}\t"))
        );
    }
}

#[test]
fn bans_and_limits_go_by_the_visitors_address() {
    let server = Server::start(&[&TRUSTING[..], &["--max-per-address", "1"]].concat());
    let [mut eve, mut bob] = ["203.0.113.5", "203.0.113.6"].map(|it| from(&server, it));
    assert_eq!(eve.ask(login("eve"))["links"], serde_json::json!([]));
    bob.ask(login("bob"));
    assert_eq!(from(&server, "203.0.113.6").refused(login("cy")), "limit");

    server.admin(&["ban", "203.0.113.5"]);
    assert_eq!(eve.last_words()["code"], "banned");
    bob.ask(serde_json::json!({"cmd": "list"}));
    let nonsense = get(&server.address, "/", &[("X-Forwarded-For", "unknown")]);
    assert_eq!(nonsense.status, 400);
}

#[test]
fn a_public_visitor_is_sent_to_https_unless_there_is_no_tls() {
    let visit = |server: &Server, visitor, scheme| {
        let headers = [("X-Forwarded-For", visitor), ("X-Forwarded-Proto", scheme)];
        get(&server.address, "/m/k7qm", &headers)
    };
    let server = Server::start(&TRUSTING);
    let sent = visit(&server, "203.0.113.5", "http");
    let target = format!("https://{}/m/k7qm", server.address);
    assert_eq!(
        (sent.status, sent.header("location")),
        (307, Some(&*target))
    );
    assert_eq!(visit(&server, "203.0.113.5", "https").status, 200);
    assert_eq!(visit(&server, "192.168.1.9", "http").status, 200);

    let plain = Server::start(&[&TRUSTING[..], &["--no-tls"]].concat());
    assert_eq!(visit(&plain, "203.0.113.5", "http").status, 200);
}
