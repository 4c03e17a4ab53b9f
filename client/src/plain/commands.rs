//! Everything that can be typed in a game and in the lobby. A new command is a row of [`COMMANDS`].

use parlor_protocol::{
    Command, Game, LobbyRequest, MatchRequest,
    Moderation::{
        Announce, Ban, Dismiss, End, Grant, Kick, Lock, Mute, Recover, Release, Revoke, Unban,
        Unlock, Unmute,
    },
    Occupant, OfferKind, ParseError, PeopleRequest, Request, Role, Seat, TournamentCommand,
    TournamentRequest,
    permission::Ability,
    study::Source,
};

use super::{
    arguments::{self, optional, split},
    console::HelpRow,
    orders::{GameOrder, LobbyOrder, Purpose},
    readers::{
        Reader, arbitrate, checked, enter, games, invite, mode, moderate, rename, report, say,
        send, top, tournament,
    },
    study::{StudyOrder, read_lesson, read_pick, read_source},
};

/// When a piped line may be carried out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Timing {
    /// Even while a seat is open.
    Always,
    /// While the other person thinks too.
    InPlay,
    OnTurn,
}

#[derive(Clone, Copy)]
enum Place {
    Game(Reader<GameOrder>),
    Lobby(Reader<LobbyOrder>),
}

pub struct Entry {
    /// The name, and then the arguments if it takes any.
    usage: &'static str,
    alias: Option<&'static str>,
    help: &'static str,
    place: Place,
    /// The help lists it only for someone who may do this.
    ability: Option<Ability>,
    /// The help lists it only for those whose role passes this.
    is_for: fn(Role) -> bool,
    /// The help lists it only in games with this many seats.
    seats: Option<usize>,
    pub timing: Timing,
    /// After a result, a piped line with this command is still meant for that match.
    pub follows_result: bool,
}

use GameOrder as G;
use LobbyOrder as L;
use Timing::{Always, InPlay};

