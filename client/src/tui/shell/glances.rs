//! The games that wait for the user on other servers. Those are asked only while the home screen is in view.

use std::{future::pending, time::Duration};

use futures_util::{StreamExt, stream::LocalBoxStream};
use tokio::time::{Instant, sleep_until};

use crate::{
    launch::Launch,
    net::{NetError, Remote},
    turns::{self, Turns},
};

const ASK_EVERY: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Glances {
    answers: Option<LocalBoxStream<'static, (Remote, Result<Turns, NetError>)>>,
    /// When they are next asked, if they are wanted.
    due: Option<Instant>,
    found: Vec<Turns>,
}

impl Glances {
    /// Asks if that is due. Says whether it has stopped, and so what was found is out of date.
    pub fn keep_up(&mut self, is_wanted: bool, launch: &Launch) -> bool {
        if !is_wanted {
            return std::mem::take(self).due.is_some();
        }
        if self.due.is_none_or(|due| due <= Instant::now()) {
            let used = turns::used_servers(&launch.home.read().unwrap_or_default());
            self.answers = (!used.is_empty()).then(|| turns::ask(launch, used).boxed_local());
            self.due = Some(Instant::now() + ASK_EVERY);
        }
        false
    }

    /// All that is known, after the next answer or when it is time to ask again. It can be cancelled.
    pub async fn changed(&mut self) -> Vec<Turns> {
        let (Some(answers), Some(due)) = (&mut self.answers, self.due) else {
            return pending().await;
        };
        match answers.next().await {
            Some((remote, answer)) => {
                self.found.retain(|it| it.remote.address != remote.address);
                // One that does not answer is only left out: most that have gone were a friend's for an evening.
                if let Ok(turns) = answer {
                    self.found.retain(|it| it.server != turns.server);
                    self.found.push(turns);
                    self.found.sort_by_key(|it| it.server.0);
                }
            }
            None => sleep_until(due).await,
        }
        self.found.clone()
    }
}
