//! Gathers a game's words into actions. A game has one action or turn a line, as Parlor exports it, or is a
//! list in which one number covers both players and lines are broken anywhere.

use parlor_protocol::{
    MAX_PLIES, ParseError, Variant,
    morris::{self, Shape},
    onitama::{self, Card, Size},
};

use super::{
    scan::{Token, too_long},
    tags::at_line,
};

/// A word, an action or a whole turn, as it was written.
#[derive(Clone)]
pub struct Entry {
    pub line: usize,
    /// How many tokens come before its first word.
    pub token: usize,
    pub text: String,
}

impl Entry {
    /// There is at least one word.
    fn of(words: &[Self]) -> Self {
        words[0].rewritten(join(words))
    }

    fn rewritten(&self, text: String) -> Self {
        Self { text, ..*self }
    }
}

/// What stands between one move number and the next.
struct Group {
    /// With its line. Words before the first number have none.
    number: Option<(usize, u32)>,
    /// Whether dots stand for the first player's turn.
    starts_late: bool,
    words: Vec<Entry>,
}

pub struct Moves {
    /// One for each ply.
    pub actions: Vec<Entry>,
    pub is_list: bool,
}

/// How a game's actions are spelt.
enum Notation {
    Morris(morris::Position),
    Onitama(Box<onitama::Position>),
    Tribe,
}

pub fn read(
    variant: Variant,
    position: Option<&str>,
    tokens: &[(usize, Token)],
) -> Result<Moves, ParseError> {
    let notation = Notation::new(variant, position);
    let groups = groups(tokens);
    let is_list = groups
        .first()
        .is_some_and(|first| notation.begins_list(first));
    let entries = if is_list {
        read_list(&notation, &groups)?
    } else {
        groups.iter().flat_map(|it| lines(&it.words)).collect()
    };
    let actions = entries.into_iter().flat_map(|entry| notation.split(entry));
    let actions: Vec<Entry> = actions.collect();
    match actions.get(MAX_PLIES as usize) {
        Some(entry) => Err(too_long(entry.line)),
        None => Ok(Moves { actions, is_list }),
    }
}

/// A variation is always a list. One that cannot be read comes back whole, as one action that is not legal.
pub fn read_variation(
    variant: Variant,
    position: Option<&str>,
    tokens: &[(usize, Token)],
) -> Vec<Entry> {
    let notation = Notation::new(variant, position);
    if let Ok(entries) = read_list(&notation, &groups(tokens)) {
        return entries
            .into_iter()
            .flat_map(|entry| notation.split(entry))
            .collect();
    }
    let words = tokens.iter().map(|(_, token)| match token {
        Token::Number(number) => format!("{number}."),
        Token::Dots => "...".into(),
        Token::Word(word) => word.clone(),
    });
    let text = words.collect::<Vec<_>>().join(" ");
    Vec::from_iter(tokens.first().map(|&(line, _)| Entry {
        line,
        token: 0,
        text,
    }))
}

fn groups(tokens: &[(usize, Token)]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (index, (line, token)) in tokens.iter().enumerate() {
        let number = match token {
            Token::Number(number) => Some((*line, *number)),
            Token::Dots | Token::Word(_) => None,
        };
        // After a comment, a list repeats the number: `1. d6 {good} 1... f4`.
        let is_new =
            |last: &Group| number.is_some_and(|(_, it)| Some(it) != last.number.map(|it| it.1));
        if groups.last().is_none_or(is_new) {
            groups.push(Group {
                number,
                starts_late: false,
                words: Vec::new(),
            });
        }
        match (token, groups.last_mut()) {
            (Token::Word(word), Some(group)) => group.words.push(Entry {
                line: *line,
                token: index,
                text: word.clone(),
            }),
            (Token::Dots, Some(group)) => group.starts_late |= group.words.is_empty(),
            (Token::Number(_), _) | (_, None) => {}
        }
    }
    groups
}

fn join(words: &[Entry]) -> String {
    let words: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    words.join(" ")
}

fn lines(words: &[Entry]) -> Vec<Entry> {
    let lines = words.chunk_by(|a, b| a.line == b.line);
    lines.map(Entry::of).collect()
}

/// A turn that is left out would give every later one to the wrong side, and often legally. So each number
/// but the last must have two.
fn read_list(notation: &Notation, groups: &[Group]) -> Result<Vec<Entry>, ParseError> {
    let mut entries = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let own = notation.entries(&group.words);
        if let Some(fault) = own.iter().find_map(|entry| notation.fault(entry)) {
            return Err(fault);
        }
        if let Some((line, number)) = group.number {
            let begins_turn = |(at, Entry { text, .. }): &(usize, &Entry)| {
                (entries.is_empty() && *at == 0) || !notation.is_removal(text)
            };
            let turns = own.iter().enumerate().filter(begins_turn).count();
            let wanted = if index == 0 && group.starts_late {
                1
            } else {
                2
            };
            let next = groups.get(index + 1).and_then(|next| next.number);
            if turns > wanted || (turns < wanted && next.is_some()) {
                let cause =
                    format!("move {number} needs one turn for each player, but has {turns}");
                return Err(at_line(line, cause));
            }
            if let Some((line, next)) =
                next.filter(|&(_, next)| next.checked_sub(1) != Some(number))
            {
                return Err(at_line(line, format!("move {next} follows move {number}")));
            }
        }
        entries.extend(own.into_iter().map(|entry| notation.spell_out(entry)));
    }
    Ok(entries)
}

