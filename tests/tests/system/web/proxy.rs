//! Behind a reverse proxy. Public addresses appear here only as text in headers.

use std::{fs, io::Write, os::unix::net::UnixStream, process::Command};

use parlor_tests::{
    JsonClient, PATIENCE, Running, Server,
    api::{Api, Response, get, login, request},
};

use super::tls::{HOST, issue, secure};
use crate::listing;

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

/// Only the places in the listing are changed. nginx listens on a file, which needs no free port, and the
/// visitor's address is given to it by the PROXY protocol, as a load balancer would.
#[test]
#[ignore = "needs nginx"]
fn the_nginx_settings_in_the_docs_pass_on_the_page_the_socket_and_the_address() {
    let server = Server::start(&TRUSTING);
    let folder = server.owner.home.path();
    let trusted = issue(folder, "club", |pem| pem);
    let here = folder.display();
    let site = listing(
        include_str!("../../../../docs/internet.md"),
        "nginx",
        "proxy_pass",
    )
    .replace(
        "443 ssl",
        &format!("unix:{here}/nginx.sock ssl proxy_protocol"),
    )
    .replace("/etc/ssl/parlor", &here.to_string())
    .replace("127.0.0.1:7847", &server.address);
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let scratch = scratch
        .map(|kind| format!("{kind}_temp_path {here}/{kind};"))
        .concat();
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {{}}
        http {{ access_log off; set_real_ip_from unix:; real_ip_header proxy_protocol;
        ssl_protocols TLSv1.3; {scratch} {site} }}"
    );
    fs::write(folder.join("nginx.conf"), settings).unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", "exec nginx -p . -c nginx.conf -e stderr 2>&1"]);
    let mut nginx = Running::start(command.current_dir(folder));
    nginx.until("getrlimit");

    let visit = |visitor: &str| {
        let mut socket = UnixStream::connect(folder.join("nginx.sock")).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let line = format!("PROXY TCP4 {visitor} 192.0.2.1 50000 443\r\n");
        socket.write_all(line.as_bytes()).unwrap();
        secure(socket, &trusted)
    };
    let page = Response::to(visit("203.0.113.5"), &request(HOST, "/tv", &[]));
    assert_eq!(page.status, 200);
    let headers = [
        ("Origin", "https://club.test"),
        ("X-Forwarded-For", "10.0.0.1"),
    ];
    let [mut eve, mut bob] =
        ["203.0.113.5", "203.0.113.6"].map(|it| Api::over(visit(it), HOST, &headers).unwrap());
    eve.ask(login("eve"));
    bob.ask(login("bob"));
    server.admin(&["ban", "203.0.113.5"]);
    assert_eq!(eve.last_words()["code"], "banned");
    bob.ask(serde_json::json!({"cmd": "list"}));
    let foreign = Api::over(
        visit("203.0.113.6"),
        HOST,
        &[("Origin", "https://other.test")],
    );
    assert_eq!(foreign.err(), Some(403));
}
