//! One name on several devices, by one-time codes.

use parlor_tests::{
    JsonClient, Server, User,
    api::{Api, login},
};
use serde_json::{Value, json};

use crate::text;

/// The login of a browser that has this secret.
fn on(device: char, mut fields: Value) -> Value {
    fields["cmd"] = "login".into();
    fields["secret"] = device.to_string().repeat(64).into();
    fields
}

fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap()
}

#[test]
fn a_terminals_code_adds_a_browser_once_and_for_good() {
    let (mut server, ada) = (Server::start(&[]), User::new("Ada"));
    let made = ada.pipe(&server).ask(json!({"cmd": "device_code"}));
    assert_eq!(
        (&made["name"], &made["expires_s"]),
        (&"Ada".into(), &600.into())
    );
    let with_code = json!({"code": text(&made["code"]).to_lowercase()});
    let welcome = Api::open(&server.address).ask(on('1', with_code.clone()));
    assert_eq!(welcome["name"], "Ada");
    let again = Api::open(&server.address).refused(on('2', with_code));
    assert_eq!(again, "not_found");

    server.restart();
    let as_ada = |device| on(device, json!({"name": "ada"}));
    Api::open(&server.address).ask(as_ada('1'));
    assert_eq!(
        Api::open(&server.address).refused(as_ada('2')),
        "name_taken"
    );
    ada.pipe(&server);
}

#[test]
fn a_browsers_code_adds_a_terminal_that_knows_the_password() {
    let server = Server::start(&["--password", "sesame"]);
    let mut browser = Api::open(&server.address);
    browser.ask(on('1', json!({"name": "ada", "password": "sesame"})));
    let made = browser.ask(json!({"cmd": "device_code"}));
    let (laptop, code) = (User::new("laptop"), text(&made["code"]));
    let add = ["add-device", &server.address, code, "--password", "sesame"];
    assert!(laptop.is_refused("parlor", &add[..3]).contains("password"));

    let said = laptop.says(&add, "");
    assert!(said.contains("be ada") && said.contains("--name"), "{said}");
    let piped = laptop.says(&["pipe", &server.address, "--name", "ada"], "");
    assert!(piped.contains(r#""name":"ada""#));
    assert!(
        laptop
            .is_refused("parlor", &add)
            .contains("wrong, used or too old")
    );
}

#[test]
fn the_owners_code_is_for_any_name_but_does_not_outlast_a_release_or_pass_a_ban() {
    let server = Server::start(&[]);
    let open = || Api::open(&server.address);
    open().ask(login("ada"));
    let code = || json!({"code": first_word(&server.admin(&["code", "ADA"]))});
    assert_eq!(open().ask(on('1', code()))["name"], "ada");

    let (before_release, as_ada) = (code(), json!({"name": "ada"}));
    server.admin(&["release", "ada"]);
    open().ask(on('2', as_ada.clone()));
    assert_eq!(open().refused(on('3', before_release)), "not_found");
    assert_eq!(open().refused(on('1', as_ada)), "name_taken");

    server.admin(&["ban", "ada"]);
    assert_eq!(open().refused(on('4', code())), "banned");
}

#[test]
fn a_host_in_plain_mode_shows_the_link_and_makes_a_code_for_a_guest() {
    let host = User::new("host");
    let mut hosting = host.start(&["host", "--in-memory"]);
    let address = hosting.until("listening on ").replace("listening on ", "");
    assert!(
        hosting
            .until("In a browser: ")
            .contains(&format!("://{address}/"))
    );
    Api::named(&address, "ada");
    hosting.write("code bob\ncode ada\n");
    hosting.until("nobody has claimed bob");
    let line = hosting.until("parlor add-device");
    let with_code = json!({"code": line.rsplit(' ').next()});
    assert_eq!(Api::open(&address).ask(on('1', with_code))["name"], "ada");
}