/// In the order of the help.
#[rustfmt::skip]
static COMMANDS: &[Entry] = &[
    game("moves", "the legal actions", |_| Ok(G::Moves)),
    game("board", "the position again", |_| Ok(G::Board)).when(InPlay),
    game("history", "the actions so far", |_| Ok(G::History)).when(InPlay),
    game("rules", "how the game is played", |_| Ok(G::Rules)).when(Always),
    game("undo", "take back a turn", |_| Ok(G::Undo))
        .needs(Ability::Propose(OfferKind::Undo)).when(InPlay).or_after_result(),
    game("reset", "go back to the start", |_| Ok(G::Reset))
        .needs(Ability::Propose(OfferKind::Reset)).when(InPlay).or_after_result(),
    game("resign", "give up", |_| Ok(G::Send(Command::Resign)))
        .needs(Ability::Resign),
    game("abort", "call the match off", |_| Ok(G::Send(Command::Abort)))
        .needs(Ability::Abort).when(Always),
    game("draw", "offer a draw", |_| Ok(G::Send(Command::Propose(OfferKind::Draw))))
        .needs(Ability::Propose(OfferKind::Draw)).when(InPlay),
    game("moretime", "give the opponent 15 seconds", |_| Ok(G::Send(Command::Propose(OfferKind::MoreTime))))
        .needs(Ability::Propose(OfferKind::MoreTime)).when(InPlay),
    game("rematch", "offer a rematch", |_| Ok(G::Send(Command::Propose(OfferKind::Rematch))))
        .needs(Ability::Propose(OfferKind::Rematch)).or_after_result(),
    game("harder", "after a win against the computer, play the next level", |_| Ok(G::Harder))
        .with_seats(2).needs(Ability::Propose(OfferKind::Rematch)).or_after_result(),
    game("today", "after a run of Save the Tribe, play today's map", |_| Ok(G::Today))
        .with_seats(1).needs(Ability::Propose(OfferKind::Rematch)).or_after_result(),
    game("accept", "agree to the offer", |_| Ok(G::Accept))
        .needs(Ability::Decline).when(InPlay).or_after_result(),
    game("decline", "turn the offer down", |_| Ok(G::Send(Command::Decline)))
        .needs(Ability::Decline).when(InPlay).or_after_result(),
    game("claim", "take the win from an opponent who stays away", |_| Ok(G::Send(Command::Claim)))
        .needs(Ability::Claim).when(InPlay),
    game("hint", "ask the coach", |_| Ok(G::Hint))
        .needs(Ability::Analyse),
    game("explore", "the value of every action", |_| Ok(G::Explore))
        .with_seats(2).needs(Ability::Analyse),
    game("review", "each mistake so far, and the better action", |_| Ok(G::Review))
        .with_seats(2).needs(Ability::Analyse).or_after_result(),
    game("mode M [LEVEL]", "hvh, hvr or rvr: human or computer on each side", mode)
        .needs(Ability::Seat(Seat::One)).when(Always),
    game("say TEXT", "chat", say)
        .needs(Ability::Chat).when(Always).or_after_result(),
    game("block NAME", "hide someone's chat, and refuse their challenges", |name| Ok(G::Ask(PeopleRequest::Block(name.parse()?))))
        .when(Always).or_after_result(),
    game("report [TEXT]", "show this match and its chat to the moderators", |text| Ok(G::Report(checked("a report", text)?.into())))
        .when(Always).or_after_result(),
    game("next", "go to the next game that waits for you", |_| Ok(G::Next))
        .needs(Ability::Resign).when(Always),
    game("help", "this list", |_| Ok(G::Help)).or("?").when(Always),
    game("quit", "leave; the game is kept", |_| Ok(G::Quit)).or("exit").when(Always),

    lobby("new GAME [OPTIONS]",
        "morris, onitama or tribe; the options are a variant, a size, a clock such as 5+3 or 3d (days for each turn), a computer level, \
         odds such as 5+3/1+0, cards=… or pool=…, me, private, commentary, casual or daily",
        |rest| send(Request::create(arguments::setup(rest)?))),
    lobby("quick GAME [OPTIONS]", "play the next person who wants the same; with a clock such as 5+3 it is rated, unless you add casual; \
         quick alone cancels",
        |rest| Ok(L::Seek(optional(rest, arguments::terms)?))),
    lobby("challenge NAME: GAME ...", "ask one person",
        |rest| send(Request::create(arguments::challenge(rest)?))),
    lobby("decline ID", "turn down a challenge", |id| Ok(L::Decline(id.parse()?))),
    lobby("invite [internet | via HOST]", "links for friends; a host can open the router, or a bore tunnel", invite),
    lobby("join ID", "play", |id| Ok(L::Visit(id.parse()?, Purpose::Play))),
    lobby("next", "play the next game that waits for you", |_| Ok(L::Next)),
    lobby("watch ID", "spectate a match, or follow a tournament", |id| Ok(L::Visit(id.parse()?, Purpose::Watch))),
    lobby("tv", "follow the most watched match", |_| Ok(L::Tv)),
    lobby("list", "the lobby again", |_| Ok(L::List)),
    lobby("top GAME [VARIANT]", "a leaderboard; also top daily", top),
    lobby("profile [NAME]", "ratings, head-to-head and history",
        |name| send(PeopleRequest::Profile { name: optional(name, str::parse)?, before: None })),
    lobby("older", "that history, further back", |_| Ok(L::Older)),
    lobby("replay ID", "a match, position by position", |id| Ok(L::Replay(id.parse()?))),
    lobby("export ID", "a match as text to save", |id| send(Request::Match(id.parse()?, MatchRequest::Export))),
    lobby("explore WHAT", "the value of every action; WHAT is a match's id, a game, a position or a list of moves",
        |rest| Ok(L::Study(StudyOrder::Explore(read_source(rest)?)))),
    lobby("analyse WHAT", "an analysis board", |rest| Ok(L::Study(StudyOrder::Analyse(read_source(rest)?)))).or("analyze"),
    lobby("review WHAT", "each mistake, and the better action",
        |rest| Ok(L::Study(StudyOrder::Review(read_source(rest)?)))),
    lobby("studies", "your saved studies", |_| Ok(L::Study(StudyOrder::List))),
    lobby("study ID", "open one on the analysis board",
        |id| Ok(L::Study(StudyOrder::Analyse(Source::Study(id.parse()?))))),
    lobby("lesson GAME [VARIANT]", "learn a game in two minutes", |words| read_lesson(words).map(L::Study)),
    lobby("puzzle GAME [KIND]", "puzzles; the kind is daily, or missed for those from your games",
        |rest| Ok(L::Study(StudyOrder::Puzzle(read_pick(rest)?)))),
    lobby("tournaments", "the list of tournaments and seasons", |_| send(TournamentRequest::List)),
    lobby("show ID", "a tournament's standings and boards, live",
        |rest| tournament(rest, TournamentCommand::Follow)),
    lobby("open FORMAT GAME [OPTIONS]",
        "open a swiss or a round_robin; the options are a variant, a size, a clock (5+3 by default) or untimed, casual, commentary, rounds=N, players=N, games=N, \
         and after a colon a title", |rest| send(TournamentRequest::Open(arguments::plan(rest)?))),
    lobby("enter ID [LEVEL]", "enter a tournament, or enter a computer in yours", enter),
    lobby("withdraw ID", "leave a tournament", |rest| tournament(rest, TournamentCommand::Withdraw)),
    lobby("start ID", "start your tournament", |rest| tournament(rest, TournamentCommand::Start)),
    lobby("cancel ID", "call your tournament off", |rest| tournament(rest, TournamentCommand::Cancel)),
    lobby("code [NAME]", "a one-time code that adds a device to your name; the host may name anyone",
        |name| send(PeopleRequest::Code(optional(name, str::parse)?))),
    lobby("devices", "those that can use your name", |_| send(PeopleRequest::Devices)),
    lobby("forget DEVICE", "shut one of them out", |id| send(PeopleRequest::RemoveDevice(id.parse()?)))
        .or("device_remove"),
    lobby("pause ID", "hold your tournament's next round back", |rest| arbitrate(rest, |_| Ok(TournamentCommand::Pause))),
    lobby("resume ID", "let it begin", |rest| arbitrate(rest, |_| Ok(TournamentCommand::Resume))),
    lobby("result ID MATCH RESULT", "rule a game of your tournament 1-0, 0-1 or a draw",
        |rest| arbitrate(rest, arguments::ruling)),
    lobby("remove ID NAME", "put a player out of your tournament; they lose a game that they are playing",
        |rest| arbitrate(rest, |name| Ok(TournamentCommand::Remove(Occupant::named(name)?)))),
    lobby("readmit ID NAME", "let them back in",
        |rest| arbitrate(rest, |name| Ok(TournamentCommand::Readmit(Occupant::named(name)?)))),
    lobby("title ID [TEXT]", "rename your tournament",
        |rest| arbitrate(rest, |title| Ok(TournamentCommand::Title(Some(title.into()))))),
    lobby("assign ID [SEASON]", "make your tournament part of a season, which begins with its first",
        |rest| arbitrate(rest, |season| Ok(TournamentCommand::Season(Some(season.into()))))),
    lobby("again ID", "open a tournament with the settings and the season of one of yours that is over",
        |id| send(TournamentRequest::Again(id.parse()?))),
    lobby("season NAME", "a season's table", |name| send(TournamentRequest::Season(name.into()))),
    lobby("table SEASON", "the same as CSV", |name| send(TournamentRequest::SeasonTable(name.into()))),
    lobby("crosstable ID", "a tournament's results as CSV", |id| send(TournamentRequest::Crosstable(id.parse()?))),
    lobby("games ID [ROUND]", "a tournament's games as text to save", games),
    lobby("results", "the latest results", |_| send(LobbyRequest::Results)),
    lobby("name NAME", "go on under another name", |name| Ok(L::Rename(name.parse()?))),
    lobby("block NAME", "hide someone's chat, and refuse their challenges", |name| send(PeopleRequest::Block(name.parse()?))),
    lobby("unblock NAME", "undo that", |name| send(PeopleRequest::Unblock(name.parse()?))),
    lobby("report ID [TEXT]", "show a match and its chat to the moderators", report),
    lobby("download", "all that this server holds about you, as lines of JSON", |_| Ok(L::Download)),
    lobby("erase NAME", "remove yourself from this server for good; the host may name anyone", |name| Ok(L::Erase(name.parse()?))),
    moderator("moderation", "who is online and from where, the sanctions, and the reports", |_| send(PeopleRequest::Overview))
        .or("sanctions"),
    moderator("transcript ID", "a match's reports, and all its chat", |id| send(PeopleRequest::Transcript(id.parse()?))),
    moderator("dismiss ID", "close its reports", |id| moderate(Dismiss(id.parse()?))),
    moderator("announce TEXT", "show a line to everyone online", |text| moderate(Announce(checked("an announcement", text)?.into()))),
    moderator("rename NAME: NEW", "give someone another name", rename),
    moderator("lock", "refuse new names", |_| moderate(Lock)),
    moderator("unlock", "take them again", |_| moderate(Unlock)),
    moderator("mute WHO", "stop a name or an address from writing what others read", |who| moderate(Mute(who.into()))),
    moderator("unmute WHO", "lift a mute", |who| moderate(Unmute(who.into()))),
    moderator("kick WHO", "disconnect a name, an address, one guest or all guests", |who| moderate(Kick(who.into()))),
    moderator("ban WHO", "the same, and keep it out", |who| moderate(Ban(who.into()))),
    moderator("unban WHO", "lift a ban", |who| moderate(Unban(who.into()))),
    owner("grant NAME", "make someone a moderator", |name| moderate(Grant(name.parse()?))),
    owner("revoke NAME", "make them a player again", |name| moderate(Revoke(name.parse()?))),
    owner("recover NAME", "shut a name's devices out, and make the code that alone gets in",
        |name| moderate(Recover(name.parse()?))),
    owner("release NAME", "hand a name, with its record, to the next one who uses it",
        |name| moderate(Release(name.parse()?))),
    moderator("end ID", "end a match without a winner, or call a tournament off", |id| moderate(End(id.parse()?))),
    lobby("help", "this list", |_| Ok(L::Help)).or("?"),
    lobby("quit", "leave this server", |_| Ok(L::Quit)).or("exit"),
];

