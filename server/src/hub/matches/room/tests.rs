use std::rc::Rc;

use parlor_protocol::{Command, Event, Level, MatchEvent, OfferKind, Who};

use super::{Room, publish::PRESENCE_BURST};
use crate::{
    hub::testing::{rooms, seated_match, waiting_match},
    matches::Decision,
    session::testing::{Client, name},
};

fn carry_out(room: &Room, who: &str, command: &Command) {
    let decided = room.judge(|referee| referee.decide(&name(who), command));
    let Ok(Decision::Record(entry)) = decided else {
        panic!("{command:?} came to {decided:?}");
    };
    room.apply(&entry, room.last_used()).unwrap();
    room.regroup(None);
}

/// A game that has begun, with ada and bob in it.
fn game() -> (Rc<Room>, [Client; 2]) {
    let room = rooms().insert(1, waiting_match(1));
    let players = ["ada", "bob"].map(Client::remote);
    assert!(players.iter().all(|player| room.admit(player)));
    carry_out(&room, "bob", &Command::Join);
    (room, players)
}

#[test]
fn computers_play_only_while_someone_watches() {
    let computers = seated_match(1, [Who::Computer(Level::Easy); 2]);
    let (room, cy) = (rooms().insert(1, computers), Client::remote("cy"));
    assert!(room.is_paused());
    room.admit(&cy);
    assert!(!room.is_paused());
    room.dismiss(&cy);
    assert!(room.is_paused());
}

#[test]
fn an_offer_of_a_rematch_leaves_with_its_makers_last_connection() {
    let ((room, [ada, bob]), adas_phone) = (game(), Client::remote("ada"));
    room.admit(&adas_phone);
    carry_out(&room, "ada", &Command::Resign);
    let propose = Command::Propose(OfferKind::Rematch);
    let decided = room.judge(|referee| referee.decide(ada.name(), &propose));
    let Ok(Decision::Offer(offer)) = decided else {
        panic!("{decided:?}");
    };
    room.set_offer(offer);
    bob.events();

    room.dismiss(&ada);
    assert!(room.state().offer().is_some() && bob.events().is_empty());
    room.dismiss(&adas_phone);
    assert!(room.state().offer().is_none());
    assert_eq!(bob.events(), [MatchEvent::Offer(room.id(), None).into()]);
}

#[tokio::test(start_paused = true)]
async fn after_a_burst_of_arrivals_the_roster_waits_for_the_sweep() {
    let ((room, [ada, _bob]), cy) = (game(), Client::remote("cy"));
    room.admit(&cy);
    ada.events();
    (0..2 * PRESENCE_BURST).for_each(|_| room.publish_presence(&cy));
    assert_eq!(ada.events().len(), PRESENCE_BURST as usize);

    room.publish_stale_roster();
    room.publish_stale_roster();
    let [Event::Match(MatchEvent::Roster(_, roster))] = &ada.events()[..] else {
        panic!("not exactly one roster");
    };
    assert_eq!(roster.watchers, [name("cy")]);
}
