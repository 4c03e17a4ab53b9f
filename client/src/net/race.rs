//! Tries several addresses, staggered, as RFC 8305 has it.

use std::{pin::pin, time::Duration};

use futures_util::{Stream, StreamExt, stream::FuturesUnordered};
use tokio::time::{Instant, sleep_until};

/// The head start of each attempt, unless it fails sooner.
pub const STAGGER: Duration = Duration::from_millis(250);

/// The first attempt to succeed, or else the error of each.
pub async fn race<T, E>(
    attempts: impl Stream<Item = impl Future<Output = Result<T, E>>>,
) -> Result<T, Vec<E>> {
    let mut attempts = pin!(attempts);
    let (mut running, mut errors) = (FuturesUnordered::new(), Vec::new());
    let (mut has_more, mut next_start) = (true, Instant::now());
    while has_more || !running.is_empty() {
        let next = async {
            sleep_until(next_start).await;
            attempts.next().await
        };
        tokio::select! {
            attempt = next, if has_more => {
                has_more = attempt.is_some();
                running.extend(attempt);
                next_start = Instant::now() + STAGGER;
            }
            Some(outcome) = running.next() => match outcome {
                Ok(won) => return Ok(won),
                Err(error) => {
                    errors.push(error);
                    next_start = Instant::now();
                }
            },
        }
    }
    Err(errors)
}

#[cfg(test)]
mod tests {
    use futures_util::stream;
    use tokio::time::sleep;

    use super::*;

    /// Each attempt takes some milliseconds. Returns the outcome, and the milliseconds that it took.
    async fn timed(attempts: &[(u64, Result<char, char>)]) -> (Result<char, Vec<char>>, u128) {
        let attempt = |&(ms, outcome)| async move {
            sleep(Duration::from_millis(ms)).await;
            outcome
        };
        let start = Instant::now();
        let outcome = race(stream::iter(attempts.iter().map(attempt))).await;
        (outcome, start.elapsed().as_millis())
    }

    #[tokio::test(start_paused = true)]
    async fn a_dead_address_costs_one_head_start_and_a_refusing_one_nothing() {
        let (dead, refusing) = ((60_000, Err('d')), (5, Err('r')));
        assert_eq!(timed(&[dead, (10, Ok('a'))]).await, (Ok('a'), 260));
        assert_eq!(timed(&[refusing, (10, Ok('a'))]).await, (Ok('a'), 15));
        assert_eq!(timed(&[(300, Ok('a')), dead]).await, (Ok('a'), 300));
        assert_eq!(timed(&[dead, refusing]).await.0, Err(vec!['r', 'd']));
    }
}
