//! HTTPS, with the server's own certificate or one for browsers.

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    process::Command,
    sync::Arc,
};

use parlor_tests::{
    JsonClient, Running, Server, User,
    api::{Api, Response, connect, login, request},
    binary,
};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::{
    namespaces::{Machines, wait_until},
    party,
};

pub const HOST: &str = "club.test";

/// Writes `NAME.pem` and `NAME.key`.
pub fn issue(folder: &Path, name: &str, save: fn(String) -> String) -> rcgen::Certificate {
    let made = rcgen::generate_simple_self_signed([HOST, "127.0.0.1"].map(String::from)).unwrap();
    let pem = |label: &str, der: &[u8]| {
        let body = data_encoding::BASE64_MIME.encode(der).replace('\r', "");
        save(format!(
            "-----BEGIN {label}-----\n{body}-----END {label}-----\n"
        ))
    };
    let key = pem("PRIVATE KEY", &made.signing_key.serialize_der());
    fs::write(folder.join(format!("{name}.key")), key).unwrap();
    let certificate = pem("CERTIFICATE", made.cert.der());
    fs::write(folder.join(format!("{name}.pem")), certificate).unwrap();
    made.cert
}

/// Connects as a browser that trusts only this certificate.
#[allow(deprecated, reason = "it is the provider that the server has")]
pub fn secure<S: Read + Write>(
    socket: S,
    trusted: &rcgen::Certificate,
) -> StreamOwned<ClientConnection, S> {
    let mut roots = RootCertStore::empty();
    roots.add(trusted.der().clone()).unwrap();
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let mut config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    let connection = ClientConnection::new(config.into(), HOST.try_into().unwrap());
    StreamOwned::new(connection.unwrap(), socket)
}

#[tokio::test]
async fn the_page_is_served_under_the_servers_own_certificate() {
    let server = Server::start(&["--in-memory"]);
    let socket = tokio::net::TcpStream::connect(&server.address).await;
    let (mut stream, _) = parlor::net::secure(socket.unwrap()).await.unwrap();
    let asked = request(&server.address, "/", &[]);
    stream.write_all(asked.as_bytes()).await.unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).await.unwrap();
    assert_eq!(Response::parse(&answer).status, 200);
}

#[test]
fn browsers_get_the_given_certificate_and_terminals_keep_their_pin() {
    let mut server = Server::start(&[]);
    let ada = party(&server, ["ada"]);
    let as_on_windows = |pem: String| format!("\u{feff}{}", pem.replace('\n', " \r\n  "));
    let trusted = issue(server.owner.home.path(), "club", as_on_windows);
    server.process.kill();
    let flags = ["--tls-cert", "club.pem", "--tls-key", "club.key"];
    let mut command = server.owner.command("parlor-server", &flags);
    (server.process, server.address) = Server::launch(command.args(["--listen", &server.address]));

    let browse = || secure(connect(&server.address), &trusted);
    let page = Response::to(browse(), &request(HOST, "/", &[]));
    assert_eq!(page.status, 200);
    let origin = [("Origin", "https://club.test")];
    let mut bob = Api::over(browse(), HOST, &origin).unwrap();
    bob.ask(login("bob"));
    ada.users[0].pipe(&server);
}

/// Port 443 is that of a network namespace.
#[test]
fn a_first_visit_by_an_https_link_with_no_key_needs_a_certificate_that_a_browser_would_accept() {
    let Some(machines) = Machines::new(&["club"]) else {
        return;
    };
    let owner = User::new("owner");
    let folder = owner.home.path();
    for name in ["club", "other"] {
        issue(folder, name, |pem| pem);
    }
    let flags = [
        "--listen",
        "127.0.0.1:443",
        "--tls-cert",
        "club.pem",
        "--tls-key",
        "club.key",
    ];
    let mut command = machines.command("club", &owner, "parlor-server", &flags);
    let _server = Server::launch(command.current_dir(folder));
    let visit = |user: &User, link, root| {
        let mut command = machines.command("club", user, "parlor", &["pipe", link]);
        Running::start(command.env("SSL_CERT_FILE", folder.join(root))).until("event")
    };

    let [ada, bob] = ["ada", "bob"].map(User::new);
    for (link, root) in [
        ("https://127.0.0.1", "other.pem"),
        ("https://localhost", "club.pem"),
    ] {
        let refusal = visit(&ada, link, root);
        assert!(refusal.contains("no authority vouches"), "{refusal}");
    }
    // From then on the pin decides, as it does for an address that was typed.
    for (user, link, root) in [
        (&ada, "https://127.0.0.1", "club.pem"),
        (&ada, "https://127.0.0.1", "other.pem"),
        (&bob, "127.0.0.1:443", "other.pem"),
    ] {
        let first = visit(user, link, root);
        assert!(first.contains("welcome"), "{link}, {root}: {first}");
    }
}

