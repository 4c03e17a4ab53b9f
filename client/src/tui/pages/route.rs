//! The address of each page.

use parlor_protocol::{Game, Id, Name, club::Ranking};

#[derive(Debug, Clone, PartialEq)]
pub enum Route {
    /// The menu on this machine, and the lobby on a shared server.
    Home,
    Form(FormKind),
    Servers {
        /// The chosen server opens on its TV.
        watching: bool,
    },
    /// The TV, between two matches.
    Tv,
    Leaderboard(Ranking),
    Profile {
        name: Name,
        /// Where its history starts, if not at the latest game.
        before: Option<u64>,
    },
    Lessons,
    Lesson(Game),
    Settings,
    Invite,
    Files,
    Tournaments,
    NewTournament,
    Tournament(Id),
    /// A tournament's live boards.
    Wall(Id),
    /// A tournament or a match, whichever has this id.
    Visit {
        id: Id,
        watching: bool,
    },
    Moderation,
    /// A match that the model knows.
    Match(Id, Source),
}

impl Route {
    pub fn profile(name: &Name) -> Self {
        Self::Profile {
            name: name.clone(),
            before: None,
        }
    }

    /// The form for a game that needs nobody else, with this game chosen.
    pub fn play(game: Game) -> Self {
        Self::Form(match game {
            Game::Morris | Game::Onitama => FormKind::FirstGame(game),
            Game::Tribe => FormKind::Tribe,
        })
    }

    pub fn tournament(id: Id, watching: bool) -> Self {
        if watching {
            Self::Wall(id)
        } else {
            Self::Tournament(id)
        }
    }

    /// Whether going back passes this page by: from a game, it leads home and not to the form.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Form(_)
                | Self::Lesson(_)
                | Self::Tv
                | Self::Match(..)
                | Self::NewTournament
                | Self::Visit { .. }
        )
    }

    pub fn match_id(&self) -> Option<Id> {
        let Self::Match(id, _) = self else {
            return None;
        };
        Some(*id)
    }
}

/// What a form starts.
#[derive(Debug, Clone, PartialEq)]
pub enum FormKind {
    Computer,
    /// Against the computer, after this game's lesson.
    FirstGame(Game),
    Keyboard,
    Tribe,
    Friend,
    Open,
    Quick,
    Challenge(Name),
}

/// How a match came to be on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The user plays in it, or asked for it.
    Server,
    /// The TV chose it, and moves on when it ends.
    Tv,
    /// It was read from a file.
    File,
}
