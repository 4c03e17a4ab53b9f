//! What happens while the user types, or looks elsewhere.

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers};
use parlor_protocol::{
    Access, Clock, LobbyRequest, MatchEvent, PeopleEvent, Request, Setup, Variant, Voice,
    club::Terms,
};

use super::rig::{Rig, step};
use crate::{
    net::{Incoming, NetError},
    tui::pages::{Intent, Location},
};

#[test]
fn a_line_that_may_not_be_typed_is_not_played_however_slowly_it_comes() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    let muted = PeopleEvent::Access(Access {
        voice: Voice::Muted,
        ..Access::default()
    });
    rig.app.receive(&Incoming::Push(muted.into()));
    rig.keys("/").shows("muted").wait(60_000);
    assert_eq!(rig.keys("again q?").key(KeyCode::Enter).last(), None);

    rig.lacks("muted").keys("a").keys(":d6").shows("turn.");
    rig.key(KeyCode::Enter).other(0, step(id, "b"));
    assert_eq!(rig.last().unwrap(), "put b");

    let shortcut = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::ALT);
    rig.input(Input::Key(shortcut)).settle();
    assert_eq!(rig.last().unwrap(), "put b");
}

/// Ada waits for a quick match until her opponent comes.
fn paired_after(meanwhile: impl FnOnce(&mut Rig)) -> Rig {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let seek = LobbyRequest::Seek(Some(Terms::new(Variant::Six, None)));
    rig.act(Intent::send(seek.clone()));
    meanwhile(&mut rig);
    rig.other(0, seek);
    rig.until(|rig| rig.app.route().match_id().is_some());
    rig
}

#[test]
fn a_game_that_begins_in_the_middle_of_a_word_does_not_get_the_rest() {
    let mut rig = paired_after(|rig| {
        rig.keys("zz");
    });
    rig.keys("ab")
        .wait(1000)
        .keys("c")
        .shows("changed as you typed");
    assert_eq!(rig.lacks("You will play").last(), None);
    rig.wait(1500).keys("d");
    let is_premove = rig.text().contains("You will play");
    assert!(is_premove || rig.last().unwrap() == "put d");
}

#[test]
fn only_a_terminal_that_is_out_of_focus_is_notified() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.keys("a").other(0, step(id, "b"));
    rig.keys("c")
        .input(Input::FocusLost)
        .other(0, step(id, "d"));
    let challenge = Setup {
        opponent: Some("ada".parse().unwrap()),
        ..Setup::new(Variant::Six)
    };
    rig.other(1, Request::create(challenge));
    rig.input(Input::FocusGained)
        .keys("e")
        .other(0, step(id, "f"));
    let [turn, challenge] = &rig.notifications[..] else {
        panic!("{:?}", rig.notifications);
    };
    assert_eq!(turn, "Your turn against 李小龍.");
    assert!(challenge.starts_with("A challenge from Zo"), "{challenge}");

    let rig = paired_after(|rig| {
        rig.input(Input::FocusLost);
    });
    assert_eq!(rig.notifications, ["A game has begun: you play 李小龍."]);
}

#[test]
fn the_clocks_stand_still_while_the_host_is_away() {
    let (mut rig, id) = Rig::shared_from(Setup {
        clock: Some(Clock::new(60, 0)),
        ..Setup::new(Variant::Six)
    });
    rig.keys("a").other(0, step(id, "b"));
    let goodbye = NetError::Stopped("the host has stopped".into());
    rig.app.receive(&Incoming::Down(goodbye));
    let before = rig.shows("Your turn, but the host has stopped.").text();
    assert_eq!(rig.app.next_change(), None);
    assert_eq!(rig.wait(120_000).lacks("▂").text(), before);

    let snapshot = MatchEvent::Snapshot(rig.playing().state().clone().into());
    rig.app.receive(&Incoming::Up);
    rig.app.receive(&Incoming::Push(snapshot.into()));
    let back = rig.lacks("stopped").text();
    assert_ne!(rig.wait(5000).text(), back);
}
