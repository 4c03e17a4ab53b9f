//! Links, QR codes and device codes on the full screen.

use parlor_tests::{Server, Terminal, User};

use super::SMALL;

/// The top of a QR code's finder pattern.
const FINDER: &str = "█▀▀▀▀▀█";

/// The word on the screen that follows `lead`.
fn word_after(terminal: &mut Terminal, lead: &str) -> String {
    let screen = terminal.wait_for(lead).text();
    let (_, rest) = screen.split_once(lead).unwrap();
    rest.split_whitespace().next().unwrap().into()
}

#[test]
fn a_host_shows_a_link_and_a_qr_code_and_copies_the_link() {
    let ada = User::new("ada");
    let mut host = Terminal::open(&ada, &[], SMALL);
    host.click("Host a server")
        .wait_for("In a browser:  http://")
        .wait_for(FINDER);
    host.click("Play a friend")
        .wait_for("[nearby] [far away")
        .press("\r");
    host.wait_for("Your friend types").wait_for(FINDER);
    host.click("Copy link").wait_for_bytes("\x1b]52;c;aHR0c");
}

#[test]
fn a_name_is_added_to_a_second_device_with_a_code_and_that_shuts_the_first_out() {
    let server = Server::start(&["--in-memory"]);
    let [first, second] = ["ada", "ada"].map(User::new);
    let mut old = Terminal::open(&first, &["join", &server.address], SMALL);
    old.click("My devices")
        .click("Add a device")
        .wait_for("Close");
    let code = word_after(&mut old, "The code for ada is");

    let mut new = Terminal::open(&second, &["join", &server.address], SMALL);
    new.click("I have a code").wait_for("Add this device");
    new.press(&format!("{code}\r")).wait_for("ada (you)");

    new.click("My devices")
        .wait_for("this device")
        .click("online now");
    new.wait_for("Shut the device").press("y");
    old.wait_for("this device has been shut out");
}

#[test]
fn another_name_is_asked_for_in_place_of_one_that_is_not_given_out() {
    let (server, user) = (Server::start(&["--in-memory"]), User::new("guest"));
    let mut terminal = Terminal::open(&user, &["join", &server.address], SMALL);
    terminal
        .wait_for("choose another")
        .press("ada\r")
        .wait_for("ada (you)");
}
