//! The client's own files under `PARLOR_HOME`: JSON with a version, readable by their owner alone.

mod identity;
mod settings;

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
pub use identity::{Identity, Scope};
use parlor_system::private;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
pub use settings::{Preferences, Recent, Settings, Shade};

use crate::text_file;

pub trait Document: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    const FILE: &str;
    const VERSION: u64;

    fn parse(text: &str) -> Result<Self> {
        let value: Value = serde_json::from_str(text)?;
        let version = value
            .get("version")
            .and_then(Value::as_u64)
            .context("it has no version")?;
        ensure!(
            version <= Self::VERSION,
            "it is from a newer Parlor (version {version}); upgrade to read it"
        );
        // From the text again, so that an error names its line.
        Ok(serde_json::from_str(text)?)
    }

    fn print(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Versioned<T> {
            version: u64,
            #[serde(flatten)]
            document: T,
        }
        Ok(serde_json::to_string_pretty(&Versioned {
            version: Self::VERSION,
            document: self,
        })? + "\n")
    }
}

#[derive(Debug, Clone)]
pub struct Home(pub PathBuf);

impl Home {
    pub fn find() -> Result<Self> {
        parlor_system::home()
            .map(Self)
            .context("there is no home folder; set PARLOR_HOME")
    }

    /// The settings, after moving an earlier release's `screen.json` into them. In a folder that cannot be written,
    /// both files stay as they are.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings: Settings = self.read()?;
        let earlier = self.0.join(Preferences::FILE);
        if !earlier.exists() {
            return Ok(settings);
        }
        let moved = self.locked(|| {
            // Another window may have come first.
            if earlier.exists() {
                let screen = self.read()?;
                self.write(&Settings {
                    screen,
                    ..self.read()?
                })?;
                std::fs::remove_file(&earlier)?;
            }
            self.read()
        });
        moved.or_else(|_| {
            settings.screen = self.read()?;
            Ok(settings)
        })
    }

    /// A missing file is an empty one. A damaged one is an error, and is never written over.
    pub fn read<D: Document>(&self) -> Result<D> {
        let path = self.0.join(D::FILE);
        // A link that leads nowhere, or a folder that cannot be entered, is not a missing file.
        let found = path.symlink_metadata();
        if found.is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            return Ok(D::default());
        }
        D::parse(&text_file::read(&path)?)
            .with_context(|| format!("cannot use {}; mend it or move it away", path.display()))
    }

    /// Changes a file under a lock and replaces it in one step, so that two windows lose nothing of each other's.
    pub fn edit<D: Document, T>(&self, change: impl FnOnce(&mut D) -> T) -> Result<T> {
        self.locked(|| {
            let before: D = self.read()?;
            let mut after = before.clone();
            let answer = change(&mut after);
            if after != before {
                self.write(&after)?;
            }
            Ok(answer)
        })
    }

    fn locked<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let lock = || {
            private::create_folder(&self.0)?;
            let lock = private::open_lock(&self.0.join("files.lock"))?;
            lock.lock().map(|()| lock)
        };
        let _lock = lock().with_context(|| unwritable(&self.0))?;
        work()
    }

    fn write<D: Document>(&self, document: &D) -> Result<()> {
        let (path, text) = (self.0.join(D::FILE), document.print()?);
        ensure!(
            text.len() as u64 <= text_file::MOST_BYTES,
            "{} would grow past its limit of 4 MiB, so it is left as it was",
            path.display()
        );
        private::write(&path, text.as_bytes()).with_context(|| unwritable(&path))
    }
}

fn unwritable(path: &Path) -> String {
    let path = path.display();
    format!("cannot write {path}; check the folder, or set PARLOR_HOME")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_files_keep_opening() {
        let identity =
            Identity::parse(include_str!("../../tests/fixtures/identity-1.json")).unwrap();
        assert_eq!(identity.names(), 1);
        assert_eq!(
            identity.print().unwrap(),
            include_str!("../../tests/fixtures/identity-1.json")
        );
        let settings =
            Settings::parse(include_str!("../../tests/fixtures/settings-1.json")).unwrap();
        assert_eq!(
            (
                settings.name.as_deref(),
                settings.bell,
                settings.recent.len()
            ),
            (Some("Åsa"), false, 1)
        );
    }

    #[test]
    fn the_screens_file_moves_into_the_settings_once_and_is_kept_if_it_is_damaged() {
        let earlier = include_str!("../../tests/fixtures/settings-1.json");
        let screen = Preferences {
            shade: Shade::Light,
            colour_blind: true,
            motion: false,
            ..Preferences::default()
        };
        for has_settings in [true, false] {
            let folder = tempfile::tempdir().unwrap();
            let (home, path) = (
                Home(folder.path().into()),
                folder.path().join("screen.json"),
            );
            if has_settings {
                std::fs::write(folder.path().join("settings.json"), earlier).unwrap();
            }
            let expected = Settings {
                screen,
                ..home.read().unwrap()
            };
            std::fs::write(&path, "{\"version\": 1, \"sha").unwrap();
            assert!(
                home.settings()
                    .unwrap_err()
                    .to_string()
                    .contains("screen.json")
            );
            assert!(path.exists());

            std::fs::write(&path, include_str!("../../tests/fixtures/screen-1.json")).unwrap();
            assert_eq!(home.settings().unwrap(), expected);
            assert!(!path.exists() && expected.name.is_some() == has_settings);
            assert_eq!(home.settings().unwrap(), expected);
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_refused_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (home, path) = (
            Home(folder.path().into()),
            folder.path().join(Settings::FILE),
        );
        for (text, cause) in [
            ("{\"version\": 1, \"na", "EOF"),
            ("{\"version\": 3}", "newer Parlor"),
            (
                "{\"version\": 1,\n\"bell\": \"no\"}",
                "expected a boolean at line 2",
            ),
        ] {
            std::fs::write(&path, text).unwrap();
            let error = home
                .edit(|settings: &mut Settings| settings.bell = false)
                .unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        }
    }
}
