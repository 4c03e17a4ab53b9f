use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::Running;

/// A `parlor pipe` that has been welcomed.
pub struct Pipe {
    pub process: Running,
    /// Pushes that came while a reply was awaited.
    pub pushes: VecDeque<Value>,
}

impl Pipe {
    pub fn over(mut process: Running) -> Self {
        process.until("\"welcome\"");
        Self {
            process,
            pushes: VecDeque::new(),
        }
    }

    /// `None` at the end of the output.
    pub fn read(&mut self) -> Option<Value> {
        self.process
            .line()
            .map(|line| serde_json::from_str(&line).unwrap())
    }

    pub fn send(&mut self, command: &Value) {
        self.process.write(format!("{command}\n"));
    }

    pub fn reply(&mut self) -> Value {
        loop {
            match self.read() {
                Some(event) if event["reply"] == true => return event,
                Some(event) => self.pushes.push_back(event),
                None => panic!("the pipe ended after {:?}", self.pushes.back()),
            }
        }
    }

    /// The reply to a command that must succeed.
    pub fn ask(&mut self, command: Value) -> Value {
        self.send(&command);
        let reply = self.reply();
        assert_ne!(reply["event"], "error", "{command}: {reply}");
        reply
    }

    /// The code of a command that must fail.
    pub fn refused(&mut self, command: Value) -> String {
        self.send(&command);
        let reply = self.reply();
        reply["code"]
            .as_str()
            .unwrap_or_else(|| panic!("{command} was answered with {reply}"))
            .to_owned()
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

    /// The first push that is wanted. Those before it are dropped.
    pub fn push(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let event = self
                .pushes
                .pop_front()
                .or_else(|| self.read())
                .expect("the pipe ended before the push");
            if wanted(&event) {
                return event;
            }
        }
    }

    /// All that has been pushed up to now, as a round trip proves.
    pub fn drain(&mut self) -> Vec<Value> {
        self.ask(json!({"cmd": "quick_cancel"}));
        self.pushes.drain(..).collect()
    }
}
