//! The server that the screen is on, and the attempt to reach another.

use std::future::pending;

use futures_util::{FutureExt, future::LocalBoxFuture};
use parlor_protocol::{Name, Request};
use tokio::sync::watch;

use crate::{
    embedded::{Reach, Way},
    home::Settings,
    launch::Launch,
    net::{Caller, Destination, Incoming, Link, NetError},
    tui::{app::App, pages::Location},
};

/// How many events may be taken in before the screen is drawn again.
const EVENTS_PER_FRAME: usize = 256;

struct Current {
    link: Link,
    target: Destination,
    /// Where it can be reached, if we host it.
    reach: Option<watch::Receiver<Reach>>,
}

pub struct Connector {
    launch: Launch,
    current: Option<Current>,
    /// The latest server that was tried, and the attempt while it lasts.
    wanted: Option<Destination>,
    /// The name that it is tried under, if that is a new one. It is kept once it has worked.
    new_name: Option<Name>,
    /// The password that was typed for it. No other server gets it.
    typed_password: Option<String>,
    attempt: Option<LocalBoxFuture<'static, Result<Link, NetError>>>,
}

pub enum Change {
    Received(Box<Result<Incoming, NetError>>),
    Attempted(Result<Box<Link>, NetError>),
    Reach,
}

impl Connector {
    pub fn new(launch: Launch) -> Self {
        Self {
            launch,
            current: None,
            wanted: None,
            new_name: None,
            typed_password: None,
            attempt: None,
        }
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn send(&mut self, request: Request) {
        if let Some(current) = &mut self.current {
            current.link.send(request);
        }
    }

    /// How many matches would stop with the server that we host.
    pub async fn matches_with_guests(&self) -> usize {
        match self
            .current
            .as_ref()
            .and_then(|current| current.target.hosted())
        {
            Some(server) => server.matches_with_guests().await,
            None => 0,
        }
    }

    /// Makes `target` the server that a retry goes to, and dials it.
    pub fn dial(&mut self, target: Destination) -> LocalBoxFuture<'static, Result<Link, NetError>> {
        self.want(Some(target.clone()));
        self.call(target)
    }

    fn want(&mut self, target: Option<Destination>) {
        self.wanted = target;
        self.typed_password = None;
    }

    /// For the wanted server, with what the user has typed for it.
    fn caller(&self, wanted: Destination) -> Caller {
        let mut caller = self.launch.caller(wanted);
        caller.name = self.new_name.clone().unwrap_or(caller.name);
        caller.password = self.typed_password.clone().or(caller.password);
        caller
    }

