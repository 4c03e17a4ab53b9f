//! What is measured. Each scenario is one run, and adds its figures to the report.

use std::{
    fs::File,
    io::Write,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::Result;
use clap::ValueEnum;
use parlor_protocol::{Clock, Game, LobbyRequest, MAX_PLIES, Variant, club::Terms};

use crate::{
    bystander,
    load::{Load, Measured, block_on, gather},
    race::race,
    report::Report,
    script::Scripts,
    subject::{Kind, Subject},
    table::Table,
};

const TURN: Duration = Duration::from_millis(250);
/// A virtual machine or a container may have a quota of processor time for each 100 ms. The generator's core,
/// the server's and the host's work for the disk together go over it, and the whole machine is then frozen
/// until the next 100 ms begin. A turn this short, with the pause after it, stays within the quota.
const SHORT_TURN: Duration = Duration::from_millis(75);

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Scenario {
    /// CPU per move, with 200 matches flat out
    Cpu,
    /// The same with 5,000
    Many,
    /// One match with 1,000 spectators
    Spectators,
    /// Latency at 10,000 moves a second
    Latency,
    /// Memory for 10,000 idle connections
    Idle,
    /// Over WebSocket: 200 matches, 1,000 spectators and 10,000 idle connections
    Web,
    /// Bytes per move in each game, and early against late in a 5,000-ply match
    Moves,
    /// 5,000 matches with and without 1,000 people in the lobby
    Lobby,
    /// One match's latency with and without 50 games of `best` against itself
    Thinkers,
    /// A bystander's worst move, alone and beside each way of keeping the server busy
    Bystander,
    /// CPU per move against the parlor-server and the bench in the folder PARLOR_EARLIER; run only when named
    Earlier,
    /// Start-up with a million finished matches
    Archive,
    /// Start-up with 100,000 games over days that wait for a move
    Days,
    /// Ten minutes of connecting, playing and leaving; run only when named
    Soak,
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub time: Duration,
    /// Divides every count.
    pub shrink: u32,
}

fn add(report: &mut Report, label: &str, measured: Measured, at_rate: bool) {
    if at_rate {
        for (name, micros) in ["p50", "p99", "p99.9"].into_iter().zip(measured.latency_us) {
            report.add(format!("{label}: {name}"), "µs", micros);
        }
        report.add(
            format!("{label}: p99 of the median turn"),
            "µs",
            measured.usual_p99_us,
        );
    } else {
        report.add(
            format!("{label}: moves a second"),
            "",
            measured.moves_per_second,
        );
        report.add(
            format!("{label}: resident memory"),
            "MiB",
            measured.memory_mib,
        );
    }
    report.add(format!("{label}: CPU per move"), "µs", measured.cpu_us);
}

/// The p99 of appending a page and syncing it, where the durable server keeps its data.
fn disk_sync_us(count: u32) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let mut file = File::create(folder.path().join("probe"))?;
    let sync = |_| {
        let started = Instant::now();
        file.write_all(&[1; 4096])
            .and_then(|()| file.sync_all())
            .map(|()| started.elapsed())
    };
    let mut times = (0..count).map(sync).collect::<Result<Vec<_>, _>>()?;
    times.sort();
    Ok(times[times.len() * 99 / 100].as_secs_f64() * 1e6)
}

