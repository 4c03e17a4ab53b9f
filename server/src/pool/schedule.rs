//! Whose job runs next. There are no threads or clocks here, so every choice can be tested.
//!
//! The pool has more threads than cores. The extra ones are for people who have nothing running, so
//! that the system shares the cores between people and a quick job never waits for a long one.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use parlor_protocol::Name;
use rustc_hash::FxHashMap;

/// Recent use counts half as much after this long.
const HALF_LIFE: Duration = Duration::from_secs(5);
/// Someone whose recent use is below this is a light user.
const LIGHT: Duration = Duration::from_millis(100);
/// Someone with no jobs is forgotten once their recent use is below this.
const FORGOTTEN: Duration = Duration::from_millis(1);
/// Threads beyond one a core for people's first jobs, and as many again for those of light users.
const EXTRA_THREADS: usize = 4;

/// Whom a job is for. `None` is the server itself, which has one share as any person has.
pub type Owner = Option<Name>;

struct Account<J> {
    /// Each with its number in the order of arrival.
    waiting: VecDeque<(u64, J)>,
    running: usize,
    /// The recent use as it stood at `charged`.
    used: Duration,
    charged: Instant,
}

impl<J> Account<J> {
    fn recent_use(&self, now: Instant) -> Duration {
        let half_lives = now.duration_since(self.charged).div_duration_f64(HALF_LIFE);
        self.used.mul_f64(0.5f64.powf(half_lives))
    }
}

/// A job that may start. [`Schedule::finish`] must follow.
pub struct Started<J> {
    pub owner: Owner,
    pub job: J,
    /// What to divide its time by, so that the queue keeps moving.
    pub crowding: u32,
}

pub struct Schedule<J> {
    cores: usize,
    accounts: FxHashMap<Owner, Account<J>>,
    running: usize,
    arrivals: u64,
}

impl<J> Schedule<J> {
    pub fn new(cores: usize) -> Self {
        Self {
            cores,
            accounts: FxHashMap::default(),
            running: 0,
            arrivals: 0,
        }
    }

    pub fn running(&self) -> usize {
        self.running
    }

    pub fn push(&mut self, owner: Owner, job: J, now: Instant) {
        self.arrivals += 1;
        let account = self.accounts.entry(owner).or_insert_with(|| Account {
            waiting: VecDeque::new(),
            running: 0,
            used: Duration::ZERO,
            charged: now,
        });
        account.waiting.push_back((self.arrivals, job));
    }

    /// Drops the waiting jobs that are no longer wanted, and the accounts that have nothing to tell.
    pub fn retain(&mut self, now: Instant, is_wanted: impl Fn(&J) -> bool) {
        self.accounts.retain(|_, account| {
            account.waiting.retain(|(_, job)| is_wanted(job));
            account.running > 0
                || !account.waiting.is_empty()
                || account.recent_use(now) >= FORGOTTEN
        });
    }

    fn has_room_for(&self, account: &Account<J>, now: Instant) -> bool {
        let limit = if account.running > 0 {
            self.cores
        } else if account.recent_use(now) >= LIGHT {
            self.cores + EXTRA_THREADS
        } else {
            self.cores + 2 * EXTRA_THREADS
        };
        self.running < limit
    }

    /// The oldest job of whoever has the fewest running, and then the least recent use.
    pub fn start(&mut self, now: Instant) -> Option<Started<J>> {
        let candidates = self.accounts.iter().filter_map(|(owner, account)| {
            let (arrival, _) = account.waiting.front()?;
            let rank = (account.running, account.recent_use(now), *arrival);
            self.has_room_for(account, now).then_some((rank, owner))
        });
        let owner = candidates.min_by_key(|&(rank, _)| rank)?.1.clone();

        // However many jobs someone else has waiting, they cost this one no more than one would.
        let others = self.accounts.iter().filter(|(other, _)| **other != owner);
        let others_waiting = others
            .filter(|(_, account)| !account.waiting.is_empty())
            .count();
        let account = self.accounts.get_mut(&owner)?;
        let (_, job) = account.waiting.pop_front()?;
        account.running += 1;
        self.running += 1;
        let crowding = 1 + (account.waiting.len() + others_waiting) / self.cores;
        Some(Started {
            owner,
            job,
            crowding: crowding as u32,
        })
    }

