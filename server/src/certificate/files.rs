//! `--tls-cert` and `--tls-key`, read again when another program has renewed them.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use tokio::{sync::watch, task::spawn_blocking, time::sleep};

use super::chain::{Chain, certificates_in, key_in};
use crate::{
    net::Certificates,
    reach::{Reach, update},
};

const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const LONGEST_FILE: u64 = 1 << 20;

#[derive(Clone)]
pub struct Files {
    chain_file: PathBuf,
    key_file: PathBuf,
    chain: Chain,
}

impl Files {
    pub fn read(chain_file: PathBuf, key_file: PathBuf) -> Result<Self> {
        let unusable = |flag, file: &Path| format!("cannot use {flag} {}", file.display());
        let certificates = read_pem(&chain_file).and_then(|pem| certificates_in(&pem));
        let certificates = certificates.with_context(|| unusable("--tls-cert", &chain_file))?;
        let key = read_pem(&key_file).and_then(|pem| key_in(&pem));
        let key = key.with_context(|| unusable("--tls-key", &key_file))?;
        Ok(Self {
            chain: Chain::new(certificates, key)
                .context("--tls-cert and --tls-key do not make a pair")?,
            chain_file,
            key_file,
        })
    }

    /// Puts the certificate in use at once. The future follows the files for ever.
    pub fn follow(
        mut self,
        shown: Arc<Certificates>,
        state: watch::Sender<Reach>,
    ) -> impl Future<Output = ()> {
        let publish = move |chain: &Chain, failure| {
            shown.show_browsers(chain);
            update(&state, |reach| {
                reach.certificate.chain = Some(chain.clone());
                reach.certificate.failure = failure;
            });
        };
        publish(&self.chain, None);
        async move {
            let mut has_failed = false;
            loop {
                sleep(BETWEEN_LOOKS).await;
                let (chain_file, key_file) = (self.chain_file.clone(), self.key_file.clone());
                let Ok(read) = spawn_blocking(move || Self::read(chain_file, key_file)).await
                else {
                    return;
                };
                let failure = read.map(|files| self = files).err();
                // A renewal replaces the two files one after the other, so one bad look is no news.
                let is_news = std::mem::replace(&mut has_failed, failure.is_some());
                let explain =
                    |why| format!("{why:#}; browsers get the last certificate that worked");
                publish(&self.chain, failure.filter(|_| is_news).map(explain));
            }
        }
    }
}

/// Editors on Windows begin a file with a byte order mark, and a pasted block is often indented.
fn read_pem(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(file)?
        .take(LONGEST_FILE + 1)
        .read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LONGEST_FILE, "it has over 1 MiB");
    let text = String::from_utf8(bytes).ok();
    let text = text.context("it is not PEM text in UTF-8")?;
    let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
    Ok(lines.map(str::trim).collect::<Vec<_>>().join("\n"))
}
