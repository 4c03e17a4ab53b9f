//! Sorts a file's text into games, and each game's into tags, move numbers and words, with its variations,
//! comments and marks beside them.

use std::mem;

use parlor_protocol::{
    MAX_PLIES, ParseError,
    study::{Annotation, Mark},
    text,
};

use super::tags::{Tag, Tags, at_line, check_legible};

/// The most games in a file.
const MOST_GAMES: usize = 5000;
/// No action has more than five words and a number.
const MOST_TOKENS: usize = 6 * MAX_PLIES as usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    /// `12.` or `12)`.
    Number(u32),
    /// `...`, which stands for the first player's turn.
    Dots,
    /// In lower case.
    Word(String),
}

/// Where something stands among a game's words.
#[derive(Debug, Clone, Copy)]
pub struct Anchor {
    /// 0 in the game itself, or else the number of a variation, from 1.
    pub variation: usize,
    /// How many of its tokens come before.
    pub tokens: usize,
}

/// What stands between a pair of brackets, less any further pairs.
#[derive(Debug)]
pub struct Brackets {
    pub anchor: Anchor,
    /// Each with its line.
    pub tokens: Vec<(usize, Token)>,
}

/// One game's text.
#[derive(Debug, Default)]
pub struct Section {
    /// The line on which it starts.
    pub line: usize,
    pub tags: Tags,
    /// Each with its line.
    pub tokens: Vec<(usize, Token)>,
    /// In the order in which they open.
    pub variations: Vec<Brackets>,
    pub annotations: Vec<(Anchor, Annotation)>,
    /// The score after the last move, such as `1-0`.
    pub score: Option<String>,
}

pub fn sections(file: &str) -> Result<Vec<Section>, ParseError> {
    let mut scanner = Scanner::default();
    let file = file.replace("\r\n", "\n");
    for (line, text) in (1..).zip(file.split(['\n', '\r'])) {
        scanner.scan(line, text)?;
    }
    if let Some((line, _)) = scanner.open_comment {
        return Err(at_line(line, "this comment is never closed with }"));
    }
    if let Some(&(line, _)) = scanner.open_variations.first() {
        return Err(at_line(line, "this variation is never closed with )"));
    }
    scanner.keep_late_tags()?;
    scanner.done.push(scanner.section);
    Ok(scanner.done)
}

#[derive(Default)]
struct Scanner {
    done: Vec<Section>,
    section: Section,
    first_tag: Option<String>,
    /// Tags after the section's moves. They begin the next game if one of them is a repeat.
    late_tags: Vec<Tag>,
    last_number: u32,
    /// The line of a `{` that has not been closed yet, and what has followed it.
    open_comment: Option<(usize, String)>,
    /// The line of each `(` that has not been closed yet, and its variation's number.
    open_variations: Vec<(usize, usize)>,
}

impl Scanner {
    fn scan(&mut self, line: usize, mut rest: &str) -> Result<(), ParseError> {
        let mut words = String::new();
        while let Some(next) = rest.chars().next() {
            rest = &rest[next.len_utf8()..];
            if let Some((_, comment)) = self.open_comment.as_mut().filter(|_| next != '}') {
                comment.push(next);
                continue;
            }
            let is_aside = !self.open_variations.is_empty();
            if matches!(next, '{' | ';' | '(') || (next == ')' && is_aside) {
                self.add_words(line, &mem::take(&mut words))?;
            }
            match next {
                '}' if self.open_comment.is_some() => {
                    let (_, comment) = self.open_comment.take().unwrap_or_default();
                    self.add_comment(&comment);
                }
                '{' => self.open_comment = Some((line, String::new())),
                ';' => self.add_comment(mem::take(&mut rest)),
                '%' => break,
                '#' if !is_aside => break,
                '/' if rest.starts_with('/') => break,
                '(' => self.open_variation(line)?,
                ')' if is_aside => drop(self.open_variations.pop()),
                '\0' if is_aside => words.push(char::REPLACEMENT_CHARACTER),
                '[' if !is_aside => {
                    self.add_words(line, &mem::take(&mut words))?;
                    let tag;
                    (tag, rest) = Tag::take(line, rest)?;
                    self.add_tag(tag)?;
                }
                // The end-of-file mark of old Windows tools.
                '\u{1a}' => {}
                '…' => words.push_str("..."),
                '‐' | '‑' | '–' | '—' | '−' => words.push('-'),
                other => words.push(other),
            }
        }
        if let Some((_, comment)) = &mut self.open_comment {
            comment.push(' ');
        }
        self.add_words(line, &words)
    }

    /// The number of the variation that is being read, or else 0, and its tokens.
    fn current(&mut self) -> (usize, &mut Vec<(usize, Token)>) {
        match self.open_variations.last() {
            Some(&(_, number)) => (number, &mut self.section.variations[number - 1].tokens),
            None => (0, &mut self.section.tokens),
        }
    }