const fn game(usage: &'static str, help: &'static str, read: Reader<GameOrder>) -> Entry {
    Entry::new(usage, help, Place::Game(read))
}

const fn lobby(usage: &'static str, help: &'static str, read: Reader<LobbyOrder>) -> Entry {
    Entry::new(usage, help, Place::Lobby(read))
}

const fn moderator(usage: &'static str, help: &'static str, read: Reader<LobbyOrder>) -> Entry {
    Entry {
        is_for: Role::moderates,
        ..lobby(usage, help, read)
    }
}

const fn owner(usage: &'static str, help: &'static str, read: Reader<LobbyOrder>) -> Entry {
    Entry {
        is_for: |role| role == Role::Owner,
        ..lobby(usage, help, read)
    }
}

impl Entry {
    const fn new(usage: &'static str, help: &'static str, place: Place) -> Self {
        Self {
            usage,
            alias: None,
            help,
            place,
            ability: None,
            is_for: |_| true,
            seats: None,
            timing: Timing::OnTurn,
            follows_result: false,
        }
    }

    const fn or(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }

    const fn needs(mut self, ability: Ability) -> Self {
        self.ability = Some(ability);
        self
    }

    const fn with_seats(mut self, seats: usize) -> Self {
        self.seats = Some(seats);
        self
    }