    fn call(&self, wanted: Destination) -> LocalBoxFuture<'static, Result<Link, NetError>> {
        let caller = self.caller(wanted);
        async move { caller.link().await }.boxed_local()
    }

    /// Starts an attempt. The screen stays on its server until that has worked.
    pub fn connect(&mut self, target: Destination, app: &mut App) {
        self.want(Some(target));
        self.retry(app);
    }

    pub fn lacks_name_for(&self, target: &Destination) -> bool {
        matches!(target, Destination::Remote(_)) && !self.launch.is_named && self.new_name.is_none()
    }

    fn keep_new_name(&mut self) -> anyhow::Result<()> {
        let Some(name) = self.new_name.take() else {
            return Ok(());
        };
        let chosen = Some(name.to_string());
        (self.launch.name, self.launch.is_named) = (name, true);
        self.launch
            .home
            .edit(|settings: &mut Settings| settings.name = chosen)
    }

    pub fn retry(&mut self, app: &mut App) {
        let Some(target) = self.wanted.clone() else {
            return;
        };
        if self.lacks_name_for(&target) {
            return app.ask_first_name();
        }
        app.connecting(remote_address(&target));
        self.attempt = Some(self.call(target));
    }

    pub fn retry_as(&mut self, name: Name, app: &mut App) {
        self.new_name = Some(name);
        self.retry(app);
    }

    /// The password serves for every further try at this server.
    pub fn retry_with_password(&mut self, password: String, app: &mut App) {
        self.wanted
            .iter_mut()
            .for_each(Destination::forget_link_password);
        self.typed_password = Some(password);
        self.retry(app);
    }

    /// Redeems a code at the latest server that was tried, and goes there under the name that it proves.
    pub fn retry_with_code(&mut self, code: String, app: &mut App) {
        let Some(target) = self.wanted.clone() else {
            return;
        };
        app.connecting(remote_address(&target));
        let mut caller = self.caller(target);
        let attempt = async move {
            caller.name = caller.add_device(code).await?;
            caller.link().await
        };
        self.attempt = Some(attempt.boxed_local());
    }

    /// Forgets a server that could not be reached.
    pub fn give_up(&mut self, app: &mut App) {
        if self.attempt.is_none() {
            self.want(self.current.as_ref().map(|current| current.target.clone()));
            self.new_name = None;
            app.on_arrival(None);
        }
    }

    /// Puts the screen on this link's server.
    pub fn adopt(&mut self, link: Link, target: Destination, app: &mut App) {
        let location = match (target.hosted(), remote_address(&target)) {
            (Some(server), _) => Location::Hosting(server.facts.fingerprint),
            (None, Some(address)) => Location::Remote(address),
            (None, None) => Location::Local,
        };
        let invitation = target.invitations(None).into_iter().next();
        app.arrived(link.name.clone(), location, invitation);
        let reach = target.hosted().map(|server| server.reach());
        self.current = Some(Current {
            link,
            target,
            reach,
        });
        self.report_reach(app);
        if let Err(error) = self.keep_new_name() {
            app.failed(&error);
        }
    }

    fn report_reach(&mut self, app: &mut App) {
        if let Some(Current { target, reach, .. }) = &mut self.current {
            let reach = reach
                .as_mut()
                .map(|reach| reach.borrow_and_update().clone());
            app.reachable(
                target.invitations(None).into_iter().next(),
                target.link(),
                reach,
            );
            if let Some(address) = remote_address(target) {
                app.moved_to(address);
            }
        }
    }

    pub fn open_to_internet(&self, way: Way) {
        if let Some(server) = self
            .current
            .as_ref()
            .and_then(|current| current.target.hosted())
        {
            server.open_to_internet(way);
        }
    }

    /// Waits for something to [`report`](Self::report). Nothing is lost if the wait is given up.
    pub async fn next(&mut self) -> Change {
        let parts = self.current.as_mut();
        let (received, reach) = parts.map(|it| (it.link.next(), it.reach.as_mut())).unzip();
        tokio::select! {
            incoming = or_never(received) => Change::Received(Box::new(incoming)),
            outcome = or_never(self.attempt.as_mut()) => Change::Attempted(outcome.map(Box::new)),
            Ok(()) = or_never(reach.flatten().map(watch::Receiver::changed)) => Change::Reach,
        }
    }

    pub fn report(&mut self, change: Change, app: &mut App) {
        match change {
            Change::Reach => self.report_reach(app),
            Change::Received(first) => {
                let was_down = app.model().is_down();
                if let Err(error) = self.receive_all(*first, app) {
                    self.current = None;
                    app.disconnected(&error);
                } else if was_down {
                    // The server may have been found again at another address.
                    self.report_reach(app);
                }
            }
            Change::Attempted(outcome) => {
                self.attempt = None;
                match (outcome, self.wanted.clone()) {
                    (Ok(link), Some(target)) => self.adopt(*link, target, app),
                    (Ok(_), None) => {}
                    (Err(error), _) => app.failed(&error.into()),
                }
            }
        }
    }

    /// Takes in all that has arrived, so that a flood of updates is drawn once.
    fn receive_all(
        &mut self,
        first: Result<Incoming, NetError>,
        app: &mut App,
    ) -> Result<(), NetError> {
        app.receive(&first?);
        let ready = std::iter::from_fn(|| self.current.as_mut()?.link.next().now_or_never());
        for incoming in ready.take(EVENTS_PER_FRAME) {
            app.receive(&incoming?);
        }
        Ok(())
    }
}

fn remote_address(target: &Destination) -> Option<String> {
    match target {
        Destination::Remote(remote) => Some(remote.current_address().short()),
        Destination::Embedded(_) => None,
    }
}

async fn or_never<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::{
        home::Home,
        net::Remote,
        tui::{pages::Context, widgets::Theme},
    };

    /// No attempt is awaited, so nothing is dialled.
    #[test]
    fn a_typed_password_outlasts_the_question_of_a_name_and_goes_to_no_other_server() {
        let name: Name = "ada".parse().unwrap();
        let mut connector = Connector::new(Launch {
            home: Home("unused".into()),
            settings: Settings::default(),
            name: name.clone(),
            is_named: false,
            password: None,
            tls: true,
            discover: false,
            colour: false,
            ascii: false,
            numeric: false,
        });
        let theme = Theme::new(false, false);
        let mut app = App::new(Context::new(name.clone(), theme, Instant::now()));
        let server = |address: &str| Destination::from(Remote::at(address.parse().unwrap(), true));
        let password = |it: &Connector| it.caller(it.wanted.clone().unwrap()).password;

        connector.connect(server("127.0.0.1:1"), &mut app);
        connector.retry_with_password("sesame".into(), &mut app);
        connector.retry_as(name, &mut app);
        assert_eq!(password(&connector).as_deref(), Some("sesame"));
        connector.connect(server("127.0.0.1:2"), &mut app);
        assert_eq!(password(&connector), None);
    }
}