impl Scenario {
    pub fn run(self, scale: Scale, report: &mut Report) -> Result<()> {
        let count = |full: u32| full.div_ceil(scale.shrink);
        let load = Load {
            kind: Kind::Bare,
            earlier: false,
            matches: count(200),
            turn: TURN,
            rate: None,
            spectators: 0,
            followers: 0,
            thinkers: 0,
        };
        match self {
            Self::Cpu | Self::Many => {
                let matches = count(if self == Self::Cpu { 200 } else { 5000 });
                let loads = [Kind::Bare, Kind::Floor, Kind::Durable].map(|kind| Load {
                    kind,
                    matches,
                    ..load
                });
                let ([bare, floor, durable], label) = (race(loads, scale.time)?, |kind| {
                    format!("{matches} matches, {kind}")
                });
                add(report, &label("floor"), floor, false);
                for (kind, measured) in [("in memory, no TLS", bare), ("TLS and durable", durable)]
                {
                    add(report, &label(kind), measured, false);
                    report.add(
                        label(kind) + ": CPU against the floor",
                        "×",
                        measured.cpu_us / floor.cpu_us,
                    );
                }
            }
            Self::Spectators => {
                let alone = Load {
                    matches: 1,
                    rate: Some(40),
                    ..load
                };
                let watched = Load {
                    spectators: count(1000),
                    ..alone
                };
                let [quiet, bare, floor] = race(
                    [
                        alone,
                        watched,
                        Load {
                            kind: Kind::Floor,
                            ..watched
                        },
                    ],
                    scale.time,
                )?;
                let label = format!("{} spectators", watched.spectators);
                report.add(format!("{label}, floor: CPU per move"), "µs", floor.cpu_us);
                add(report, &label, bare, true);
                report.add(
                    format!("{label}: CPU against the floor"),
                    "×",
                    bare.cpu_us / floor.cpu_us,
                );
                report.add(
                    format!("{label}: the opponent's p50 against none"),
                    "×",
                    bare.latency_us[0] / quiet.latency_us[0],
                );
            }
            Self::Latency => {
                let loads = [
                    Kind::Encrypted,
                    Kind::Floor,
                    Kind::Durable,
                    Kind::FloorWithDisk,
                ]
                .map(|kind| Load {
                    kind,
                    rate: Some(count(10_000)),
                    turn: SHORT_TURN,
                    ..load
                });
                // Long enough for folds and checkpoints to come round.
                let [memory, floor, durable, synced] = race(loads, scale.time * 3)?;
                let sync = disk_sync_us(count(2000))?;
                let label = |kind| format!("{} moves a second, {kind}", count(10_000));
                let kinds = [
                    ("floor", floor),
                    ("in memory, TLS", memory),
                    ("floor with a disk", synced),
                    ("durable, TLS", durable),
                ];
                for (kind, measured) in kinds {
                    add(report, &label(kind), measured, true);
                }
                report.add("disk sync: p99".into(), "µs", sync);
                let ([_, p99, _], [_, floor, _]) = (memory.latency_us, floor.latency_us);
                report.add(
                    label("in memory, TLS") + ": p99 against the floor's",
                    "×",
                    p99 / floor,
                );
                report.add(
                    label("durable, TLS") + ": p50 against the floor with a disk",
                    "×",
                    durable.latency_us[0] / synced.latency_us[0],
                );
            }
            Self::Idle => {
                for (kind, label) in [
                    (Kind::Floor, "floor"),
                    (Kind::Bare, "no TLS"),
                    (Kind::Encrypted, "TLS"),
                ] {
                    report.add(
                        format!("idle connection, {label}: memory"),
                        "KiB",
                        block_on(idle(kind, count(10_000)))?,
                    );
                }
            }
            Self::Web => web(report, load, scale)?,
            Self::Moves => block_on(moves(report, count(5000)))?,
            Self::Lobby => {
                let load = Load {
                    matches: count(5000),
                    rate: Some(count(5000)),
                    ..load
                };
                // Not in turns, since the lobby is paced by the wall clock.
                let ([empty], [full]) = (
                    race([load], scale.time)?,
                    race(
                        [Load {
                            followers: count(1000),
                            ..load
                        }],
                        scale.time,
                    )?,
                );
                let added = (full.cpu_us - empty.cpu_us) * full.moves_per_second / 1e4;
                report.add(
                    format!(
                        "lobby of {} with {} matches: added load",
                        count(1000),
                        load.matches
                    ),
                    "% of a core",
                    added,
                );
            }
            Self::Thinkers => {
                let alone = Load {
                    kind: Kind::Durable,
                    matches: 1,
                    rate: Some(500),
                    ..load
                };
                for (label, thinkers) in [
                    ("one match alone", 0),
                    ("one match beside 50 of best", count(50)),
                ] {
                    // Not in turns, since the thinkers would think through the other's.
                    let [measured] = race([Load { thinkers, ..alone }], scale.time)?;
                    add(report, label, measured, true);
                }
            }
            Self::Bystander => bystander::measure(report, scale.time, scale.shrink)?,
            Self::Earlier => {
                for (kind, label) in [
                    (Kind::Bare, "in memory"),
                    (Kind::Durable, "durable"),
                    (Kind::Web, "over WebSocket"),
                ] {
                    let loads = [false, true].map(|earlier| Load {
                        kind,
                        earlier,
                        ..load
                    });
                    let [today, earlier] = race(loads, scale.time)?;
                    report.add(format!("{label}: CPU per move"), "µs", today.cpu_us);
                    let measure = format!("{label}: CPU per move against the earlier server's");
                    report.add(measure, "×", today.cpu_us / earlier.cpu_us);
                }
            }
            Self::Archive => archive(report, count(1_000_000))?,
            Self::Days => days(report, count(100_000))?,
            Self::Soak => block_on(soak(report, Duration::from_secs(count(600).into())))?,
        }
        Ok(())
    }
}