    const fn when(mut self, timing: Timing) -> Self {
        self.timing = timing;
        self
    }

    const fn or_after_result(mut self) -> Self {
        self.follows_result = true;
        self
    }

    fn is_called(&self, word: &str) -> bool {
        self.usage.split(' ').next() == Some(word) || self.alias == Some(word)
    }

    fn is_for_game(&self) -> bool {
        matches!(self.place, Place::Game(_))
    }
}

/// The command of a line that is typed in a game. With none, the line is an action.
pub fn game_entry(line: &str) -> Option<&'static Entry> {
    let (word, rest) = split(line);
    let mut entries = COMMANDS.iter().filter(|entry| entry.is_for_game());
    let entry = entries.find(|entry| entry.is_called(&word))?;
    let takes_arguments = entry.usage.contains(' ');
    (takes_arguments || rest.is_empty()).then_some(entry)
}

/// `None` for a line that is no command of a game.
pub fn game_order(line: &str) -> Option<Result<GameOrder, ParseError>> {
    match game_entry(line)?.place {
        Place::Game(read) => Some(read(split(line).1)),
        Place::Lobby(_) => None,
    }
}

/// `None` for a line that is no command of the lobby.
pub fn lobby_order(line: &str) -> Option<Result<LobbyOrder, ParseError>> {
    let (word, rest) = split(line);
    COMMANDS.iter().find_map(|entry| match entry.place {
        Place::Lobby(read) if entry.is_called(&word) => Some(read(rest)),
        Place::Lobby(_) | Place::Game(_) => None,
    })
}

