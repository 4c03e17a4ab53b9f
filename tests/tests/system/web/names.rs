//! The names that a server answers to, and the link that it gives out. Host names appear only as text in headers.

use parlor_protocol::wire::{self, Hello};
use parlor_tests::{
    JsonClient, Server, User,
    api::{Api, Response, connect, login, request},
};

use crate::{bad_input::exchange, text};

const PUBLIC: [&str; 3] = ["--in-memory", "--public-url", "https://Club.example"];

fn page(server: &Server, host: &str) -> Response {
    Response::to(connect(&server.address), &request(host, "/", &[]))
}

#[test]
fn over_plain_http_only_names_that_no_outsider_can_register_are_answered() {
    let server = Server::start(&["--in-memory"]);
    for own in [
        "192.168.1.5:7847",
        "[fd00::1]:7847",
        "localhost",
        "club:7847",
        "CLUB.Local.",
        "a.b.lan",
        "pi.home.arpa",
    ] {
        assert_eq!(page(&server, own).status, 200, "{own}");
    }
    for other in [
        "other.example:7847",
        "other.example.",
        "club.local.example",
        "other.milan",
        "10.0.0.1.example",
        "x@club",
    ] {
        let refusal = page(&server, other);
        assert!(
            refusal.status == 403 && refusal.text().contains("--public-url"),
            "{other}"
        );
    }
    let origin = [("Origin", "http://other.example")];
    let socket = Api::over(connect(&server.address), "other.example", &origin);
    assert_eq!(socket.err(), Some(403));
}

#[test]
fn a_password_or_a_trusted_proxy_lets_any_name_in_and_a_public_url_its_own() {
    for (flags, other) in [
        (["--in-memory", "--password", "sesame"], 200),
        (["--in-memory", "--trusted-proxy", "127.0.0.1"], 200),
        (PUBLIC, 403),
    ] {
        let server = Server::start(&flags);
        assert_eq!(page(&server, "club.example:7847").status, 200);
        assert_eq!(page(&server, "www.club.example").status, other, "{flags:?}");
    }
}

#[test]
fn the_public_url_is_the_first_link_and_has_no_path() {
    let server = Server::start(&PUBLIC);
    let welcome = Api::open(&server.address).ask(login("ada"));
    assert_eq!(welcome["public_url"], "https://club.example/");
    assert!(text(&welcome["links"][0]).starts_with("https://club.example/#k="));
    let invited = User::new("bob").says(&["join", &server.address], "invite\n");
    assert!(
        invited.contains("Link: https://club.example/#k="),
        "{invited}"
    );

    for wrong in [
        "club.example",
        "ftp://club.example",
        "https://club.example/parlor",
        "https://",
    ] {
        let output = User::new("owner").run("parlor-server", &["--public-url", wrong], "");
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && error.contains("--public-url"),
            "{wrong}"
        );
    }
}

#[test]
fn a_terminal_of_another_version_is_told_both_versions_and_the_page() {
    let (version, refusal) = (1, None);
    let hello = Hello { version, refusal }.frame();
    let versions = format!(
        "version {} and the client version 1; upgrade the client",
        wire::VERSION
    );

    let server = Server::start(&["--in-memory", "--no-tls"]);
    let said = exchange(&server, &hello, false);
    let page = format!("http://{}/", server.address);
    assert!(said.contains(&versions) && said.ends_with(&page), "{said}");

    let pageless = Server::start(&["--in-memory", "--no-tls", "--no-web"]);
    assert!(exchange(&pageless, &hello, false).ends_with(&versions));
}
