use parlor_protocol::{Chosen, Id, Name, Text, Variant};
use serde_json::json;

use crate::{matches::Match, push::Message};

/// What someone is told of a match while they are not looking at the page.
pub struct Notice {
    id: Id,
    variant: Variant,
    occasion: Occasion,
}

impl Notice {
    pub fn new(state: &Match, occasion: Occasion) -> Self {
        Self {
            id: state.id(),
            variant: state.header().info.variant,
            occasion,
        }
    }
}

pub enum Occasion {
    Turn { opponent: Name },
    Challenge { from: Name, chosen: Option<Chosen> },
    Round { number: usize, tournament: Text },
}

/// As `worker.js` reads it.
impl From<Notice> for Message {
    fn from(notice: Notice) -> Self {
        let (game, path) = (notice.variant.title(), format!("/m/{}", notice.id));
        let (title, body) = match &notice.occasion {
            Occasion::Turn { opponent } => {
                ("Your turn".into(), format!("{game} against {opponent}"))
            }
            Occasion::Challenge { from, chosen } => (
                format!("{from} challenges you"),
                chosen.map_or(game.into(), |it| format!("{game}, {}", it.phrase())),
            ),
            Occasion::Round { number, tournament } => (
                format!("Round {number} has begun"),
                format!("{tournament}: {game}"),
            ),
        };
        // However many challenges someone sends, one is shown.
        let topic = match &notice.occasion {
            Occasion::Challenge { from, .. } => format!("from {from}"),
            Occasion::Turn { .. } | Occasion::Round { .. } => path.clone(),
        };
        Self {
            text: json!({"title": title, "body": body, "path": path, "tag": topic}).to_string(),
            topic,
        }
    }
}