/// The commands of a game that are of use to someone who `may` do this.
pub fn game_help(game: Game, may: impl Fn(Ability) -> bool) -> Vec<HelpRow> {
    let entries = COMMANDS.iter().filter(|entry| entry.is_for_game());
    let usable = entries
        .filter(|entry| entry.seats.is_none_or(|seats| seats == game.seats()))
        .filter(|entry| entry.ability.is_none_or(&may));
    usable.map(HelpRow::of).collect()
}

pub fn lobby_help(role: Role) -> Vec<HelpRow> {
    let entries = COMMANDS.iter().filter(|entry| !entry.is_for_game());
    let usable = entries.filter(|entry| (entry.is_for)(role));
    usable.map(HelpRow::of).collect()
}

impl HelpRow {
    fn of(&Entry { usage, help, .. }: &Entry) -> Self {
        Self { usage, help }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_of_one_place_share_a_name() {
        for entry in COMMANDS {
            for name in entry.usage.split(' ').take(1).chain(entry.alias) {
                let namesakes = COMMANDS.iter().filter(|other| {
                    other.is_for_game() == entry.is_for_game() && other.is_called(name)
                });
                assert_eq!(namesakes.count(), 1, "{name}");
            }
        }
    }

    #[test]
    fn a_word_means_what_it_does_in_its_place() {
        let decline = G::Send(Command::Decline);
        assert_eq!(game_order("DECLINE"), Some(Ok(decline)));
        let id = "k7qm".parse().unwrap();
        assert_eq!(lobby_order("Decline  K7QM"), Some(Ok(L::Decline(id))));
        assert_eq!(
            game_order("say  Hi  you"),
            Some(Ok(G::Say("Hi  you".into())))
        );
        assert_eq!(game_order("exit"), Some(Ok(G::Quit)));
        for action in ["tv", "draw a1 b2", "b e"] {
            assert_eq!(game_order(action), None);
        }
        assert_eq!(lobby_order("resign"), None);
    }

    #[test]
    fn the_help_leaves_out_what_is_for_another_game() {
        let listed = |game| {
            let rows = game_help(game, |_| true);
            ["hint", "explore", "review", "harder", "today"]
                .map(|name| rows.iter().any(|row| row.usage == name))
        };
        assert_eq!(listed(Game::Tribe), [true, false, false, false, true]);
        assert_eq!(listed(Game::Onitama), [true, true, true, true, false]);
    }

    #[test]
    fn the_help_leaves_out_what_would_be_refused() {
        let rows = game_help(Game::Morris, |ability| ability == Ability::Chat);
        let usages: Vec<_> = rows.iter().map(|row| row.usage).collect();
        let expected = [
            "moves",
            "board",
            "history",
            "rules",
            "say TEXT",
            "block NAME",
            "report [TEXT]",
            "help",
            "quit",
        ];
        assert_eq!(usages, expected);
    }
}
