//! A client of `/api`, and plain HTTP requests.

use std::{
    collections::VecDeque,
    fmt::Display,
    io::{Read, Write},
    net::TcpStream,
    time::Instant,
};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{
    self, ClientRequestBuilder, Error, HandshakeError, Message, WebSocket,
};

use crate::{JsonClient, PATIENCE};

pub fn connect(address: &str) -> TcpStream {
    let socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.set_nodelay(true).unwrap();
    socket
}

/// A login whose secret follows from its name.
pub fn login(name: &str) -> Value {
    let secret = parlor_protocol::Fingerprint(parlor_system::sha256(name.as_bytes()));
    json!({"cmd": "login", "name": name, "secret": secret.to_string()})
}

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Response {
    /// Sends these bytes, and reads until the server closes.
    pub fn to(mut stream: impl Read + Write, request: &str) -> Self {
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        Self::parse(&bytes)
    }

    pub fn parse(bytes: &[u8]) -> Self {
        let end = bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            body: bytes[end + 4..].to_vec(),
            head,
        }
    }

    pub fn header(&self, wanted: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        let found = headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| value)
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }
}

/// A `GET` after which the server closes.
pub fn request(host: &str, path: &str, headers: &[(&str, &str)]) -> String {
    let lines = headers
        .iter()
        .map(|(name, value)| format!("{name}: {value}\r\n"));
    let lines: String = lines.collect();
    format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{lines}\r\n")
}

pub fn get(address: &str, path: &str, headers: &[(&str, &str)]) -> Response {
    Response::to(connect(address), &request(address, path, headers))
}

pub struct Api<S = TcpStream> {
    pub socket: WebSocket<S>,
    /// Pushes that came while a reply was awaited.
    pub pushes: VecDeque<Value>,
}

impl Api {
    pub fn open(address: &str) -> Self {
        Self::open_with(address, &[]).unwrap()
    }

    /// The error is the status of a refusal.
    pub fn open_with(address: &str, headers: &[(&str, &str)]) -> Result<Self, u16> {
        Self::over(connect(address), address, headers)
    }

    pub fn named(address: &str, name: &str) -> Self {
        let mut api = Self::open(address);
        assert_eq!(api.ask(login(name))["name"], name);
        api
    }
}

impl<S: Read + Write> Api<S> {
    pub fn over(stream: S, host: &str, headers: &[(&str, &str)]) -> Result<Self, u16> {
        let mut request = ClientRequestBuilder::new(format!("ws://{host}/api").parse().unwrap());
        for &(name, value) in headers {
            request = request.with_header(name, value);
        }
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => {
                let pushes = VecDeque::new();
                Ok(Self { socket, pushes })
            }
            Err(HandshakeError::Failure(Error::Http(refusal))) => Err(refusal.status().as_u16()),
            Err(error) => panic!("no WebSocket: {error}"),
        }
    }

    /// The `error` with which the server closes.
    pub fn last_words(&mut self) -> Value {
        let error = self.push(|event| event["event"] == "error");
        assert_eq!(self.read(), None);
        error
    }
}

impl<S: Read + Write> JsonClient for Api<S> {
    fn read(&mut self) -> Option<Value> {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < PATIENCE, "nothing but pings has come");
            match self.socket.read().unwrap() {
                Message::Text(text) => return Some(serde_json::from_str(&text).unwrap()),
                Message::Close(_) => return None,
                Message::Ping(_) | Message::Pong(_) => {}
                other @ (Message::Binary(_) | Message::Frame(_)) => panic!("{other:?} is no event"),
            }
        }
    }

    fn send(&mut self, command: impl Display) {
        self.socket.send(command.to_string().into()).unwrap();
    }

    fn pushes(&mut self) -> &mut VecDeque<Value> {
        &mut self.pushes
    }
}
