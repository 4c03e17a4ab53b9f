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
        fs::{self, File},
        io::{self, Write},
        os::unix::{
            fs::{PermissionsExt, symlink},
            net,
        },
        path::PathBuf,
        rc::Rc,
    };

    use anyhow::{Context, Result, anyhow, ensure};
    use tokio::{
        io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
        net::{UnixListener, UnixStream},
    };

    use super::{Order, Path};
    use crate::{hub::Hub, net::accept_retrying, private};

    const LONGEST_ORDER: u64 = 16 * 1024;
    const SOCKET: &str = "socket";
    /// How the name of a backup that is under way begins.
    const SNAPSHOT: &str = "snapshot-";

    /// It holds the socket and the backups that are under way, and only the owner can enter it.
    fn guarded(folder: &Path) -> PathBuf {
        folder.join("admin")
    }

    /// Binds or connects. A socket's address holds only about 100 bytes, so a longer path goes through a short link.
    fn at_socket<T>(folder: &Path, open: impl FnOnce(PathBuf) -> io::Result<T>) -> io::Result<T> {
        let path = guarded(folder).join(SOCKET);
        if net::SocketAddr::from_pathname(&path).is_ok() {
            return open(path);
        }
        // The user's own temporary folder may have a long path too.
        let link = tempfile::Builder::new().make_in("/tmp", |link| {
            symlink(std::path::absolute(guarded(folder))?, link)
        })?;
        open(link.path().join(SOCKET))
    }

    /// The caller holds the data folder's lock, so a socket or a snapshot is left over from a crash.
    pub fn listen(hub: Rc<Hub>, folder: &Path) -> io::Result<()> {
        let guarded = guarded(folder);
        private::create_folder(&guarded)?;
        fs::set_permissions(&guarded, fs::Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(&guarded)?.flatten() {
            let name = entry.file_name();
            if name == SOCKET || name.to_string_lossy().starts_with(SNAPSHOT) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let listener = at_socket(folder, UnixListener::bind)?;
        fs::set_permissions(guarded.join(SOCKET), fs::Permissions::from_mode(0o600))?;
        tokio::task::spawn_local(async move {
            loop {
                let (stream, _) = accept_retrying(async || listener.accept().await).await;
                tokio::task::spawn_local(answer(hub.clone(), stream));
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

    pub fn is_answered(folder: &Path) -> bool {
        at_socket(folder, net::UnixStream::connect).is_ok()
    }

    /// Has the running server carry out an order, and returns its report.
    pub fn send(folder: &Path, order: &Order) -> Result<String> {
        let stream = at_socket(folder, net::UnixStream::connect).map_err(|error| {
            let advice = match error.kind() {
                io::ErrorKind::PermissionDenied => "run this as that folder's owner, or with sudo",
                _ => "start it, or name its folder with --data",
            };
            anyhow!(error).context(format!(
                "no server answers for {}; {advice}",
                folder.display()
            ))
        })?;
        match order {
            Order::Backup { file } => {
                let target = std::path::absolute(file)?;
                back_up(stream, folder, &target)
                    .with_context(|| format!("cannot back up to {}", target.display()))?;
                Ok(format!("backed up to {}", target.display()))
            }
            _ => ask(stream, order),
        }
    }

    /// A server may see other folders than its owner does, as systemd arranges, and may write to few of them. So it
    /// makes its copy in its own folder, and this process takes it from there.
    fn back_up(stream: net::UnixStream, folder: &Path, target: &Path) -> Result<()> {
        ensure!(
            target.symlink_metadata().is_err(),
            "it exists already; choose a new file's name"
        );
        let name = format!("{SNAPSHOT}{:016x}", rand::random::<u64>());
        let file = std::path::absolute(guarded(folder).join(name))?;
        ask(stream, &Order::Backup { file: file.clone() })?;
        let snapshot = File::open(&file)?;
        fs::remove_file(file)?;
        Ok(private::write(target, snapshot)?)
    }

    fn ask(mut stream: net::UnixStream, order: &Order) -> Result<String> {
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

    pub fn is_answered(_: &Path) -> bool {
        false
    }

    pub fn send(_: &Path, _: &Order) -> anyhow::Result<String> {
        anyhow::bail!(WHY)
    }
}
