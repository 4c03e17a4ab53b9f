//! The owner's socket: one order as a line of JSON, and one answer. Unix only.

use std::path::Path;

#[cfg(not(unix))]
pub use elsewhere::*;
#[cfg(unix)]
pub use unix::*;

use crate::hub::Order;

#[cfg(unix)]
mod unix {
    use std::{
        fs,
        io::{self, Write},
        os::unix::{fs::PermissionsExt, net},
        path::PathBuf,
        rc::Rc,
        time::Duration,
    };

    use anyhow::{Context, Result, anyhow};
    use tokio::{
        io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
        net::{UnixListener, UnixStream},
    };

    use super::{Order, Path};
    use crate::{hub::Hub, private};

    const LONGEST_ORDER: u64 = 16 * 1024;

    fn socket(folder: &Path) -> PathBuf {
        folder.join("admin").join("socket")
    }

    /// The socket lies in a folder that only the owner can enter. The caller holds the data folder's lock, so
    /// a socket that is there already is left over from a crash.
    pub fn listen(hub: Rc<Hub>, folder: &Path) -> io::Result<()> {
        let (guarded, path) = (folder.join("admin"), socket(folder));
        private::create_folder(&guarded)?;
        fs::set_permissions(&guarded, fs::Permissions::from_mode(0o700))?;
        let _ = fs::remove_file(&path);
        let listener = UnixListener::bind(&path)?;
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600))?;
        tokio::task::spawn_local(async move {
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::task::spawn_local(answer(hub.clone(), stream))),
                    Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
                }
            }
        });
        Ok(())
    }

    async fn answer(hub: Rc<Hub>, mut stream: UnixStream) -> io::Result<()> {
        let mut line = String::new();
        BufReader::new((&mut stream).take(LONGEST_ORDER))
            .read_line(&mut line)
            .await?;
        let report = match serde_json::from_str(&line) {
            Ok(order) => hub
                .execute(order)
                .await
                .map_err(|refusal| refusal.to_string()),
            Err(error) => Err(format!(
                "the running server cannot read this order: {error}"
            )),
        };
        stream.write_all(&serde_json::to_vec(&report)?).await
    }

    pub fn send(folder: &Path, order: &Order) -> Result<String> {
        let mut stream = net::UnixStream::connect(socket(folder)).with_context(|| {
            format!(
                "no server answers for {}; start it, or name its folder with --data",
                folder.display()
            )
        })?;
        writeln!(stream, "{}", serde_json::to_string(order)?)?;
        let report: Result<String, String> =
            serde_json::from_reader(stream).context("the server gave no answer")?;
        report.map_err(|why| anyhow!(why))
    }
}

#[cfg(not(unix))]
mod elsewhere {
    use super::{Order, Path};

    const WHY: &str = "admin commands need a Unix system";

    pub fn listen(_: std::rc::Rc<crate::hub::Hub>, _: &Path) -> std::io::Result<()> {
        Err(std::io::Error::other(WHY))
    }

    pub fn send(_: &Path, _: &Order) -> anyhow::Result<String> {
        anyhow::bail!(WHY)
    }
}
