use std::{rc::Rc, sync::Arc};

use anyhow::{Result, ensure};
use instant_acme::LetsEncrypt;
use tokio::{net::TcpListener, sync::watch};

use super::{HTTPS_PORT, files::Files, renewal::Renewal};
use crate::{
    config::Network,
    net::{Certificates, bind_everywhere},
    reach::{Reach, Way},
    store::{Account, Db, Store, StoreError},
    task::Task,
};

/// Where browsers' certificate comes from.
pub enum Source {
    Files(Files),
    Authority {
        directory: String,
        /// The server is to listen on the port where the authority checks, since it was given no other place.
        takes_port: bool,
    },
}

impl Source {
    /// `None` if browsers get the server's own. It refuses flags that contradict each other.
    pub fn of(network: &Network) -> Result<Option<Self>> {
        let flags = &network.certificate;
        ensure!(
            flags.acme || flags.acme_directory.is_none(),
            "--acme-directory needs --acme"
        );
        if let (Some(chain), Some(key)) = (&flags.tls_cert, &flags.tls_key) {
            ensure!(network.tls, "--tls-cert and --no-tls cannot both be given");
            ensure!(!flags.acme, "--tls-cert and --acme cannot both be given");
            return Ok(Some(Self::Files(Files::read(chain.clone(), key.clone())?)));
        }
        if !flags.acme {
            return Ok(None);
        }
        ensure!(network.tls, "--acme and --no-tls cannot both be given");
        if let Some(url) = &network.web.public_url {
            ensure!(
                url.https,
                "with --acme, --public-url must begin with https://"
            );
            ensure!(
                url.address.port == HTTPS_PORT || !network.ways.contains(&Way::Router),
                "with --acme, --internet opens port {HTTPS_PORT}, so leave the port out of --public-url"
            );
        }
        let usual = || LetsEncrypt::Production.url().to_owned();
        Ok(Some(Self::Authority {
            directory: flags.acme_directory.clone().unwrap_or_else(usual),
            takes_port: network.listen.is_none(),
        }))
    }

    pub fn is_authority(&self) -> bool {
        matches!(self, Self::Authority { .. })
    }

    /// What an earlier run has kept for [`start`](Self::start).
    pub fn stored(&self, db: &Db) -> Result<Option<Account>, StoreError> {
        match self {
            Self::Files(_) => Ok(None),
            Self::Authority { directory, .. } => db.account(directory),
        }
    }

    /// Puts the certificate in use if there is one yet, and returns the task that keeps it fresh. It may add a listener.
    pub fn start(
        self,
        stored: Option<Account>,
        listeners: &mut Vec<TcpListener>,
        store: Rc<Store>,
        shown: Arc<Certificates>,
        state: watch::Sender<Reach>,
    ) -> Result<Task> {
        match self {
            Self::Files(files) => Ok(Task::spawn(files.follow(shown, state))),
            Self::Authority {
                directory,
                takes_port,
            } => {
                let listen = || bind_everywhere(HTTPS_PORT).map(|it| listeners.push(it));
                // A router may forward that port to the usual one, so this is told only if the authority cannot come in.
                let port_trouble = takes_port
                    .then(listen)
                    .and_then(Result::err)
                    .map(|it| it.to_string());
                let renewal = Renewal::new(directory, stored, port_trouble, store, shown, state)?;
                Ok(Task::spawn(renewal.keep_up()))
            }
        }
    }
}
