//! A match as clients are sent it.

use std::time::Instant;

use parlor_protocol::{Ply, Record, Run, Update, millis};

use super::Match;

/// A history reply stops at about this many bytes of JSON, which is the larger of its forms.
const HISTORY_BYTES: usize = 512 * 1024;

impl Match {
    pub fn update(&self, now: Instant) -> Update {
        let (ply, result) = (self.table.ply(), self.result());
        Update {
            id: self.id(),
            rev: self.rev,
            ply,
            view: self.table.view_at(ply, result.is_none()),
            notes: if self.ending.is_some() {
                Vec::new()
            } else {
                self.table.notes_at(ply)
            },
            result,
            clocks_ms: self.clocks_ms(now),
            free_ms: result.map_or(millis(self.free_time(now)), |_| 0),
            rated: self.is_rated(),
            rating_changes: self.ratings.and_then(|ratings| ratings.changes),
            run: (self.seats().len() == 1).then(|| {
                let best = result.and(self.best.as_deref());
                Box::new(Run {
                    day: self.header.daily.map(|daily| daily.day as u32),
                    counts: self.ranked,
                    best: best.and_then(|it| it.own),
                    personal_best: best.and_then(|it| it.wider),
                })
            }),
        }
    }

    pub fn history(&self, from: u32, limit: u32) -> Vec<Ply> {
        let mut bytes = 0;
        let fits = |ply: &Ply| {
            bytes += 600 + 40 * ply.view.legal().len();
            bytes <= HISTORY_BYTES
        };
        self.table
            .plies(from)
            .take(limit as usize)
            .take_while(fits)
            .collect()
    }

    pub fn record(&self) -> Record {
        let scenario = self.table.game().scenario();
        Record {
            id: self.id(),
            variant: self.header.info.variant,
            created: self.header.created,
            players: self
                .seats()
                .iter()
                .map(|seat| seat.to_string().into())
                .collect(),
            start: scenario
                .is_none()
                .then(|| self.table.game_at(0).position().into()),
            scenario,
            repetition: self.header.info.repetition,
            clock: self.header.info.clock,
            actions: self.table.actions().collect(),
            result: self.result(),
        }
    }
}
