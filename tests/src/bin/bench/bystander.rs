//! A bystander's worst move, alone and beside each way of keeping the server busy.

use std::{rc::Rc, sync::mpsc, thread, time::Duration};

use anyhow::{Result, anyhow};
use parlor_protocol::{Command, Event, Level, MatchEvent, Request, Setup, Variant, Who};
use parlor_tests::bot;
use tokio::time::{Instant, sleep};

use crate::{
    client::Client,
    flood, kernel,
    load::block_on,
    nuisance::{NUISANCES, connect, first_move},
    report::Report,
    script::Scripts,
    subject::{Kind, Subject},
    table::Table,
};

const BETWEEN_MOVES: Duration = Duration::from_millis(5);
const MEASURES: [&str; 3] = ["move", "WebSocket move", "wait for easy"];

pub fn measure(report: &mut Report, time: Duration, shrink: u32) -> Result<()> {
    let mut alone = None;
    let mut add = |label: &str, worst: [Duration; 3]| {
        let alone = *alone.get_or_insert(worst);
        for (place, what) in MEASURES.into_iter().enumerate() {
            let [worst, alone] = [worst, alone].map(|it| it[place].as_secs_f64() * 1e3);
            let measure = format!("a bystander's worst {what}, {label}");
            report.add(measure.clone(), "ms", worst);
            report.add(measure + ": more than alone", "ms", worst - alone);
        }
    };
    for (nuisance, label) in NUISANCES {
        let cause = |subject: &Subject| block_on(nuisance.cause(subject, time, shrink));
        add(label, beside(Kind::Durable, cause)?);
    }
    for command in flood::commands() {
        let label = format!(
            "beside guests' {}",
            command["cmd"].as_str().unwrap_or_default()
        );
        let cause = |subject: &Subject| block_on(flood::flood(subject, command, time, shrink));
        add(&label, beside(Kind::Paced, cause)?);
    }
    Ok(())
}

fn beside(kind: Kind, cause: impl FnOnce(&Subject) -> Result<()> + Send) -> Result<[Duration; 3]> {
    let subject = &Subject::start(kind)?;
    thread::scope(|scope| {
        let (seated, are_seated) = mpsc::channel();
        let busy = scope.spawn(move || {
            // It shares the bystanders' core, where it would really be on another machine.
            kernel::give_way()?;
            // If they fail to sit down, theirs is the error to report.
            are_seated.recv().map_or(Ok(()), |()| cause(subject))
        });
        let worst = block_on(worst_moves(subject, seated, || busy.is_finished()));
        busy.join()
            .map_err(|_| anyhow!("the nuisance panicked"))??;
        worst
    })
}

/// The longest that a move took to reach a person, by each way in, and that `easy` took to answer one.
async fn worst_moves(
    subject: &Subject,
    seated: mpsc::Sender<()>,
    is_over: impl Fn() -> bool,
) -> Result<[Duration; 3]> {
    let scripts = Rc::new(Scripts::random(Variant::Six)?);
    let browser = async |name| {
        subject
            .browse(Some(name))
            .await
            .map(|it| Client::Web(it.into()))
    };
    let browsers = [browser("first 1").await?, browser("second 1").await?];
    let mut tables = [
        Table::open(subject, 0, scripts.clone()).await?,
        Table::between(browsers, subject, 1, scripts).await?,
    ];
    let mut solo = connect(subject, "solo").await?;
    let setup = Setup {
        pace_ms: Some(0),
        ..Setup::new(Variant::Six).seated([Who::Me, Who::Computer(Level::Easy)])
    };
    seated.send(())?;
    let mut worst = [Duration::ZERO; 3];
    while !is_over() {
        for (table, worst) in tables.iter_mut().zip(&mut worst) {
            let sent = Instant::now();
            *worst = (table.step().await?.received - sent).max(*worst);
        }

        let id = bot::snapshot(solo.ask(&Request::create(setup.clone())).await?).id();
        let sent = Instant::now();
        solo.ask(&Request::command(id, first_move())).await?;
        while !matches!(solo.event().await?.1, Event::Match(MatchEvent::Update(_))) {}
        worst[2] = worst[2].max(sent.elapsed());
        solo.ask(&Request::command(id, Command::Abort)).await?;
        sleep(BETWEEN_MOVES).await;
    }
    Ok(worst)
}
