//! The tags of an exported game: `[Name "value"]`.

use std::{collections::HashMap, str::FromStr};

use anyhow::{Context, Result, anyhow, bail, ensure};
use parlor_protocol::text;

use crate::text_file::{ILLEGIBLE, is_legible};

struct Tag {
    line: usize,
    value: String,
}

/// By name in lower case.
#[derive(Default)]
pub struct Tags(HashMap<String, Tag>);

impl Tags {
    /// Reads a tag's value, if the file has that tag. An error names its line.
    pub fn read<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let Some(Tag { line, value }) = self.0.get(&name.to_lowercase()) else {
            return Ok(None);
        };
        let place = || format!("line {line}: tag {name}");
        ensure!(is_legible(value), "{}: {ILLEGIBLE}", place());
        parse(value).map(Some).with_context(place)
    }

    pub fn get<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
        &self,
        name: &str,
    ) -> Result<Option<T>> {
        self.read(name, |value| Ok(value.trim().parse()?))
    }

    /// Takes a tag from the front of a line, given what follows its `[`, and returns the rest of the line.
    pub fn take<'a>(&mut self, line: usize, rest: &'a str) -> Result<&'a str> {
        let malformed = || {
            if is_legible(rest) {
                anyhow!("line {line}: a tag is written [Name \"value\"]")
            } else {
                anyhow!("line {line}: {ILLEGIBLE}")
            }
        };
        let opens = rest.find(['"', '“', '”']).ok_or_else(malformed)?;
        let name = text::normalise(&rest[..opens]);
        ensure!(is_legible(&name), malformed());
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
        if let Some(first) = self.0.insert(name.clone(), Tag { line, value }) {
            bail!(
                "line {line}: the tag {} is on line {} too; a file holds one game",
                text::quote(&name),
                first.line
            );
        }
        let after = chars.as_str().trim_start();
        after.strip_prefix(']').ok_or_else(malformed)
    }
}
