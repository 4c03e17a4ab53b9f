//! The browser's `api.d.ts`, written from the structs that commands are read into and events are written from.

use std::collections::BTreeMap;

use parlor_protocol::{
    Action, Clock, Game, Level, Name, Note, Occupant, OfferKind, Reason, Value, Who, morris,
    onitama, study, tournament,
};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{
    command::SUBJECTS,
    event::Event,
    state::{Personal, Progress, Setting},
    word::Word,
};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../server/page/api.d.ts");
const REMEDY: &str = "PARLOR_WRITE_TYPES=1 cargo test --workspace --lib typescript";

/// Types that are made of others.
const ALIASES: &str = r#"
  type Event = (State | OtherEvent) & { reply?: true; id?: unknown; ignored?: string[] };
  type Events = { [E in Event as E["event"]]: E };
  type Morris = Extract<View, { game: "morris" }>;
  type Onitama = Extract<View, { game: "onitama" }>;
  type Tribe = Extract<View, { game: "tribe" }>;
"#;

/// What may be a [`Word`].
pub trait Worded {
    /// Every word, or none if it may be any string.
    fn words() -> Vec<&'static str> {
        Vec::new()
    }
}

impl<T: Worded> Worded for &T {}

macro_rules! worded {
    (any: $($any:ty),+; one_of: $($listed:ty),+) => {
        $(impl Worded for $any {})+
        $(impl Worded for $listed {
            fn words() -> Vec<&'static str> {
                Self::ALL.map(Self::as_str).into()
            }
        })+
    };
}

worded! {
    any: u64, Action, Clock, Level, Name, Note, Occupant, Value, Who, morris::Action, onitama::Action, onitama::Square;
    one_of: Game, parlor_protocol::Lapse, OfferKind, Reason, morris::Phase, study::Mark, study::Severity, study::Status, tournament::Format, tournament::Stage
}

impl<T: Worded> TS for Word<T> {
    type WithoutGenerics = String;
    type OptionInnerType = Self;

    fn name(_: &Config) -> String {
        let quoted = T::words().into_iter().map(|word| format!("{word:?}"));
        let union = quoted.reduce(|all, word| format!("{all} | {word}"));
        union.unwrap_or_else(|| "string".into())
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }
}

/// The named types that have been needed so far.
pub struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    /// The type itself. Those that it names are declared.
    pub fn inline<T: TS + ?Sized + 'static>(&mut self) -> String {
        T::visit_dependencies(self);
        T::inline(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        if T::output_path().is_some() {
            let (name, written) = (T::ident(&self.config), self.inline::<T>());
            let earlier = self.by_name.insert(name.clone(), written.clone());
            let is_unique = earlier.is_none_or(|it| it == written);
            assert!(is_unique, "two types are called {name}");
        }
    }
}

fn file() -> String {
    let mut declarations = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    declarations.visit::<Event>();
    let state = [
        declarations.inline::<Setting>(),
        declarations.inline::<Progress>(),
        declarations.inline::<Personal>(),
    ];
    let commands = SUBJECTS.iter().copied().flatten().map(|entry| {
        let mut parts = (entry.types)(&mut declarations);
        parts.insert(0, format!("{{ cmd: {:?}, }}", entry.name));
        parts.join(" & ").replace(" } & { ", " ")
    });
    let commands = commands.collect::<Vec<_>>().join(" | ");
    let mut all = declarations.by_name;
    all.extend([
        ("State".into(), state.join(" & ")),
        ("Command".into(), commands),
    ]);

    let mut text = format!(
        "// What the page sends to /api, and reads from it. docs/json.md describes each field.\n\
         // Written by {REMEDY}\n\ndeclare namespace Api {{{ALIASES}"
    );
    for (name, written) in all {
        // A line for each object of a union, and for each comment.
        let written = written
            .replace('\n', "\n    ")
            .replace(" | { ", "\n    | { ");
        text += &format!("\n  type {name} = {written};\n");
    }
    text.replace(" \n", "\n") + "}\n"
}

#[test]
fn the_page_has_todays_types() {
    let file = file();
    if std::env::var_os("PARLOR_WRITE_TYPES").is_some() {
        return std::fs::write(PATH, file).unwrap();
    }
    let stored = std::fs::read_to_string(PATH).unwrap();
    assert!(stored.lines().eq(file.lines()), "run {REMEDY}");
}
