//! One name on several devices, by one-time codes.

use std::path::Path;

use parlor_tests::{
    JsonClient, Server, User,
    api::{Api, login},
};
use serde_json::{Value, json};

use crate::{storage::restored, text};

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

    let elsewhere = Server::start(&["--in-memory"]);
    laptop.pipe(&elsewhere);
    let said = laptop.says(&add, "");
    assert!(said.contains("be ada") && said.contains("--name"), "{said}");
    let piped = laptop.says(&["pipe", &server.address, "--name", "ada"], "");
    assert!(piped.contains(r#""name":"ada""#));
    assert!(
        laptop
            .is_refused("parlor", &add)
            .contains("wrong, used or too old")
    );

    let made = browser.ask(json!({"cmd": "device_code"}));
    let link = format!("http://{}/#p=sesame", server.address);
    let desktop = User::new("desktop");
    let refusal = desktop.run("parlor", &["add-device", &link], "").stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("give the code"));
    let link = format!("{link}&c={}", text(&made["code"]));
    assert!(desktop.says(&["add-device", &link], "").contains("be ada"));
}

#[test]
fn a_new_terminal_takes_the_name_that_it_is_added_to_and_finds_its_turns() {
    let server = Server::start(&[]);
    let mut browser = Api::open(&server.address);
    browser.ask(on('1', json!({"name": "ada"})));
    let challenge = json!({"cmd": "challenge", "name": "ada", "game": "morris", "clock": "3d"});
    User::new("bob").pipe(&server).ask(challenge);
    let made = browser.ask(json!({"cmd": "device_code"}));

    let laptop = User::new("laptop");
    let said = laptop.says(&["add-device", &server.address, text(&made["code"])], "");
    assert!(!said.contains("--name"), "{said}");
    assert!(laptop.says(&["turns"], "").contains("bob challenges you"));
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

/// Logs in as ada from this device.
fn ada_on(server: &Server, device: char) -> Api {
    let mut api = Api::open(&server.address);
    api.ask(on(device, json!({"name": "ada"})));
    api
}

/// Adds a device with a code that another has asked for.
fn added_by(server: &Server, asker: &mut impl JsonClient, device: char) -> Api {
    let code = asker.ask(json!({"cmd": "device_code"}))["code"].clone();
    let mut api = Api::open(&server.address);
    api.ask(on(device, json!({"code": code})));
    api
}

fn devices(asker: &mut impl JsonClient) -> Vec<Value> {
    let reply = asker.ask(json!({"cmd": "devices"}));
    reply["devices"].as_array().unwrap().clone()
}

fn remove(device: &Value) -> Value {
    json!({"cmd": "device_remove", "device": device["device"]})
}

#[test]
fn a_lost_first_device_is_shut_out_for_good_with_the_code_that_it_made() {
    let mut server = Server::start(&[]);
    let mut phone = ada_on(&server, '1');
    let only = devices(&mut phone);
    assert_eq!(phone.refused(remove(&only[0])), "not_allowed");
    let mut laptop = added_by(&server, &mut phone, '2');
    let both = devices(&mut laptop);
    let current = Vec::from_iter(both.iter().map(|it| it["current"] == true));
    assert_eq!(current, [false, true]);
    assert!(both[0]["device"] == only[0]["device"] && both[0]["online"] == true);
    let mut bob = Api::named(&server.address, "bob");
    assert_eq!(bob.refused(remove(&both[0])), "not_found");

    let stolen = phone.ask(json!({"cmd": "device_code"}))["code"].clone();
    assert_eq!(laptop.ask(remove(&both[0]))["devices"], json!([both[1]]));
    assert_eq!(phone.last_words()["code"], "name_taken");
    assert_eq!(laptop.refused(remove(&both[0])), "not_found");
    let with_code = on('3', json!({"code": stolen}));
    assert_eq!(Api::open(&server.address).refused(with_code), "not_found");

    server.restart();
    let as_phone = on('1', json!({"name": "ada"}));
    assert_eq!(Api::open(&server.address).refused(as_phone), "name_taken");
    // It is found again, and then signs itself out.
    let mut phone = added_by(&server, &mut ada_on(&server, '2'), '1');
    assert_eq!(phone.ask(remove(&both[0]))["event"], "devices");
    assert_eq!(phone.last_words()["code"], "name_taken");
}

#[test]
fn a_released_name_goes_to_none_of_its_old_devices() {
    let server = Server::start(&[]);
    added_by(&server, &mut ada_on(&server, '1'), '2');
    server.admin(&["release", "ada"]);
    for old in ['1', '2'] {
        let login = on(old, json!({"name": "ada"}));
        assert_eq!(Api::open(&server.address).refused(login), "name_taken");
    }
    assert_eq!(devices(&mut ada_on(&server, '3')).len(), 1);
}

#[test]
fn after_a_recovery_only_its_code_gets_in() {
    let mut server = Server::start(&[]);
    let mut phone = ada_on(&server, '1');
    let stolen = phone.ask(json!({"cmd": "device_code"}))["code"].clone();
    server.admin(&["recover", "ADA"]);
    assert_eq!(phone.last_words()["code"], "name_taken");
    let with_code = on('2', json!({"code": stolen}));
    assert_eq!(Api::open(&server.address).refused(with_code), "not_found");

    server.restart();
    for device in ['1', '2'] {
        let login = on(device, json!({"name": "ada"}));
        assert_eq!(Api::open(&server.address).refused(login), "name_taken");
    }
    let (laptop, said) = (User::new("ada"), server.admin(&["recover", "ada"]));
    laptop.says(&["add-device", &server.address, first_word(&said)], "");
    assert_eq!(devices(&mut laptop.pipe(&server)).len(), 1);
}

#[test]
fn plain_mode_lists_the_devices_and_shuts_one_out() {
    let (server, ada) = (Server::start(&[]), User::new("ada"));
    let mut phone = added_by(&server, &mut ada.pipe(&server), '1');
    let id = devices(&mut phone)[1]["device"].clone();
    let script = format!("devices\nforget {}\n", text(&id));
    let said = ada.says(&["join", &server.address], script);
    let listed = format!("{}  online now, added 20", text(&id));
    assert_eq!(said.matches(&listed).count(), 1, "{said}");
    assert_eq!(said.matches("this device").count(), 2, "{said}");
    assert_eq!(phone.last_words()["code"], "name_taken");
}

#[test]
fn a_guest_is_put_out_alone_or_with_all_guests_and_their_address_is_spared() {
    let server = Server::start(&[]);
    let guest = || {
        let mut api = Api::open(&server.address);
        api.ask(json!({"cmd": "login"}));
        api
    };
    let (mut first, mut second, mut ada) = (guest(), guest(), ada_on(&server, '1'));
    assert!(server.admin(&["online"]).contains("guest#2\t127.0.0.1"));
    server.admin(&["kick", "guest#2"]);
    assert_eq!(second.last_words()["code"], "banned");
    first.ask(json!({"cmd": "list"}));

    server.admin(&["ban", "guests"]);
    assert_eq!(first.last_words()["code"], "not_allowed");
    let again = Api::open(&server.address).refused(json!({"cmd": "login"}));
    assert_eq!(again, "not_allowed");
    ada.ask(json!({"cmd": "list"}));
    Api::named(&server.address, "bob");
    server.admin(&["unban", "guests"]);
    guest();
}

/// The backup is Parlor 0.1's. There, device 1 had claimed four names, and device 2 had been added to ada's.
fn with_earlier_names() -> Server {
    restored(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/schema-3-names.db"))
}

#[test]
fn an_earlier_servers_names_and_devices_keep_working() {
    let server = with_earlier_names();
    for name in ["127.0.0.1", "guest", ".."] {
        let login = on('1', json!({"name": name}));
        assert_eq!(Api::open(&server.address).ask(login)["name"], name);
    }
    let new = on('1', json!({"name": "127.0.0.2"}));
    assert_eq!(Api::open(&server.address).refused(new), "bad_request");

    let mut second = ada_on(&server, '2');
    let both = devices(&mut second);
    assert!(both.len() == 2 && both[0]["seen"].is_null() && both[1]["seen"].is_u64());
    let mut first = ada_on(&server, '1');
    second.ask(remove(&both[0]));
    assert_eq!(first.last_words()["code"], "name_taken");
}

#[test]
fn an_order_about_a_name_never_falls_on_an_address_or_on_the_guests() {
    let mut server = with_earlier_names();
    for name in ["127.0.0.1", "guest"] {
        server.admin(&["ban", name]);
        server.restart();
        let as_poser = on('1', json!({"name": name}));
        assert_eq!(
            Api::open(&server.address).refused(as_poser.clone()),
            "banned"
        );
        Api::open(&server.address).ask(json!({"cmd": "login"}));
        Api::named(&server.address, "neighbour");
        server.admin(&["unban", name]);
        Api::open(&server.address).ask(as_poser);
    }
    server.admin(&["ban", "ip:127.0.0.1"]);
    assert_eq!(Api::open(&server.address).refused(login("bob")), "banned");
}

#[test]
fn a_device_that_makes_way_for_newer_ones_is_disconnected() {
    let server = Server::start(&["--in-memory"]);
    let mut first = Api::open(&server.address);
    first.ask(login("ada"));
    let mut add = |number: u8| {
        let code = first.ask(json!({"cmd": "device_code"}))["code"].take();
        let mut device = Api::open(&server.address);
        device.ask(json!({"cmd": "login", "code": code, "secret": format!("{number:064x}")}));
        device
    };
    let mut devices: Vec<Api> = (1..=17).map(&mut add).collect();
    assert_eq!(
        devices[0].push(|it| it["event"] == "error")["code"],
        "name_taken"
    );
    devices[1].ask(json!({"cmd": "devices"}));
}

#[test]
fn a_terminal_that_was_renamed_and_shut_out_gets_in_with_a_code() {
    let (server, ada) = (Server::start(&[]), User::new("ada"));
    ada.pipe(&server);
    server.admin(&["rename", "ada", "ida"]);
    let code = server.admin(&["recover", "ida"]);
    ada.says(&["add-device", &server.address, first_word(&code)], "");
    assert!(
        ada.says(&["pipe", &server.address], "")
            .contains(r#""name":"ida""#)
    );
}