    fn anchor(&mut self) -> Anchor {
        let (variation, tokens) = self.current();
        let tokens = tokens.len();
        Anchor { variation, tokens }
    }

    fn open_variation(&mut self, line: usize) -> Result<(), ParseError> {
        let (anchor, tokens) = (self.anchor(), Vec::new());
        self.section.variations.push(Brackets { anchor, tokens });
        let number = self.section.variations.len();
        self.open_variations.push((line, number));
        if number > MAX_PLIES as usize {
            return Err(at_line(
                line,
                format!("a game has at most {MAX_PLIES} variations"),
            ));
        }
        Ok(())
    }

    fn annotate(&mut self, annotation: Annotation) {
        if !annotation.is_empty() {
            let anchor = self.anchor();
            self.section.annotations.push((anchor, annotation));
        }
    }

    fn add_comment(&mut self, comment: &str) {
        self.annotate(Annotation::commenting(&comment.replace('\0', "\u{fffd}")));
    }

    fn add_mark(&mut self, mark: Option<Mark>) {
        self.annotate(Annotation {
            mark,
            ..Annotation::default()
        });
    }

    /// PGN's first six glyphs are the marks. Any other is kept as a comment.
    fn add_glyph(&mut self, glyph: &str) {
        match (1..)
            .zip(Mark::ALL)
            .find(|(number, _)| glyph == format!("${number}"))
        {
            Some((_, mark)) => self.add_mark(Some(mark)),
            None => self.add_comment(glyph),
        }
    }

    fn add_tag(&mut self, tag: Tag) -> Result<(), ParseError> {
        let has_moves = !self.section.tokens.is_empty() || self.section.score.is_some();
        let is_repeat = self.section.tags.has(&tag.name);
        // A game that was never played has only tags.
        let starts_game = is_repeat && (has_moves || self.first_tag.as_ref() == Some(&tag.name));
        let line = self.late_tags.first().unwrap_or(&tag).line;
        self.late_tags.push(tag);
        if starts_game {
            self.next_section(line)?;
        }
        if starts_game || !has_moves {
            self.keep_late_tags()?;
        }
        Ok(())
    }

    fn keep_late_tags(&mut self) -> Result<(), ParseError> {
        for tag in self.late_tags.drain(..) {
            self.first_tag.get_or_insert_with(|| tag.name.clone());
            self.section.tags.insert(tag)?;
        }
        Ok(())
    }

    fn next_section(&mut self, line: usize) -> Result<(), ParseError> {
        self.done.push(mem::take(&mut self.section));
        self.section.line = line;
        self.first_tag = None;
        self.last_number = 0;
        if self.done.len() >= MOST_GAMES {
            return Err(at_line(
                line,
                format!("a file has at most {MOST_GAMES} games"),
            ));
        }
        Ok(())
    }

    fn add_words(&mut self, line: usize, words: &str) -> Result<(), ParseError> {
        check_legible(words).map_err(|cause| at_line(line, cause))?;
        // A dot stays with its number, but not with the move after it.
        let words = text::normalise(words)
            .replace("...", ". \0 ")
            .replace(" .", ".");
        for word in words
            .split(' ')
            .flat_map(|word| word.split_inclusive(['.', ')']))
        {
            let number = word.strip_suffix(['.', ')']).and_then(|it| it.parse().ok());
            let bare = word.trim_end_matches(['?', '!', '+', ',']);
            match (number, bare) {
                (Some(number), _) => self.add_token(line, Token::Number(number))?,
                (None, "\0") => self.add_token(line, Token::Dots)?,
                (None, "" | ".") => {}
                (None, glyph) if glyph.starts_with('$') => self.add_glyph(glyph),
                (None, "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½" | "0-0") => {
                    if self.open_variations.is_empty() {
                        self.section.score = Some(bare.into());
                    }
                }
                (None, _) => self.add_token(line, Token::Word(bare.into()))?,
            }
            let mark = word[bare.len()..].trim_matches(['+', ',']);
            if !mark.is_empty() {
                self.add_mark(mark.parse().ok());
            }
        }
        Ok(())
    }

    fn add_token(&mut self, line: usize, token: Token) -> Result<(), ParseError> {
        if let Token::Number(number) = token
            && self.open_variations.is_empty()
        {
            // Lists with no tags follow each other by starting from 1 again.
            if number == 1 && self.last_number > 1 && self.section.tags.is_empty() {
                self.next_section(self.late_tags.first().map_or(line, |tag| tag.line))?;
            }
            self.last_number = number;
        }
        self.keep_late_tags()?;
        let (_, tokens) = self.current();
        tokens.push((line, token));
        if tokens.len() > MOST_TOKENS {
            return Err(too_long(line));
        }
        Ok(())
    }
}

pub fn too_long(line: usize) -> ParseError {
    at_line(line, format!("a game has at most {MAX_PLIES} actions"))
}
