//! From an event to its line of JSON.

use parlor_protocol::{
    Event, Listing, MatchState, Name, Note, Occupant, Outcome, Ply, Seat, Variant,
    club::{Merit, Played, Profile, Ranking, Round, Standing, Tally, Tournament, TournamentInfo},
};
use serde_json::{Value, json};

use crate::record;

/// One object with the fields of both.
fn with(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

fn each<T>(items: impl IntoIterator<Item = T>, to_json: impl Fn(T) -> Value) -> Value {
    items.into_iter().map(to_json).collect()
}

fn word(value: Option<impl ToString>) -> Value {
    value.map(|value| value.to_string()).into()
}

fn occupant(who: &Occupant) -> Value {
    word(Some(who).filter(|&who| *who != Occupant::Open))
}

fn game(variant: Variant) -> Value {
    json!({"game": variant.game().as_str(), "variant": variant.as_str()})
}

fn result(outcome: Option<Outcome>) -> Value {
    outcome.map(|Outcome { winner, reason }| json!({"winner": winner.map(Seat::number), "reason": reason.as_str()})).into()
}

fn messages(notes: &[Note]) -> Value {
    each(notes, |note| note.to_string().into())
}

fn state(state: &MatchState, me: &Name) -> Value {
    let MatchState {
        info,
        roster,
        now,
        offer,
        ..
    } = state;
    let rest = json!({
        "rev": now.rev,
        "ply": now.ply,
        "position": now.view.position(),
        "board": now.view.board(),
        "turn": state.turn().map(Seat::number),
        "legal": now.view.legal_text(),
        "last": word(now.view.last()),
        "messages": messages(&now.notes),
        "seats": each(&roster.seats, occupant),
        "yours": each(state.seats_of(me), |seat| seat.number().into()),
        "connected": roster.connected,
        "spectators": roster.spectators,
        "watchers": roster.watchers,
        "claimable": roster.claimable,
        "clocks_ms": now.clocks_ms,
        "result": result(now.result),
        "next": roster.next,
        "offer": offer.as_ref().map(|offer| json!({"kind": offer.kind.as_str(), "from": offer.from})),
        "repetition": info.repetition,
        "tournament": info.tournament,
    });
    with(
        with(
            json!({"event": "state", "match": now.id}),
            game(info.variant),
        ),
        rest,
    )
}

fn listing(listing: &Listing) -> Value {
    let Listing {
        id,
        variant,
        seats,
        clock,
        ply,
        spectators,
    } = listing;
    let rest = json!({"seats": each(seats, occupant), "ply": ply, "spectators": spectators, "clock": word(*clock)});
    with(with(json!({"match": id}), game(*variant)), rest)
}

fn ply(Ply { ply, view, notes }: &Ply) -> Value {
    json!({"ply": ply, "action": word(view.last()), "position": view.position(), "board": view.board(), "messages": messages(notes)})
}

fn tally(
    Tally {
        wins,
        draws,
        losses,
    }: Tally,
) -> Value {
    json!({"wins": wins, "draws": draws, "losses": losses})
}

fn merit(merit: Merit) -> Value {
    match merit {
        Merit::Rating(rating) => with(
            json!({"rating": rating.rating, "deviation": rating.deviation}),
            tally(rating.tally),
        ),
        Merit::Run { actions, id } => json!({"actions": actions, "match": id}),
    }
}

fn ranking(ranking: Ranking) -> Value {
    match ranking {
        Ranking::Rating(game) => json!({"game": game.as_str()}),
        Ranking::Runs(variant) => game(variant),
        Ranking::Daily => with(game(Variant::Generated), json!({"daily": true})),
    }
}

fn profile(profile: &Profile) -> Value {
    let played = |Played {
                      id,
                      variant,
                      seats,
                      result: outcome,
                      plies,
                      ended,
                  }: &Played| {
        let facts = json!({"match": id, "seats": each(seats, occupant), "result": result(Some(*outcome)), "ply": plies, "ended": ended});
        with(facts, game(*variant))
    };
    json!({
        "event": "profile",
        "name": profile.name,
        "records": each(&profile.merits, |&(of, figure)| with(ranking(of), merit(figure))),
        "history": each(&profile.history, played),
        "next": word(profile.next),
        "head_to_head": each(&profile.head_to_head, |(name, score)| with(json!({"name": name}), tally(*score))),
    })
}

fn tournament_info(info: &TournamentInfo) -> Value {
    let facts = json!({
        "tournament": info.id,
        "title": info.title,
        "organiser": info.organiser,
        "format": info.format.as_str(),
        "clock": word(info.terms.clock),
        "stage": info.stage.as_str(),
        "players": info.players,
        "round": info.round,
        "rounds": info.rounds,
    });
    with(facts, game(info.terms.variant))
}

fn tournament(
    Tournament {
        info,
        standings,
        rounds,
    }: &Tournament,
) -> Value {
    let standing = |row: &Standing| {
        json!({
            "name": occupant(&row.player),
            "points": row.points,
            "buchholz": row.buchholz,
            "sonneborn_berger": row.sonneborn_berger,
            "wins": row.wins,
            "withdrawn": row.withdrawn,
        })
    };
    let round = |Round { boards, byes }: &Round| {
        let boards = each(
            boards,
            |board| json!({"match": board.id, "seats": each(&board.seats, occupant), "result": result(board.result)}),
        );
        json!({"boards": boards, "byes": each(byes, occupant)})
    };
    let tables = json!({"standings": each(standings, standing), "pairings": each(rounds, round)});
    with(
        with(json!({"event": "tournament"}), tournament_info(info)),
        tables,
    )
}

/// `known` is the event's match with the event applied.
pub fn to_json(event: &Event, known: Option<&MatchState>, me: &Name) -> Value {
    match (event, known) {
        (Event::Snapshot(whole), _) => with(
            state(whole, me),
            json!({"actions": each(&whole.actions, |action| word(Some(action)))}),
        ),
        (Event::Update(_) | Event::Roster(..), Some(known)) => state(known, me),
        (Event::Error(refusal), _) => {
            json!({"event": "error", "code": refusal.code.as_str(), "message": refusal.message})
        }
        (Event::Offer(id, offer), _) => {
            let (kind, from) = offer
                .as_ref()
                .map(|offer| (offer.kind.as_str(), &offer.from))
                .unzip();
            json!({"event": "offer", "match": id, "kind": kind, "from": from})
        }
        (Event::Chat { id, from, text }, _) => {
            json!({"event": "chat", "match": id, "from": from, "text": text})
        }
        (Event::Left(id), _) => json!({"event": "left", "match": id}),
        (Event::Lobby(lobby), _) => json!({
            "event": "matches",
            "matches": each(&lobby.matches, listing),
            "next": word(lobby.next),
            "online": lobby.online,
            "online_count": lobby.online_count,
        }),
        (Event::History(id, plies), _) => {
            json!({"event": "history", "match": id, "plies": each(plies, ply)})
        }
        (Event::Analysis(it), _) => json!({
            "event": "analysis",
            "match": it.id,
            "rev": it.rev,
            "ply": it.ply,
            "turn": it.seat.number(),
            "value": it.value.to_string(),
            "best": word(it.best),
        }),
        (Event::Solving(percent), _) => json!({"event": "solving", "percent": percent}),
        (Event::Record(game), _) => {
            json!({"event": "export", "match": game.id, "text": record::write(game)})
        }
        (Event::Challenge { id, from, terms }, _) => with(
            json!({"event": "challenge", "match": id, "from": from, "clock": word(terms.clock)}),
            game(terms.variant),
        ),
        (Event::Notice(text), _) => json!({"event": "notice", "text": text}),
        (Event::Leaderboard(board), _) => {
            let rows = each(&board.rows, |(name, figure)| {
                with(json!({"name": name}), merit(*figure))
            });
            with(
                json!({"event": "leaderboard", "rows": rows}),
                ranking(board.ranking),
            )
        }
        (Event::Profile(person), _) => profile(person),
        (Event::Tournaments(all), _) => {
            json!({"event": "tournaments", "tournaments": each(all, tournament_info)})
        }
        (Event::Tournament(one), _) => tournament(one),
        _ => json!({"event": "ok"}),
    }
}
