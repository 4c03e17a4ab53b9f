//! What is worth calling a user back from another window for.

use parlor_protocol::{Id, Seat};

use crate::{
    model::{MatchNews, Model, News},
    words,
};

/// The notification for this news, if it gets one.
pub fn text(news: &News, model: &Model) -> Option<String> {
    if let News::Match(id, MatchNews::OurTurn) = news {
        Some(format!("Your turn against {}.", opponent(*id, model)?))
    } else if let News::Challenged(challenge) = news {
        let (from, terms) = (&challenge.from, words::challenge(challenge));
        Some(format!("A challenge from {from}: {terms}."))
    } else if let News::Began(id) = news {
        let what = match model.get(*id)?.state().info.tournament {
            Some(_) => "A round",
            None => "A game",
        };
        Some(format!(
            "{what} has begun: you play {}.",
            opponent(*id, model)?
        ))
    } else {
        None
    }
}

fn opponent(id: Id, model: &Model) -> Option<String> {
    let state = model.get(id)?.state();
    let mut seats = Seat::ALL.into_iter();
    let theirs = seats.find(|&seat| !state.sits(model.me(), seat))?;
    Some(words::name(state, theirs))
}
