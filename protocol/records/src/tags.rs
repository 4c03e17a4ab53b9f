//! The tags of a saved game: `[Name "value"]`.

use std::{collections::HashMap, fmt::Display, str::FromStr};

use parlor_protocol::{ParseError, text};

/// An error that names its line.
pub fn at_line(line: usize, cause: impl Display) -> ParseError {
    ParseError::new(format!("line {line}: {cause}"))
}

/// Refuses text with a NUL in it, which is what a reader of files puts for bytes that it cannot decode.
pub fn check_legible(text: &str) -> Result<(), ParseError> {
    if text.contains('\0') {
        return Err(ParseError::new("this is not UTF-8 text; save it as UTF-8"));
    }
    Ok(())
}

#[derive(Debug, Clone)]
pub struct Tag {
    pub line: usize,
    /// In lower case.
    pub name: String,
    value: String,
}

impl Tag {
    /// Takes a tag from the front of a line, given what follows its `[`, and returns the rest of the line.
    pub fn take(line: usize, rest: &str) -> Result<(Self, &str), ParseError> {
        let malformed = || match check_legible(rest) {
            Ok(()) => at_line(line, "a tag is written [Name \"value\"]"),
            Err(illegible) => at_line(line, illegible),
        };
        let opens = rest.find(['"', '“', '”']).ok_or_else(malformed)?;
        let name = text::normalise(&rest[..opens]);
        check_legible(&name).map_err(|_| malformed())?;
        let mut chars = rest[opens..].chars();
        let curly = chars.next() != Some('"');
        let mut value = String::new();
        loop {
            match chars.next().ok_or_else(malformed)? {
                '\\' => value.extend(chars.next()),
                '"' => break,
                '”' if curly => break,
                other => value.push(other),
            }
        }
        let after = chars.as_str().trim_start().strip_prefix(']');
        Ok((Self { line, name, value }, after.ok_or_else(malformed)?))
    }
}

/// One game's tags, by name in lower case.
#[derive(Debug, Clone, Default)]
pub struct Tags(HashMap<String, Tag>);

impl Tags {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(&name.to_lowercase())
    }

    pub fn insert(&mut self, tag: Tag) -> Result<(), ParseError> {
        let line = tag.line;
        match self.0.insert(tag.name.clone(), tag) {
            None => Ok(()),
            Some(first) => {
                let name = text::quote(&first.name);
                let cause = format!("the tag {name} is on line {} too", first.line);
                Err(at_line(line, cause))
            }
        }
    }

    /// Reads a tag's value, if the game has that tag. An error names its line.
    pub fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<Option<T>, ParseError> {
        let Some(Tag { line, value, .. }) = self.0.get(&name.to_lowercase()) else {
            return Ok(None);
        };
        let parsed = check_legible(value).and_then(|()| parse(value));
        parsed
            .map(Some)
            .map_err(|cause| at_line(*line, format!("tag {name}: {cause}")))
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, ParseError> {
        self.read(name, |value| parse(value.trim()))
    }

    /// A tag that is only shown, with U+FFFD for what could not be decoded. `None` if it is missing, or
    /// says that it is unknown.
    pub fn label(&self, name: &str) -> Option<String> {
        let value = &self.0.get(&name.to_lowercase())?.value;
        let label = text::squeeze(&text::clean(&value.replace('\0', "\u{fffd}")));
        let is_known = label.contains(|symbol| !matches!(symbol, '?' | '-' | '.'));
        is_known.then_some(label)
    }
}

pub fn parse<T: FromStr<Err: Display>>(word: &str) -> Result<T, ParseError> {
    word.parse()
        .map_err(|error: T::Err| ParseError::new(error.to_string()))
}
