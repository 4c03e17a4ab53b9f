//! Carries out what the app asks of the world: requests, connections, files and the bell.

use std::{
    fs::File,
    io::{Write, stdout},
    rc::Rc,
};

use anyhow::{Context, Result};
use futures_util::FutureExt;
use parlor_protocol::Record;

use super::{Shell, act::Effect};
use crate::{
    embedded,
    home::{Identity, Settings},
    net::Target,
    record,
};

impl Shell {
    /// Returns whether to go on.
    pub(super) async fn carry_out(&mut self, effect: Effect) -> Result<bool> {
        let home = self.launch.home.clone();
        match effect {
            Effect::Quit => return Ok(false),
            Effect::Send(request) => self
                .link
                .iter_mut()
                .for_each(|(link, _)| link.send(request.clone())),
            Effect::Leave(effect) => {
                let hosted = self.link.as_ref().and_then(|(_, target)| target.hosted());
                match if let Some(server) = hosted {
                    server.matches_with_guests().await
                } else {
                    0
                } {
                    0 => self.app.effects.push(*effect),
                    matches => self.app.ask_before_leaving(matches, *effect),
                }
            }
            Effect::GoLocal => self.connect(Target::Embedded(Rc::new(embedded::local()?))),
            Effect::Host => self.connect(Target::Embedded(self.launch.host()?)),
            Effect::Connect(address, tls) => self.connect(Target::Remote { address, tls }),
            Effect::Rename(name) => {
                home.edit(|settings: &mut Settings| settings.name = Some(name.to_string()))?;
                self.launch.name = name;
                self.retry();
            }
            Effect::Password(password) => {
                // It is for this server alone, which remembers it from here on.
                let given = self.launch.password.replace(password);
                self.retry();
                self.launch.password = given;
            }
            Effect::Trust(address, fingerprint) => {
                home.edit(|identity: &mut Identity| identity.trust(&address, fingerprint))?;
                self.retry();
            }
            Effect::Dismissed if self.attempt.is_some() => {}
            Effect::Dismissed => {
                (self.wanted, self.app.on_arrival) =
                    (self.link.as_ref().map(|(_, target)| target.clone()), None)
            }
            Effect::SetBell(on) => home.edit(|settings: &mut Settings| settings.bell = on)?,
            Effect::Save(game) => self.app.tell(format!("Saved as {}", save(&game)?)),
            Effect::Ring => stdout().write_all(b"\x07")?,
        }
        Ok(true)
    }

    fn connect(&mut self, target: Target) {
        self.app.connecting = if let Target::Remote { address, .. } = &target {
            Some(address.short())
        } else {
            None
        };
        let dialer = self.launch.dialer(target.clone());
        (self.wanted, self.attempt) = (
            Some(target),
            Some(async move { dialer.link().await }.boxed_local()),
        );
    }

    fn retry(&mut self) {
        self.wanted
            .clone()
            .into_iter()
            .for_each(|target| self.connect(target));
    }
}

/// Writes a game to a new file in the working folder, and returns the file's name.
fn save(game: &Record) -> Result<String> {
    let names = (1..1000).map(|copy| {
        format!(
            "{}-{}{}.txt",
            game.variant.game(),
            game.id,
            if copy > 1 {
                format!("-{copy}")
            } else {
                String::new()
            }
        )
    });
    let name = names
        .into_iter()
        .find(|name| !std::path::Path::new(name).exists())
        .context("every name for the file is taken")?;
    let written =
        File::create_new(&name).and_then(|mut file| file.write_all(record::write(game).as_bytes()));
    written
        .with_context(|| format!("cannot write {name}"))
        .map(|()| name)
}
