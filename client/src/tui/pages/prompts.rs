//! Dialogs that ask for a line of text.

use parlor_protocol::{
    Clock, Command, Id, Invitation, MatchRequest, Name, ParseError, PeopleRequest, Play, Refusal,
    Request, Text,
};

use super::{effect::Effect, intent::Intent, route::Route};
use crate::tui::widgets::{Answer, Dialog, Field};

pub fn name() -> Dialog<Intent> {
    let field = Field::parsed(|text| text.parse().map(|name| Effect::Rename(name).into()));
    Dialog::new("Your name", ["What should others call you?"]).field("OK", field)
}

/// Where everyone logs in as `student`, the login name will not do.
pub fn first_name(login: &Name) -> Dialog<Intent> {
    let lines = [
        "What should others call you?".to_owned(),
        format!("Type a name, or press Enter to be {login}."),
    ];
    let login = login.clone();
    let read = move |text: &str| match text {
        "" => Ok(login.clone()),
        _ => text.parse(),
    };
    let field = Field::parsed(move |text| read(text).map(|name| Effect::Rename(name).into()));
    Dialog::new("Your name", lines).field("OK", field)
}

pub fn password() -> Dialog<Intent> {
    let question = "This server needs a password. It is asked for once.";
    let field = Field::text(|text| Effect::Password(text.into()).into());
    Dialog::new("Password", [question]).field("OK", field.hidden())
}

pub fn address(connect: impl Fn(Invitation) -> Intent + 'static) -> Dialog<Intent> {
    let question = "Paste a link, or type the address on the host's screen, such as 192.168.1.20.";
    let field = Field::parsed(move |text| text.parse().map(&connect));
    Dialog::new("Join a server", [question]).field("OK", field)
}

pub fn path() -> Dialog<Intent> {
    // A file that is dropped on a terminal comes in quotes.
    let field = Field::text(|text| Effect::OpenFile(text.trim_matches(['"', '\'']).into()).into());
    let question = "Type the file's path, or drop the file here.";
    Dialog::new("Open a saved game", [question]).field("Open", field.optional())
}

pub fn clock(choose: impl Fn(Clock) -> Intent + 'static) -> Dialog<Intent> {
    let question = "Minutes for each side, plus seconds for each turn, such as 10+5. Or days for each turn, from 1d to 14d.";
    let field = Field::parsed(move |text| text.parse().map(&choose));
    Dialog::new("Clock", [question]).field("OK", field.optional())
}

/// For a game with odds.
pub fn their_clock(choose: impl Fn(Clock) -> Intent + 'static) -> Dialog<Intent> {
    let question = "Minutes for the other side, plus seconds for each turn, such as 10+5.";
    let field = Field::parsed(move |text| match text.parse()? {
        clock @ Clock::Minutes { .. } => Ok(choose(clock)),
        Clock::Days(_) | Clock::Odds { .. } => {
            Err(ParseError::expected("one clock in minutes", text))
        }
    });
    Dialog::new("Their clock", [question]).field("OK", field.optional())
}

pub fn title(choose: impl Fn(Text) -> Intent + 'static) -> Dialog<Intent> {
    let field = Field::text(move |title| choose(title.into()));
    Dialog::new("Title", ["What is this tournament called?"]).field("OK", field)
}

pub fn season(choose: impl Fn(Option<Text>) -> Intent + 'static) -> Dialog<Intent> {
    let none = Answer::Given(choose(None));
    let field = Field::text(move |name| choose(Some(name.into())));
    let question = "Tournaments that name the same season share a table of points.";
    let dialog = Dialog::new("Season", [question]).field("OK", field);
    dialog.button("No season", "", none)
}

pub fn opponent() -> Dialog<Intent> {
    // Their profile shows at once whether the name is the right one, and has the button.
    let field = Field::parsed(|text| text.parse().map(|name| Route::profile(&name).into()));
    Dialog::new("Challenge", ["Type their name. They need not be online."]).field("OK", field)
}

pub fn match_id() -> Dialog<Intent> {
    let field = Field::parsed(|text| {
        text.parse()
            .map(|id| Route::Find { id, watching: true }.into())
    });
    Dialog::new("Find a match", ["Type the id of a match or a tournament."]).field("OK", field)
}

pub fn chat(id: Id) -> Dialog<Intent> {
    let say = move |text: &str| Intent::send(Request::Match(id, MatchRequest::Chat(text.into())));
    let mut dialog = Dialog::new("Chat", None::<&str>).field("Send", Field::text(say).optional());
    for phrase in ["Good luck!", "Well played", "Good game"] {
        dialog = dialog.button(phrase, "", Answer::Given(say(phrase)));
    }
    dialog.at_foot()
}

pub fn typed_move(id: Id, rev: u32) -> Dialog<Intent> {
    let send = move |text: &str| {
        let (play, rev) = (Play::text(text), Some(rev));
        Intent::command(id, Command::Move { play, rev })
    };
    let hint = "As players write it, such as d6-d5xf4 or Rooster c1d2.";
    let dialog = Dialog::new("Your move", [hint]).field("Play", Field::text(send));
    dialog.at_foot()
}

/// Stands in for a line that may not be typed. No letter closes it, so the text that follows cannot reach the board.
pub fn refused(title: &str, why: &Refusal) -> Dialog<Intent> {
    let dialog = Dialog::new(title, [format!("Sorry, {why}.")]);
    dialog.button("OK", "", Answer::Cancelled).at_foot()
}

pub fn code() -> Dialog<Intent> {
    let question = "On a device that has your name, choose My devices and then Add a device, or ask the host. Type the code that it shows.";
    let field = Field::text(|code| Effect::AddDevice(code.into()).into());
    Dialog::new("Add this device", [question]).field("OK", field.optional())
}

/// A host may make a code for anyone.
pub fn code_owner() -> Dialog<Intent> {
    let field = Field::parsed(|text| {
        let name = (!text.is_empty()).then(|| text.parse::<Name>()).transpose();
        name.map(|name| Intent::send(PeopleRequest::Code(name)))
    });
    Dialog::new(
        "Add a device",
        ["To whose name? Type nothing for your own."],
    )
    .field("OK", field)
}