    pub fn finish(&mut self, owner: &Owner, took: Duration, now: Instant) {
        self.running -= 1;
        if let Some(account) = self.accounts.get_mut(owner) {
            account.running -= 1;
            account.used = account.recent_use(now) + took;
            account.charged = now;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn person(name: &str) -> Owner {
        Some(name.parse().unwrap())
    }

    fn start_all(schedule: &mut Schedule<u32>, now: Instant) -> Vec<Started<u32>> {
        std::iter::from_fn(|| schedule.start(now)).collect()
    }

    #[test]
    fn a_hundred_jobs_of_one_person_neither_delay_nor_shorten_anothers() {
        let (mut schedule, now) = (Schedule::new(2), Instant::now());
        (0..100).for_each(|job| schedule.push(person("ada"), job, now));
        let hers = start_all(&mut schedule, now);
        assert_eq!(
            hers.iter()
                .map(|it| (it.job, it.crowding))
                .collect::<Vec<_>>(),
            [(0, 50), (1, 50)]
        );

        schedule.push(person("bob"), 100, now);
        let his = start_all(&mut schedule, now);
        assert_eq!(
            his.iter()
                .map(|it| (it.job, it.crowding))
                .collect::<Vec<_>>(),
            [(100, 1)]
        );
    }

    #[test]
    fn a_light_user_passes_a_crowd_of_heavy_ones() {
        let (mut schedule, now) = (Schedule::new(2), Instant::now());
        let crowd: Vec<Owner> = (0..50).map(|n| person(&format!("heavy{n}"))).collect();
        for owner in &crowd {
            schedule.push(owner.clone(), 0, now);
            schedule.start(now).unwrap();
            schedule.finish(owner, SECOND, now);
        }
        crowd
            .iter()
            .for_each(|owner| schedule.push(owner.clone(), 0, now));
        assert_eq!(start_all(&mut schedule, now).len(), 2 + EXTRA_THREADS);

        schedule.push(person("bob"), 1, now);
        assert_eq!(schedule.start(now).unwrap().owner, person("bob"));
    }

    #[test]
    fn newcomers_cannot_pass_the_limit_on_threads() {
        let (mut schedule, now) = (Schedule::new(2), Instant::now());
        (0..100).for_each(|n| schedule.push(person(&format!("new{n}")), n, now));
        let jobs: Vec<u32> = start_all(&mut schedule, now)
            .iter()
            .map(|it| it.job)
            .collect();
        assert_eq!(jobs, (0..10).collect::<Vec<_>>());
    }

    #[test]
    fn a_freed_core_goes_to_whoever_has_used_less() {
        let (mut schedule, now) = (Schedule::new(1), Instant::now());
        for job in 0..2 {
            schedule.push(person("ada"), job, now);
            schedule.push(person("bob"), job, now);
        }
        assert_eq!(start_all(&mut schedule, now).len(), 2);
        schedule.finish(&person("ada"), 2 * SECOND, now);
        schedule.finish(&person("bob"), SECOND, now);
        assert_eq!(schedule.start(now).unwrap().owner, person("bob"));
    }

    #[test]
    fn unwanted_jobs_and_people_long_gone_take_no_memory() {
        let (mut schedule, now) = (Schedule::new(1), Instant::now());
        schedule.push(person("ada"), 0, now);
        schedule.push(person("ada"), 1, now);
        schedule.start(now).unwrap();
        schedule.finish(&person("ada"), SECOND, now);
        schedule.retain(now, |_| false);
        assert!(schedule.start(now).is_none());
        assert_eq!(schedule.accounts.len(), 1);
        schedule.retain(now + 60 * SECOND, |_| false);
        assert!(schedule.accounts.is_empty());
    }
}