#[test]
fn a_renewed_certificate_is_taken_up_and_a_broken_one_leaves_the_last_in_use() {
    let owner = User::new("owner");
    let folder = owner.home.path();
    issue(folder, "club", |pem| pem);
    let mut host = owner.start(&["host", "--tls-cert", "club.pem", "--tls-key", "club.key"]);
    let address = crate::last_word(&host.until("Friends type"));
    let renewed = issue(folder, "club", |pem| pem);
    let is_accepted = || secure(connect(&address), &renewed).write(b"GET").is_ok();
    wait_until("the new certificate", is_accepted);

    fs::write(folder.join("club.pem"), "").unwrap();
    assert!(
        host.until("Sorry")
            .contains("club.pem: it holds no certificate")
    );
    assert!(is_accepted());
}

#[test]
fn flags_that_would_keep_an_authority_from_working_are_refused_before_it_is_asked() {
    let owner = User::new("owner");
    let closed = ["--acme-directory", "https://127.0.0.1:0/"];
    for (flags, cause) in [
        (&[][..], "needs --acme"),
        (&["--acme", "--no-tls"], "cannot both be given"),
        (
            &["--acme", "--tls-cert", "a", "--tls-key", "b"],
            "cannot both be given",
        ),
        (&["--acme", "--public-url", "http://club.test"], "https://"),
    ] {
        let refusal = owner.is_refused("parlor-server", &[&closed, flags].concat());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_certificate_that_cannot_be_used_stops_the_start_with_the_cause() {
    let owner = User::new("owner");
    for name in ["club", "other"] {
        issue(owner.home.path(), name, |pem| pem);
    }
    for (certificate, key, more, cause) in [
        ("gone.pem", "club.key", "--in-memory", "--tls-cert gone.pem"),
        ("club.key", "club.key", "--in-memory", "no certificate"),
        ("club.pem", "club.pem", "--in-memory", "no private key"),
        ("club.pem", "other.key", "--in-memory", "do not make a pair"),
        ("club.pem", "club.key", "--no-tls", "cannot both be given"),
    ] {
        let flags = ["--tls-cert", certificate, "--tls-key", key, more];
        let refusal = owner.is_refused("parlor-server", &flags);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

/// The public address exists only in a network namespace of the server's own, which has no way out.
#[test]
#[ignore = "needs curl, and the right to make network namespaces"]
fn a_visitor_from_a_public_address_ends_up_on_https() {
    let owner = User::new("owner");
    let script = "ip link set lo up && ip address add 203.0.113.5/32 dev lo && \
        exec \"$0\" --listen 203.0.113.5:7847 --in-memory --no-announce";
    let mut command = Command::new("unshare");
    command
        .args(["--net", "sh", "-c", script])
        .arg(binary("parlor-server"));
    let (server, address) = Server::launch(command.env("PARLOR_HOME", owner.home.path()));

    let mut curl = Command::new("nsenter");
    curl.args(["--net", "--target", &server.id().to_string(), "curl"]);
    curl.args([
        "--noproxy",
        "*",
        "--insecure",
        "--location",
        "--output",
        "/dev/null",
    ]);
    curl.args(["--write-out", "%{response_code} %{url_effective}"]);
    let output = curl.arg(format!("http://{address}/tv")).output().unwrap();
    let arrived = String::from_utf8(output.stdout).unwrap();
    assert_eq!(arrived, format!("200 https://{address}/tv"));
}
