//! The address of each page.

use std::rc::Rc;

use parlor_protocol::{Game, Id, Name, Seat, Text, Variant, View, club::Ranking, study};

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
    /// Onitama's cards, for the form under it.
    Cards,
    Lessons,
    Lesson(Variant),
    Settings,
    Devices,
    Invite,
    Files,
    Analysis(Opening),
    /// The saved studies, to open or to delete.
    Studies {
        deleting: bool,
    },
    /// Sets a position up, starting from this one.
    Editor(Variant, Box<View>),
    /// Takes pasted text, starting with this. The variant settles what that leaves open.
    Import(Option<Variant>, String),
    Puzzles,
    Puzzle(study::Pick),
    /// The games of a file, each with its title.
    Games(Rc<[(Id, String)]>),
    Tournaments,
    NewTournament,
    Tournament(Id),
    Season(Text),
    /// A tournament's live boards.
    Wall(Id),
    /// A tournament or a match, whichever has this id.
    Find {
        id: Id,
        watching: bool,
    },
    Moderation,
    /// A match's reports and chat, for a moderator.
    Transcript(Id),
    Privacy,
    /// A match that the model knows.
    Match(Id, Origin),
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

    /// An analysis board at a variant's start.
    pub fn board(variant: Variant) -> Self {
        let source = study::Source::Moves {
            variant,
            position: None,
            moves: Vec::new(),
        };
        Self::Analysis(Opening::new(source, 0))
    }

    /// The analysis board, at the start of this.
    pub fn studying(source: study::Source) -> Self {
        Self::Analysis(Opening::new(source, 0))
    }

    /// A match on the analysis board, at this ply.
    pub fn analysis(id: Id, ply: u32) -> Self {
        Self::Analysis(Opening::new(study::Source::Match(id), ply))
    }

    /// The same, with its review begun.
    pub fn review(id: Id, ply: u32) -> Self {
        let opening = Opening::new(study::Source::Match(id), ply);
        Self::Analysis(Opening {
            review: true,
            ..opening
        })
    }

    /// Whether going back from `next` leads here.
    pub fn is_kept_under(&self, next: &Self) -> bool {
        !self.is_transient()
            || matches!(
                (self, next),
                (Self::Match(..), Self::Analysis(_)) | (Self::Form(_), Self::Cards)
            )
    }

    /// Whether going back passes this page by: from a game, it leads home and not to the form.
    fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Form(_)
                | Self::Cards
                | Self::Lesson(_)
                | Self::Editor(..)
                | Self::Import(..)
                | Self::Tv
                | Self::Match(..)
                | Self::NewTournament
                | Self::Find { .. }
        )
    }

    pub fn match_id(&self) -> Option<Id> {
        let Self::Match(id, _) = self else {
            return None;
        };
        Some(*id)
    }
}

/// What the analysis board opens with.
#[derive(Debug, Clone, PartialEq)]
pub struct Opening {
    pub source: study::Source,
    pub ply: u32,
    pub review: bool,
    /// The user's side, where the game's names do not tell it.
    pub side: Option<Seat>,
}

impl Opening {
    pub fn new(source: study::Source, ply: u32) -> Self {
        let review = false;
        Self {
            source,
            ply,
            review,
            side: None,
        }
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

impl FormKind {
    pub fn is_between_people(&self) -> bool {
        match self {
            Self::Friend | Self::Open | Self::Quick | Self::Challenge(_) => true,
            Self::Computer | Self::FirstGame(_) | Self::Keyboard | Self::Tribe => false,
        }
    }
}

/// How a match came to be on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The user plays in it, or asked for it.
    Server,
    /// The TV chose it, and moves on when it ends.
    Tv,
    /// It was read from a file.
    File,
}
