//! Sorts a file's text into games, and each game's into tags, move numbers and words. Comments and
//! variations are dropped.

use std::mem;

use parlor_protocol::{MAX_PLIES, ParseError, text};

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

/// One game's text.
#[derive(Debug, Default)]
pub struct Section {
    /// The line on which it starts.
    pub line: usize,
    pub tags: Tags,
    /// Each with its line.
    pub tokens: Vec<(usize, Token)>,
    /// The score after the last move, such as `1-0`.
    pub score: Option<String>,
}

pub fn sections(file: &str) -> Result<Vec<Section>, ParseError> {
    let mut scanner = Scanner::default();
    let file = file.replace("\r\n", "\n");
    for (line, text) in (1..).zip(file.split(['\n', '\r'])) {
        scanner.scan(line, text)?;
    }
    if let Some(line) = scanner.open_comment {
        return Err(at_line(line, "this comment is never closed with }"));
    }
    if let Some(&line) = scanner.open_variations.first() {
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
    /// The line of a `{` that has not been closed yet.
    open_comment: Option<usize>,
    /// The line of each `(` that has not been closed yet.
    open_variations: Vec<usize>,
}

impl Scanner {
    fn scan(&mut self, line: usize, mut rest: &str) -> Result<(), ParseError> {
        let mut words = String::new();
        while let Some(next) = rest.chars().next() {
            rest = &rest[next.len_utf8()..];
            match next {
                '}' if self.open_comment.is_some() => self.open_comment = None,
                _ if self.open_comment.is_some() => {}
                '{' => {
                    self.open_comment = Some(line);
                    words.push(' ');
                }
                ';' | '%' => break,
                '#' if self.open_variations.is_empty() => break,
                '/' if rest.starts_with('/') => break,
                '(' => {
                    self.open_variations.push(line);
                    words.push(' ');
                }
                ')' if self.open_variations.pop().is_some() => {}
                _ if !self.open_variations.is_empty() => {}
                '[' => {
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
        self.add_words(line, &words)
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
            let token = match (number, bare) {
                (Some(number), _) => Token::Number(number),
                (None, "\0") => Token::Dots,
                (None, "" | ".") => continue,
                (None, glyph) if glyph.starts_with('$') => continue,
                (None, "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½" | "0-0") => {
                    self.section.score = Some(bare.into());
                    continue;
                }
                (None, _) => Token::Word(bare.into()),
            };
            self.add_token(line, token)?;
        }
        Ok(())
    }

    fn add_token(&mut self, line: usize, token: Token) -> Result<(), ParseError> {
        if let Token::Number(number) = token {
            // Lists with no tags follow each other by starting from 1 again.
            if number == 1 && self.last_number > 1 && self.section.tags.is_empty() {
                self.next_section(self.late_tags.first().map_or(line, |tag| tag.line))?;
            }
            self.last_number = number;
        }
        self.keep_late_tags()?;
        self.section.tokens.push((line, token));
        if self.section.tokens.len() > MOST_TOKENS {
            return Err(too_long(line));
        }
        Ok(())
    }
}

pub fn too_long(line: usize) -> ParseError {
    at_line(line, format!("a game has at most {MAX_PLIES} actions"))
}
