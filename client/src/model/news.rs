//! What there is to tell after an event. Each face puts it into its own words, or leaves it out.

use parlor_protocol::{
    Action, Analysis, Challenge, Id, Name, Offer, Text, Value, View,
    commentary::TurningPoint,
    study::{Exploration, Judgement},
};

use crate::net::NetError;

#[derive(Debug, Clone)]
pub enum News {
    /// A match has begun with us in it, unasked: a quick match, a rematch or a tournament game.
    Began(Id),
    /// Something happened in a match that we were in already.
    Match(Id, MatchNews),
    Challenged(Challenge),
    /// Our wait for a quick match did not outlast the lost connection.
    WaitEnded,
    /// How a game of ours ended while we were away.
    Missed(String),
    /// A word from the server's owner.
    Notice(Text),
    /// How far the Six Men's Morris table is, in percent.
    Solving(u8),
    /// A tournament that we follow has changed.
    Tournament(Id),
    /// A tournament that we have entered has news for us, such as a bye or a pause.
    Entrant(String),
    /// Sharper values of the position that was explored last.
    Explored(Exploration),
    /// One more ply of the review that was asked for last.
    Judged(Judgement),
    /// The connection is being made again.
    Down(NetError),
    Up,
}

#[derive(Debug, Clone, PartialEq)]
pub enum MatchNews {
    SeatsChanged,
    /// Another player has lost their connection.
    Away(Name),
    Back(Name),
    /// Our opponent has been away so long that we may claim the win.
    Claimable,
    /// One more person watches a match of ours.
    Watched,
    /// The position is one action further on.
    Moved {
        before: Box<View>,
        action: Action,
        by_us: bool,
    },
    /// The position is several actions further on, as after a reconnect.
    CaughtUp,
    /// The position is an earlier one, or the same one again.
    Rewound,
    /// The person we play has left the turn to us.
    OurTurn,
    /// A match in which we have a seat is over.
    Ended,
    Offered(Offer),
    OfferDeclined {
        ours: bool,
    },
    Chat {
        from: Name,
        text: Text,
    },
    Analysed(Analysis),
    /// The commentary has another value, as seat 1 sees it.
    Assessed(Value),
    TurningPoint(TurningPoint),
}
