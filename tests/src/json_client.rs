use std::{collections::VecDeque, fmt::Display};

use serde_json::Value;

/// Commands and events in JSON, through a pipe or a WebSocket.
pub trait JsonClient {
    /// `None` once the other side has closed.
    fn read(&mut self) -> Option<Value>;

    fn send(&mut self, command: impl Display);

    /// Pushes that came while a reply was awaited.
    fn pushes(&mut self) -> &mut VecDeque<Value>;

    fn reply(&mut self) -> Value {
        loop {
            match self.read() {
                Some(event) if event["reply"] == true => return event,
                Some(event) => self.pushes().push_back(event),
                None => panic!("the events ended after {:?}", self.pushes().back()),
            }
        }
    }

    /// The reply to a command that must succeed.
    fn ask(&mut self, command: Value) -> Value {
        self.send(&command);
        let reply = self.reply();
        assert_ne!(reply["event"], "error", "{command}: {reply}");
        reply
    }

    /// The code of a command that must fail.
    fn refused(&mut self, command: Value) -> String {
        self.send(&command);
        let reply = self.reply();
        assert_eq!(reply["event"], "error", "{command}: {reply}");
        reply["code"].as_str().unwrap().to_owned()
    }

    /// The first push that is wanted. Those before it are dropped.
    fn push(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let event = self.pushes().pop_front().or_else(|| self.read());
            let event = event.expect("the events ended before the push");
            if wanted(&event) {
                return event;
            }
        }
    }
}
