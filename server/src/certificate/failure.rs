//! Why there is no certificate, in plain words, and how long to wait before asking again.

use std::time::Duration;

use instant_acme::{Error, Problem};
use parlor_protocol::text;

use crate::https;

const MINUTE: Duration = Duration::from_secs(60);
const LONGEST_DETAIL: usize = 300;

pub struct Failure {
    pub why: String,
    /// Whether it counts against the authority's limits, as a broken connection does not.
    is_refusal: bool,
}

impl Failure {
    /// `port_advice` says how to make port 443 lead here.
    pub fn new(error: &anyhow::Error, host: &str, port_advice: &str) -> Self {
        let (why, is_refusal) = match error.downcast_ref() {
            Some(Error::Api(problem)) => (refusal(problem, host, port_advice), true),
            Some(Error::Other(cause)) => (
                format!(
                    "the authority cannot be reached ({})",
                    https::cause(&**cause)
                ),
                false,
            ),
            Some(Error::Json(_)) => (
                "the authority is down, or --acme-directory names none".into(),
                false,
            ),
            Some(Error::Timeout(_)) => ("the authority takes too long".into(), true),
            Some(_) | None => (format!("{error:#}"), true),
        };
        Self { why, is_refusal }
    }

    /// Let's Encrypt allows five failed checks an hour.
    pub fn pause(&self, failures_before: u32) -> Duration {
        let (first, longest) = if self.is_refusal {
            (5 * MINUTE, 360 * MINUTE)
        } else {
            (MINUTE / 6, 10 * MINUTE)
        };
        longest.min(first * (1 << failures_before.min(10)))
    }
}

fn refusal(problem: &Problem, host: &str, port_advice: &str) -> String {
    let detail = text::clean(problem.detail.as_deref().unwrap_or("it gives no reason"));
    let detail: String = detail.chars().take(LONGEST_DETAIL).collect();
    match problem
        .r#type
        .as_deref()
        .and_then(|it| it.rsplit(':').next())
    {
        Some("connection") => {
            format!("the authority cannot connect to its port 443 ({detail}); {port_advice}")
        }
        Some("tls" | "unauthorized" | "incorrectResponse") => {
            format!(
                "something else answers the authority on its port 443 ({detail}); {port_advice}"
            )
        }
        Some("dns") => format!(
            "the authority cannot look it up ({detail}); point {host} at this server's public address"
        ),
        Some("rateLimited") => format!("the authority has been asked too often ({detail})"),
        Some(_) | None => format!("the authority refuses ({detail})"),
    }
}

pub fn in_words(pause: Duration) -> String {
    match pause.as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} minutes", seconds / 60),
        seconds @ ..864_000 => format!("{} hours", seconds / 3600),
        seconds => format!("{} days", seconds / 86_400),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_stay_under_five_an_hour_and_a_broken_connection_is_tried_again_soon() {
        let failure = |error: Error| Failure::new(&error.into(), "club.example", "open it");
        let problem =
            r#"{"type": "urn:ietf:params:acme:error:connection", "detail": "Timeout\u001b"}"#;
        let refused = failure(Error::Api(serde_json::from_str(problem).unwrap()));
        assert!(refused.why.ends_with("; open it") && !refused.why.contains('\u{1b}'));
        assert!((0..4).map(|count| refused.pause(count)).sum::<Duration>() > 60 * MINUTE);
        assert_eq!(in_words(refused.pause(u32::MAX)), "6 hours");
        assert_eq!(
            in_words(failure(Error::Other("reset".into())).pause(0)),
            "10 s"
        );
    }
}