impl Notation {
    /// A position that cannot be read is left for the server to refuse.
    fn new(variant: Variant, position: Option<&str>) -> Self {
        let morris = |shape| {
            let given = position.and_then(|text| morris::Position::parse(shape, text).ok());
            let position = given.unwrap_or(morris::Position::start(shape));
            Self::Morris(morris::Position {
                removing: false,
                ..position
            })
        };
        match variant {
            Variant::Six => morris(Shape::Six),
            Variant::Nine => morris(Shape::Nine),
            Variant::Twelve => morris(Shape::Twelve),
            Variant::Lasker => morris(Shape::Lasker),
            Variant::Classic | Variant::Deck | Variant::Path => {
                let any_cards = [
                    Card::Boar,
                    Card::Cobra,
                    Card::Crab,
                    Card::Crane,
                    Card::Dragon,
                ];
                let standard =
                    onitama::Position::start(Size::STANDARD, any_cards, parlor_protocol::Seat::One);
                let given = position.and_then(|text| text.parse().ok());
                Self::Onitama(given.unwrap_or(standard).into())
            }
            Variant::Merchant | Variant::NoMerchant | Variant::Generated | Variant::Expedition => {
                Self::Tribe
            }
        }
    }

    /// Why this text is neither an action nor a whole turn.
    fn check(&self, text: &str) -> Result<(), ParseError> {
        match self {
            Self::Morris(start) if start.shape.split_turn(text).is_some() => Ok(()),
            Self::Morris(start) => start.read_action(text).map(drop),
            Self::Onitama(start) => start.read_action(text).map(drop),
            Self::Tribe => Ok(()),
        }
    }

    fn fault(&self, Entry { line, text, .. }: &Entry) -> Option<ParseError> {
        self.check(text).err().map(|cause| at_line(*line, cause))
    }

    fn morris_action(&self, text: &str) -> Option<morris::Action> {
        match self {
            Self::Morris(start) => start.read_action(text).ok(),
            Self::Onitama(_) | Self::Tribe => None,
        }
    }

    fn is_removal(&self, text: &str) -> bool {
        matches!(self.morris_action(text), Some(morris::Action::Remove(_)))
    }

    /// Whether a game's first number, or with none its first line, covers more than one turn.
    fn begins_list(&self, first: &Group) -> bool {
        let first_line = first.words.chunk_by(|a, b| a.line == b.line).next();
        let words = match first.number {
            Some(_) => &first.words[..],
            None => first_line.unwrap_or_default(),
        };
        let text = join(words);
        let is_one_turn = match self {
            Self::Tribe => return false,
            // Two points are a slide, but not while the player has men to put.
            Self::Morris(start) if start.phase() == morris::Phase::Put => {
                let is_slide = matches!(start.read_action(&text), Ok(morris::Action::Move(..)));
                self.check(&text).is_ok() && !is_slide && self.entries(words).len() == 1
            }
            Self::Morris(_) | Self::Onitama(_) => self.check(&text).is_ok(),
        };
        first.starts_late || (!is_one_turn && self.entries(words).len() > 1)
    }

    /// Each entry is the fewest words that make an action or a turn, or else one word that makes none.
    fn entries(&self, mut words: &[Entry]) -> Vec<Entry> {
        let mut entries = Vec::new();
        while !words.is_empty() {
            let is_whole = |&count: &usize| {
                let goes_on = words
                    .get(count)
                    .is_some_and(|next| continues(&words[count - 1].text, &next.text));
                !goes_on && self.check(&join(&words[..count])).is_ok()
            };
            let count = (1..=words.len().min(5))
                .find(is_whole)
                .unwrap_or_else(|| self.misread(words));
            entries.push(Entry::of(&words[..count]));
            words = &words[count..];
        }
        entries
    }

    /// How many words belong to an action that cannot be read, so that the error is about the right one.
    fn misread(&self, words: &[Entry]) -> usize {
        let leads =
            |word: &str| word.parse::<Card>().is_ok() || word.parse::<morris::Phase>().is_ok();
        match (self, words) {
            (Self::Morris(_) | Self::Onitama(_), [first, _, ..]) if leads(&first.text) => 2,
            _ => 1,
        }
    }

    /// In a list a lone point is a put, and must not pass for the removal that the turn before lacks.
    fn spell_out(&self, entry: Entry) -> Entry {
        let text = &entry.text;
        let is_bare_put =
            !text.contains(' ') && matches!(self.morris_action(text), Some(morris::Action::Put(_)));
        if is_bare_put {
            entry.rewritten(format!("put {text}"))
        } else {
            entry
        }
    }

    fn split(&self, entry: Entry) -> Vec<Entry> {
        let halves = match self {
            Self::Morris(start) => start.shape.split_turn(&entry.text),
            Self::Onitama(_) | Self::Tribe => None,
        };
        match halves {
            Some(halves) => halves.map(|half| entry.rewritten(half)).into(),
            None => vec![entry],
        }
    }
}

/// Whether two words are parts of a turn that has spaces in it: `d6 - d5 x f4`. Among coordinates, `x` is no point.
fn continues(before: &str, word: &str) -> bool {
    let is_coordinate = |word: &str| word.ends_with(|it: char| it.is_ascii_digit());
    word.starts_with('-')
        || (word == "x" && is_coordinate(before))
        || (before == "x" && is_coordinate(word))
}
