use std::{collections::VecDeque, fmt::Display};

use serde_json::{Value, json};

use crate::{JsonClient, Running};

/// A `parlor pipe` that has been told all that it is told on arriving.
pub struct Pipe {
    pub process: Running,
    /// Pushes that came while a reply was awaited.
    pub pushes: VecDeque<Value>,
}

impl Pipe {
    pub fn over(mut process: Running) -> Self {
        process.until("\"welcome\"");
        let pushes = VecDeque::new();
        let mut pipe = Self { process, pushes };
        while let Some(event) = pipe.read().filter(|event| event["event"] != "ready") {
            pipe.pushes.push_back(event);
        }
        pipe
    }

    pub fn on(&mut self, id: &Value, cmd: &str) -> Value {
        self.ask(json!({"cmd": cmd, "match": id}))
    }

    pub fn play(&mut self, id: &Value, action: impl Into<Value>) -> Value {
        self.ask(json!({"cmd": "move", "match": id, "move": action.into()}))
    }

    /// Creates a match with these fields, and returns its id.
    pub fn create(&mut self, mut fields: Value) -> Value {
        fields["cmd"] = "create".into();
        self.ask(fields)["match"].clone()
    }

    /// All that has been pushed up to now, as a round trip proves.
    pub fn drain(&mut self) -> Vec<Value> {
        self.ask(json!({"cmd": "quick_cancel"}));
        self.pushes.drain(..).collect()
    }
}

impl JsonClient for Pipe {
    fn read(&mut self) -> Option<Value> {
        let line = self.process.line()?;
        Some(serde_json::from_str(&line).unwrap())
    }

    fn send(&mut self, command: impl Display) {
        self.process.write(format!("{command}\n"));
    }

    fn pushes(&mut self) -> &mut VecDeque<Value> {
        &mut self.pushes
    }
}
