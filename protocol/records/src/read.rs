//! Reads saved games: Parlor's own, players' lists of moves, and bare positions. Whether their actions are
//! legal is for a server to say.

use parlor_protocol::{Outcome, ParseError, Reason, Seat, Setup, Variant, study::Annotation, text};

use super::{
    moves::{self, Entry},
    scan::{self, Anchor, Section},
    start,
    tags::at_line,
};

/// The latest version of the format that can be read.
const NEWEST_FORMAT: u32 = 1;

/// A place in a saved game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// 0 in the game itself, or else the number of a variation, from 1.
    pub variation: usize,
    /// How many of its actions come before.
    pub plies: usize,
}

/// Moves that could have been played in place of a turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variation {
    /// The end of that turn, in the game or in an earlier variation.
    pub after: Place,
    /// The text of each ply.
    pub actions: Vec<String>,
}

/// One game of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedGame {
    /// How it begins: as a private match with the reader in every seat.
    pub setup: Setup,
    /// Who played, seat 1 first.
    pub players: [Option<String>; 2],
    /// Its event, round and date, as far as the file has them.
    pub occasion: Vec<String>,
    /// The text of each ply, with the number of its line.
    pub actions: Vec<(usize, String)>,
    /// Its `Event` tag.
    pub title: Option<String>,
    /// In the order of the file.
    pub variations: Vec<Variation>,
    /// Its comments and marks, in the order of the file.
    pub annotations: Vec<(Place, Annotation)>,
    /// Its own lines of a file that [`read`] was given, if it has any variation, comment or mark.
    pub annotated_text: Option<String>,
    /// How many actions the file says that it has.
    pub plies: Option<usize>,
    /// The result, if the file gives a reason beside the score.
    pub result: Option<Outcome>,
    score: Score,
    /// Whether a `Termination` tag says that a clock ran out.
    on_time: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Score {
    Won(Seat),
    Drawn,
    /// `0-0`.
    Void,
    Unknown,
}

/// Reads every game of a file; there is at least one. `assumed` is the variant where the text does not tell.
///
/// ```
/// let games = parlor_records::read("1. d6 f4 2. d2 {solid} b4", None)?;
/// assert_eq!(games[0].setup.variant, parlor_protocol::Variant::Nine);
/// assert_eq!(games[0].actions[3], (1, "put b4".into()));
/// # Ok::<(), parlor_protocol::ParseError>(())
/// ```
///
/// # Errors
///
/// With the line and the cause of whatever is unreadable or ambiguous.
pub fn read(file: &str, assumed: Option<Variant>) -> Result<Vec<SavedGame>, ParseError> {
    if let Some(position) = read_position(file, assumed) {
        return Ok(vec![position?]);
    }
    let file = file.replace("\r\n", "\n");
    let lines: Vec<&str> = file.split(['\n', '\r']).collect();
    let sections = scan::sections(&file)?;
    let read_game = |(index, section): (usize, &Section)| {
        let mut game = SavedGame::read(section, assumed)?;
        if !game.variations.is_empty() || !game.annotations.is_empty() {
            let before_next = sections
                .get(index + 1)
                .map_or(lines.len(), |next| next.line - 1);
            let last = section.tokens.last().map_or(0, |(line, _)| *line);
            let own = lines.get(section.line.saturating_sub(1)..before_next);
            // Games that share a line would each have a copy of it.
            game.annotated_text = own
                .filter(|_| last <= before_next)
                .map(|own| own.join("\n"));
        }
        Ok(game)
    };
    sections.iter().enumerate().map(read_game).collect()
}

/// The same, where only one game will do.
///
/// # Errors
///
/// As for [`read`], and if there is a second game.
pub fn read_one(file: &str, assumed: Option<Variant>) -> Result<SavedGame, ParseError> {
    if let Some(position) = read_position(file, assumed) {
        return position;
    }
    match &scan::sections(file)?[..] {
        [only] => SavedGame::read(only, assumed),
        [_, second, ..] => Err(at_line(
            second.line,
            "a second game starts here, but only one can be opened",
        )),
        [] => Err(ParseError::new("there is no game")),
    }
}

/// `None` unless the text is one line that looks like a position.
fn read_position(text: &str, assumed: Option<Variant>) -> Option<Result<SavedGame, ParseError>> {
    let line = text.trim_matches(|it: char| it.is_whitespace() || "\u{feff}\"'`".contains(it));
    let variant =
        start::variant_of_position(line, assumed).filter(|_| !line.contains(['\n', '\r']))?;
    let setup = start::private(variant, Some(text::squeeze(line)));
    Some(start::check_position(variant, line).map(|()| SavedGame::new(setup)))
}