/// The floor is the same as for the wire, so it passes on frames that are far shorter than a JSON state.
fn web(report: &mut Report, playing: Load, scale: Scale) -> Result<()> {
    let count = |full: u32| full.div_ceil(scale.shrink);
    let watched = Load {
        matches: 1,
        rate: Some(40),
        spectators: count(1000),
        ..playing
    };
    for (load, label) in [
        (playing, format!("{} matches", playing.matches)),
        (watched, format!("{} spectators", watched.spectators)),
    ] {
        let loads = [Kind::Web, Kind::Floor].map(|kind| Load { kind, ..load });
        let [web, floor] = race(loads, scale.time)?;
        let mut add = |what, unit, figure| {
            report.add(format!("{label} over WebSocket: {what}"), unit, figure);
        };
        add("CPU per move", "µs", web.cpu_us);
        add("the floor's CPU per move", "µs", floor.cpu_us);
        add("CPU against the floor", "×", web.cpu_us / floor.cpu_us);
    }
    for (kind, label) in [(Kind::Web, "no TLS"), (Kind::WebEncrypted, "TLS")] {
        let each = block_on(idle(kind, count(10_000)))?;
        report.add(format!("idle WebSocket, {label}: memory"), "KiB", each);
    }
    Ok(())
}

async fn idle(kind: Kind, count: u32) -> Result<f64> {
    let subject = Subject::start(kind)?;
    let (before, readers) = (
        subject.memory()?,
        std::cell::RefCell::new(tokio::task::JoinSet::new()),
    );
    let connect = async |number| {
        let mut peer = subject
            .connect(&format!("idler {number}"), number / 2)
            .await?;
        Ok(readers
            .borrow_mut()
            .spawn_local(async move { peer.idle().await }))
    };
    gather(count, connect).await?;
    anyhow::ensure!(
        readers.borrow_mut().try_join_next().is_none(),
        "an idle connection was dropped"
    );
    Ok((subject.memory()? - before) / f64::from(count))
}

async fn moves(report: &mut Report, count: u32) -> Result<()> {
    let subject = Subject::start(Kind::Bare)?;
    let stretch = async |game: &mut Table, moves: u32| {
        let (cpu, mut bytes) = (subject.cpu()?, 0);
        for _ in 0..moves {
            bytes += game.step().await?.bytes;
        }
        Ok::<_, anyhow::Error>([
            (subject.cpu()? - cpu).as_secs_f64(),
            bytes as f64 / f64::from(moves),
        ])
    };
    for (number, game) in (0..).zip(Game::ALL) {
        let mut table = Table::open(
            &subject,
            number,
            Scripts::random(game.variants()[0])?.into(),
        )
        .await?;
        report.add(
            format!("{game}: bytes per move to each receiver"),
            "B",
            stretch(&mut table, count).await?[1],
        );
    }
    let (scripts, part) = (Rc::new(Scripts::endless()?), MAX_PLIES / 5);
    let mut late = Table::open(&subject, 9, scripts.clone()).await?;
    // The very last ply is left out, since it ends the game.
    stretch(&mut late, MAX_PLIES - part - 1).await?;
    // The other opens only now, since it would answer no ping meanwhile.
    let mut tables = [Table::open(&subject, 8, scripts).await?, late];
    let mut sums = [[0.0; 2]; 2];
    for _ in 0..20 {
        for (table, sum) in tables.iter_mut().zip(&mut sums) {
            let [cpu, bytes] = stretch(table, part / 20).await?;
            *sum = [sum[0] + cpu, sum[1] + bytes];
        }
    }
    let [early, late] = sums;
    report.add(
        "the last 1,000 of 5,000 plies against the first: CPU".into(),
        "×",
        late[0] / early[0],
    );
    report.add(
        "the last 1,000 of 5,000 plies against the first: bytes".into(),
        "×",
        late[1] / early[1],
    );
    Ok(())
}

