//! A tournament's results and games, to take away.

use parlor_protocol::{Code, Reason, Refusal, TournamentEvent, tournament::ExportedGame, wire};
use tokio::task::yield_now;

use super::{Context, live::Live};

/// What an event has room for beside the tournament's line, in which all its players may be winners.
const MOST_BYTES: usize = wire::MAX_EVENT - 32 * 1024;

/// Every forfeit is shown as one, even if a clock ended it.
pub fn crosstable(live: &Live) -> TournamentEvent {
    let (mut view, state) = (live.view(), live.state());
    let boards = view.rounds.iter_mut().flat_map(|round| &mut round.boards);
    for (board, (game, _)) in boards.zip(state.games()) {
        if let Some(result) = board
            .played
            .as_mut()
            .filter(|_| game.forfeited && game.ruling.is_none())
        {
            result.reason = Reason::Abandoned;
        }
    }
    TournamentEvent::Crosstable(view.into())
}

/// The games of one round, counted from 1, or all.
pub async fn games(
    context: &Context,
    live: &Live,
    only: Option<u32>,
) -> Result<TournamentEvent, Refusal> {
    let (state, info) = (live.state().clone(), live.info().into());
    if let Some(round) = only.filter(|&round| !(1..=state.rounds.len() as u32).contains(&round)) {
        return Err(Code::NotFound.because(format!("round {round} has not been paired")));
    }
    let rounds = (1..).zip(&state.rounds);
    let rounds = rounds.filter(|&(number, _)| only.is_none_or(|only| only == number));
    let (mut games, mut bytes) = (Vec::new(), 0);
    for (round, pairings) in rounds.map(|(number, round)| (number, &round.pairings)) {
        for (number, game) in pairings
            .iter()
            .flat_map(|pairing| (1..).zip(&pairing.games))
        {
            let record = context.runner.room(game.id).await?.state().record();
            let exported = ExportedGame {
                round,
                game: (state.plan.games > 1).then_some(number),
                record,
                ruling: game.ruling,
            };
            bytes += wire::encode(&exported).len();
            if bytes > MOST_BYTES {
                let message = "the games come to more than 4 MiB; ask for one round at a time";
                return Err(Code::Limit.because(message));
            }
            games.push(exported);
            yield_now().await;
        }
    }
    Ok(TournamentEvent::Games { info, games })
}