impl SavedGame {
    /// A game of which nothing is known but how it begins.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            players: [None, None],
            occasion: Vec::new(),
            actions: Vec::new(),
            title: None,
            variations: Vec::new(),
            annotations: Vec::new(),
            annotated_text: None,
            plies: None,
            result: None,
            score: Score::Unknown,
            on_time: false,
        }
    }

    fn read(section: &Section, assumed: Option<Variant>) -> Result<Self, ParseError> {
        let tags = &section.tags;
        if let Some(format) = tags.get::<u32>("Parlor")?.filter(|&it| it > NEWEST_FORMAT) {
            return Err(ParseError::new(format!(
                "the file has format {format}, from a newer Parlor; upgrade to read it"
            )));
        }
        let mut setup = start::setup(section, assumed)?;
        let moves = moves::read(setup.variant, setup.position.as_deref(), &section.tokens)?;
        let is_foreign = moves.is_list || !tags.has("Game");
        let reason = tags.get::<Reason>("Reason")?;
        if is_foreign {
            // Elsewhere, players go on past a repetition that they do not claim.
            let needs_it = matches!(reason, Some(Reason::Repetition | Reason::NoProgress));
            setup.repetition.get_or_insert(needs_it);
        }
        let score = match (tags.read("Result", Score::read)?, &section.score) {
            (None | Some(Score::Unknown), Some(score)) => Score::read(score)?,
            (tagged, _) => tagged.unwrap_or(Score::Unknown),
        };
        let player =
            |own, foreign| Ok::<_, ParseError>(tags.get(own)?.or_else(|| tags.label(foreign)));
        let round = tags.label("Round").map(|round| format!("round {round}"));
        let ending = tags.label("Termination");
        let occasion = [tags.label("Event"), round, tags.label("Date")];
        let (variations, annotations) = read_asides(section, &setup, &moves.actions);
        Ok(Self {
            setup,
            players: [player("Player1", "White")?, player("Player2", "Black")?],
            occasion: occasion.into_iter().flatten().collect(),
            actions: Vec::from_iter(moves.actions.into_iter().map(|it| (it.line, it.text))),
            title: tags.label("Event"),
            variations,
            annotations,
            annotated_text: None,
            // Other programs count a turn with a removal as one ply, or as two.
            plies: if is_foreign {
                None
            } else {
                tags.get("PlyCount")?
            },
            result: match (score, reason) {
                (Score::Won(seat), Some(reason)) => Some(Outcome::win(seat, reason)),
                (Score::Drawn | Score::Void, Some(reason)) => Some(Outcome::no_winner(reason)),
                (Score::Unknown, _) | (_, None) => None,
            },
            score,
            on_time: ending.is_some_and(|it| it.to_lowercase().contains("time")),
        })
    }

    /// The game's result, given the one that its actions have `reached`.
    ///
    /// # Errors
    ///
    /// If the tags contradict the actions.
    pub fn settle(&self, reached: Option<Outcome>) -> Result<Option<Outcome>, ParseError> {
        let found = self.actions.len();
        let fault = match (self.result, reached) {
            _ if self.plies.is_some_and(|plies| plies != found) => {
                format!("the tag PlyCount differs from the {found} actions in the file")
            }
            (Some(said), Some(reached)) if said != reached => format!(
                "the tags say {} {}, but the actions lead to {} {}",
                said.score(),
                said.reason,
                reached.score(),
                reached.reason
            ),
            (Some(said), None) if said.reason.is_by_rule() => format!(
                "the tags say that the game ended by {}, but the actions stop before that",
                said.reason
            ),
            (None, Some(reached)) if !self.score.fits(reached) => format!(
                "the actions lead to {} {}, but the file gives another score",
                reached.score(),
                reached.reason
            ),
            (said, _) => return Ok(reached.or(said).or(self.score.by_decision(self.on_time))),
        };
        Err(ParseError::new(fault))
    }
}

/// A game's variations and annotations, given its own actions.
fn read_asides(
    section: &Section,
    setup: &Setup,
    game: &[Entry],
) -> (Vec<Variation>, Vec<(Place, Annotation)>) {
    let (variant, position) = (setup.variant, setup.position.as_deref());
    let brackets = section.variations.iter();
    let lines = Vec::from_iter(
        brackets
            .clone()
            .map(|it| moves::read_variation(variant, position, &it.tokens)),
    );
    let place = |Anchor { variation, tokens }| {
        let actions = variation.checked_sub(1).map_or(game, |index| &lines[index]);
        let plies = actions.partition_point(|action| action.token < tokens);
        Place { variation, plies }
    };
    let variations = brackets.zip(&lines).map(|(brackets, actions)| Variation {
        after: place(brackets.anchor),
        actions: actions.iter().map(|action| action.text.clone()).collect(),
    });
    let annotations = section.annotations.iter();
    let annotations = annotations.map(|(anchor, annotation)| (place(*anchor), annotation.clone()));
    (variations.collect(), annotations.collect())
}

impl Score {
    /// The result of a game that stops with play still possible, and whose file gives no reason.
    fn by_decision(self, on_time: bool) -> Option<Outcome> {
        match self {
            Self::Won(seat) if on_time => Some(Outcome::win(seat, Reason::Timeout)),
            Self::Won(seat) => Some(Outcome::win(seat, Reason::Resigned)),
            Self::Drawn => Some(Outcome::no_winner(Reason::Agreed)),
            Self::Void => Some(Outcome::no_winner(Reason::Aborted)),
            Self::Unknown => None,
        }
    }

    fn fits(self, outcome: Outcome) -> bool {
        match self {
            Self::Won(seat) => outcome.winner == Some(seat),
            Self::Drawn | Self::Void => outcome.winner.is_none(),
            Self::Unknown => true,
        }
    }

    fn read(value: &str) -> Result<Self, ParseError> {
        let score = text::normalise(value).replace(['–', '—'], "-");
        Ok(match score.as_str() {
            "1-0" => Self::Won(Seat::One),
            "0-1" => Self::Won(Seat::Two),
            "1/2-1/2" | "½-½" => Self::Drawn,
            "0-0" => Self::Void,
            "*" | "?" | "" => Self::Unknown,
            _ => return Err(ParseError::expected("1-0, 0-1, 1/2-1/2, 0-0 or *", value)),
        })
    }
}
