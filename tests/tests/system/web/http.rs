//! The page's files, and requests that are wrong, slow or too large.

use std::io::{Read, Write};

use parlor_tests::{
    JsonClient, Server, User,
    api::{self, Api, Response, connect, get},
};

use crate::party;

#[test]
fn every_screen_is_served_on_the_games_port_under_a_strict_policy() {
    for flags in [&["--in-memory"][..], &["--in-memory", "--no-tls"]] {
        let mut server = Server::start(flags);
        for path in ["/", "/m/k7qm", "/t/k7qm?from=chat", "/tv"] {
            let page = get(&server.address, path, &[]);
            assert_eq!(page.status, 200);
            assert!(page.text().starts_with("<!doctype html>"));
            let policy = page.header("content-security-policy").unwrap();
            assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
            assert_eq!(page.header("x-content-type-options"), Some("nosniff"));
        }
        for path in ["/parlor.db", "/../parlor.db", "/js/%2e%2e/index.html"] {
            assert_eq!(get(&server.address, path, &[]).status, 404);
        }
        assert_eq!(get(&server.address, "/api", &[]).status, 426);
        party(&server, ["ada"]);

        server.process.signal("TERM");
        let link = format!("http://{}/", server.address);
        assert!(server.process.finish().1.contains(&link));
    }
}

#[test]
fn a_file_is_compressed_for_those_who_ask_and_not_sent_again_unchanged() {
    let server = Server::start(&["--in-memory"]);
    let script = |name, value| get(&server.address, "/js/main.js", &[(name, value)]);
    let plain = script("Accept-Encoding", "br, gzip;q=0");
    let small = script("Accept-Encoding", "deflate, gzip");
    assert_eq!(plain.header("content-encoding"), None);
    assert_eq!(small.header("content-encoding"), Some("gzip"));
    assert!(small.body.starts_with(&[0x1f, 0x8b]) && small.body.len() < plain.body.len());

    let again = script("If-None-Match", plain.header("etag").unwrap());
    assert_eq!((again.status, again.body.len()), (304, 0));
    assert_eq!(script("If-None-Match", "\"older\"").body, plain.body);
}

#[test]
fn a_wrong_or_oversized_request_is_refused_without_waiting_for_the_rest() {
    let server = Server::start(&["--in-memory", "--handshake-time", "600"]);
    let endless = format!("GET / HTTP/1.1\r\nCookie: {}", "x".repeat(40_000));
    for (request, status) in [
        ("POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", 405),
        ("GET / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", 413),
        ("GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", 413),
        ("HELLO THERE FRIEND\r\n\r\n", 400),
        (&endless, 431),
    ] {
        let response = Response::to(connect(&server.address), request);
        assert_eq!(response.status, status, "{request:.40}");
    }
}

#[test]
fn the_logins_cookie_holds_only_a_query_string_and_is_read_back_by_its_own_name() {
    let server = Server::start(&["--in-memory"]);
    let put = |value: &str| {
        let request = api::request("club.local:7", "/login", &[("Parlor-Login", value)]);
        Response::to(connect(&server.address), &request.replacen("GET", "PUT", 1))
    };
    let cookie = "parlor-7=name=ada; Path=/login; Max-Age=34560000; HttpOnly; SameSite=Strict";
    assert_eq!(put("name=ada").header("set-cookie"), Some(cookie));
    for wrong in ["a; Domain=local", &"a".repeat(4000)] {
        assert_eq!(put(wrong).status, 400);
    }
    let cookies = [("Cookie", "parlor-77=name=bob; parlor-7=name=ada")];
    let request = api::request("club.local:7", "/login", &cookies);
    assert_eq!(
        Response::to(connect(&server.address), &request).text(),
        "name=ada"
    );
}

#[test]
fn a_request_and_a_login_must_come_in_time() {
    let server = Server::start(&["--in-memory", "--handshake-time", "1"]);
    let (mut unfinished, mut silent) = (connect(&server.address), Api::open(&server.address));
    unfinished.write_all(b"GET / HTTP/1.1\r\nHo").unwrap();
    assert_eq!(unfinished.read(&mut [0]).unwrap(), 0);
    assert_eq!(silent.last_words()["code"], "limit");
}

#[test]
fn no_web_leaves_only_the_wire() {
    let server = Server::start(&["--in-memory", "--no-web"]);
    let page = get(&server.address, "/", &[]);
    assert!(page.status == 404 && page.text().contains("--no-web"));
    assert_eq!(Api::open_with(&server.address, &[]).err(), Some(404));
    party(&server, ["ada"]);
}

#[test]
fn browsers_and_terminals_share_the_limit_on_connections() {
    let server = Server::start(&["--in-memory", "--max-connections", "2"]);
    let _ada = party(&server, ["ada"]);
    let mut bob = Api::open(&server.address);
    bob.ask(api::login("bob"));
    let page = get(&server.address, "/", &[]);
    assert!(page.status == 503 && page.text().contains("--max-connections"));
    let refusal = User::new("cy").is_refused("parlor", &["pipe", &server.address]);
    assert!(refusal.contains("--max-connections"));
}