/// One real game is played, and its rows are copied under new keys and ids.
fn archive(report: &mut Report, matches: u32) -> Result<()> {
    let subject = Subject::start(Kind::Durable)?;
    block_on(async {
        let mut game = Table::open(&subject, 0, Scripts::random(Variant::Six)?.into()).await?;
        game.step().await?;
        game.resign().await
    })?;
    let copies = "
        INSERT INTO logs SELECT i, i, zeroblob(400) FROM n;
        INSERT INTO history SELECT person, i, private, summary FROM (SELECT * FROM history WHERE match = 1), n";
    start_up(report, subject, "stored", matches, copies)
}

/// Each copy has players of its own, and a deadline a second after the last one's.
fn days(report: &mut Report, matches: u32) -> Result<()> {
    let subject = Subject::start(Kind::Durable)?;
    block_on(async {
        let seek = LobbyRequest::Seek(Some(Terms::new(Variant::Six, Some(Clock::Days(3))))).into();
        let mut first = subject.connect("first 0", 0).await?;
        first.ask(&seek).await?;
        subject.connect("second 0", 0).await?.ask(&seek).await
    })?;
    let copies = "
        INSERT INTO logs SELECT i, i, zeroblob(200) FROM n;
        INSERT INTO playing SELECT i, person || i FROM (SELECT person FROM playing WHERE match = 1), n;
        INSERT INTO turns (match, deadline) SELECT i, deadline + 1000 * i FROM (SELECT deadline FROM turns), n";
    start_up(report, subject, "waiting", matches, copies)
}

/// Starts again with the subject's one match, and then with so many. `copies` makes the other rows of each match `i`
/// in the table `n`.
fn start_up(
    report: &mut Report,
    subject: Subject,
    kind: &str,
    matches: u32,
    copies: &str,
) -> Result<()> {
    let mut owner = subject.stop();
    for stored in [1, matches] {
        rusqlite::Connection::open(owner.home.path().join("server/parlor.db"))?.execute_batch(&format!(
            "PRAGMA synchronous = OFF; BEGIN;
            CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 2 WHERE 2 <= {stored} UNION ALL SELECT i + 1 FROM n WHERE i < {stored}) SELECT i FROM n;
            INSERT INTO matches SELECT i, printf('m%07d', i), header, live FROM n, (SELECT * FROM matches WHERE key = 1);
            {copies};
            COMMIT"
        ))?;
        let started = Instant::now();
        let subject = Subject::start_in(owner, Kind::Durable)?;
        block_on(subject.connect("first 0", 0))?;
        report.add(
            format!("{stored} {kind}: start-up and first login"),
            "ms",
            started.elapsed().as_secs_f64() * 1e3,
        );
        report.add(
            format!("{stored} {kind}: resident memory"),
            "MiB",
            subject.memory()? / 1024.0,
        );
        owner = subject.stop();
    }
    Ok(())
}

/// Pairs of new people connect, play and leave; one in ten leaves its game unfinished.
async fn soak(report: &mut Report, time: Duration) -> Result<()> {
    let (subject, started, mut visits) = (Subject::start(Kind::Durable)?, Instant::now(), 0);
    let scripts = Rc::new(Scripts::random(Variant::Six)?);
    for tenth in 1..=10 {
        while started.elapsed() < time * tenth / 10 {
            let visit = async |number: u32| {
                let mut game = Table::open(&subject, visits + number, scripts.clone()).await?;
                for _ in 0..100 {
                    game.step().await?;
                }
                if number > 0 {
                    game.resign().await
                } else {
                    Ok(())
                }
            };
            gather(10, visit).await?;
            visits += 10;
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        report.add(
            format!("soak, after {tenth} tenths: resident memory"),
            "MiB",
            subject.memory()? / 1024.0,
        );
    }
    report.add("soak: pairs that came and went".into(), "", visits.into());
    Ok(())
}
