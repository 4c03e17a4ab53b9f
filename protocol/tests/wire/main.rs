//! The wire format: frames that change only with the version, and bytes that must never panic.
#![cfg(test)]

mod samples;

use std::{any::type_name, collections::BTreeSet, env, fs};

use parlor_protocol::{
    wire::{self, Delivery, Hello},
    *,
};
use proptest::{prelude::*, test_runner::RngSeed};
use samples::*;
use serde::{Serialize, de::DeserializeOwned};

/// One frame of every message.
fn frames() -> Vec<Vec<u8>> {
    let login = |credentials| Login {
        credentials,
        password: Some("pw".into()),
    };
    let mut frames = vec![Hello::CURRENT.frame()];
    frames.extend(credentials().into_iter().map(|it| wire::frame(&login(it))));
    frames.extend(requests().iter().map(wire::frame));
    frames.extend(
        events()
            .iter()
            .map(|it| wire::frame(&(Delivery::Reply, it))),
    );
    frames
}

/// `PARLOR_WRITE_FRAMES=1` writes the file of a version that has none. It never replaces one.
#[test]
fn frames_change_only_with_the_version() {
    let path = format!("tests/wire/frames-{}.txt", wire::VERSION);
    let ours: Vec<String> = frames().iter().map(hex::encode).collect();
    if env::var_os("PARLOR_WRITE_FRAMES").is_some() && !fs::exists(&path).unwrap() {
        fs::write(&path, ours.join("\n") + "\n").unwrap();
    }
    let golden = fs::read_to_string(&path).expect("a new version needs PARLOR_WRITE_FRAMES=1");
    let golden: Vec<&str> = golden.lines().collect();
    assert_eq!(ours, golden, "a change on the wire raises wire::VERSION");
}

#[test]
fn the_hello_keeps_its_form_in_every_version() {
    let hello = Hello {
        version: 258,
        refusal: Some("no".into()),
    };
    assert_eq!(hello.frame(), b"\0\0\0\x08PRLR\x01\x02no");
    assert_eq!(Hello::decode(b"PRLR\x01\x02no"), Some(hello));
}

#[test]
fn every_variant_has_a_sample() {
    fn covers<T: Serialize + DeserializeOwned>(samples: Vec<T>) {
        let tags: BTreeSet<u8> = samples.iter().map(|it| wire::encode(it)[0]).collect();
        let first_unseen = (0..).find(|tag| !tags.contains(tag)).unwrap();
        let failure = wire::decode::<T>(&[first_unseen]).err();
        let is_past_the_last = failure.is_some_and(|why| why.to_string().contains("variant index"));
        assert!(
            is_past_the_last,
            "variant {first_unseen} of {} has no sample",
            type_name::<T>()
        );
    }
    covers(credentials());
    covers(requests());
    covers(match_requests());
    covers(commands());
    covers(lobby_requests());
    covers(people_requests());
    covers(moderations());
    covers(tournament_requests());
    covers(tournament_commands());
    covers(study_requests());
    covers(events());
    covers(match_events());
    covers(lobby_events());
    covers(people_events());
    covers(tournament_events());
    covers(study_events());
}

#[test]
fn every_message_round_trips() {
    for request in requests() {
        assert_eq!(
            wire::decode::<Request>(&wire::encode(&request)).unwrap(),
            request
        );
    }
    for event in events() {
        assert_eq!(
            wire::decode_event(&wire::encode(&(Delivery::Push, &event))).unwrap(),
            (Delivery::Push, event)
        );
    }
}

/// Whatever decodes must encode to the same value, and be safe to show.
fn check(bytes: &[u8]) {
    if let Ok(request) = wire::decode::<Request>(bytes) {
        assert_eq!(
            wire::decode::<Request>(&wire::encode(&request)).unwrap(),
            request
        );
    }
    let shown = match wire::decode_event(bytes) {
        Ok((_, Event::Match(MatchEvent::Update(Update { view, notes, .. })))) => [
            view.board(),
            view.legal_text(),
            vec![view.position()],
            notes.iter().map(Note::to_string).collect(),
        ]
        .concat()
        .concat(),
        Ok((_, Event::Match(MatchEvent::Chat { from, text, .. }))) => format!("{from}{text}"),
        Ok(_) => String::new(),
        Err(error) => error.to_string(),
    };
    assert!(!shown.contains(text::is_unsafe), "{shown:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn arbitrary_bytes_decode_or_are_refused(bytes in prop::collection::vec(prop_oneof![0..24u8, any::<u8>()], 0..40)) {
        check(&bytes);
    }

    #[test]
    fn damaged_frames_decode_or_are_refused(frame in prop::sample::select(frames()), at: prop::sample::Index, byte: u8) {
        let mut body = frame[wire::PREFIX..].to_vec();
        let at = at.index(body.len());
        check(&body[..at]);
        body[at] = byte;
        check(&body);
    }

    #[test]
    fn arbitrary_words_parse_back_or_are_refused(word in "(?s).{0,12}|[0-9a-f:.+\\[\\]% ]{0,16}") {
        fn round_trips<T: std::str::FromStr + ToString + PartialEq>(word: &str) -> bool {
            word.parse::<T>().ok().is_none_or(|value| value.to_string().parse::<T>().ok() == Some(value))
        }
        prop_assert!(round_trips::<Address>(&word) && round_trips::<Clock>(&word) && round_trips::<Id>(&word));
        prop_assert!(round_trips::<Name>(&word) && round_trips::<Who>(&word) && round_trips::<Value>(&word));
    }
}
