//! The frames of the details and devices families, which must never change.
#![cfg(test)]

use parlor_protocol::{
    Game, Name, Secret, Variant,
    club::Terms,
    family::{
        AnyEvent, AnyRequest, Families, Family,
        details::{self, Access, Coach, Details, LobbyDetails, Role, Voice},
        devices::{self, Admission},
    },
    wire::{self, Delivery},
};

fn events() -> Vec<AnyEvent> {
    let (id, ada): (_, Name) = ("k7qm".parse().unwrap(), "ada".parse().unwrap());
    let mut details = Details::default();
    details.lenders[1] = Some(ada.clone());
    details.rated = true;
    details.ratings = [Some(1500), None];
    details.rating_changes = Some([8, -8]);
    details.claimable_in_ms = [None, Some(9)];
    details.free_ms = 15_000;
    details.round_trips_ms = [Some(40), None];
    let mut access = Access::default();
    (access.role, access.voice) = (Role::Owner, Voice::Muted);
    access.coach = Coach::ClosedFor(vec![Variant::Nine]);
    let mut lobby = LobbyDetails::default();
    let (variant, clock) = (Variant::Deck, None);
    lobby.seeks = vec![(ada.clone(), Terms { variant, clock })];
    lobby.rated = vec![id];
    lobby.ratings = vec![(ada.clone(), Game::Onitama, 1500)];
    let code = devices::Event::Code {
        name: ada,
        code: "c".into(),
        seconds: 600,
    };
    vec![
        AnyEvent::Families(Families::from_iter([Family::Details])),
        details::Event::Match(id, details).into(),
        details::Event::Access(access).into(),
        details::Event::Lobby(lobby).into(),
        code.into(),
    ]
}

#[test]
fn frames_never_change_and_come_back_whole() {
    let request = AnyRequest::from(devices::Request::Code(None));
    let mut frames = vec![wire::encode(&request)];
    assert_eq!(AnyRequest::decode(&frames[0]).unwrap(), Some(request));
    for event in events() {
        let frame = wire::encode(&(Delivery::Push, &event));
        assert_eq!(AnyEvent::decode(&frame).unwrap().1, Some(event));
        frames.push(frame);
    }
    let with_code = Admission::Code {
        code: "c".into(),
        secret: Secret([7; 32]),
        password: Some("p".into()),
    };
    frames.extend([Admission::Guest { password: None }, with_code].map(|it| it.frame()));
    let frames: Vec<String> = frames.iter().map(hex::encode).collect();
    let golden = include_str!("golden-details-frames.txt").lines();
    assert_eq!(frames, golden.collect::<Vec<_>>());
}
