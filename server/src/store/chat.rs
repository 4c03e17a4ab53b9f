//! What has been said in each match.

use parlor_protocol::{Name, Text};

use super::{Db, Key, StoreError};

/// Who wrote a line, and so who reads it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Player,
    Spectator,
    /// A spectator, while two people played. They read it only once their game is over.
    HeldBack,
}

impl Speaker {
    const ALL: [Self; 3] = [Self::Player, Self::Spectator, Self::HeldBack];

    /// How many of a match's latest lines of this kind are kept. No crowd can push the players' lines out.
    pub const fn lines_kept(self) -> usize {
        match self {
            Self::Player => 200,
            Self::Spectator | Self::HeldBack => 50,
        }
    }

    const fn as_str(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Spectator => "spectator",
            Self::HeldBack => "held back",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChatLine {
    /// It rises with each line of the match.
    pub number: u32,
    /// How far the game was.
    pub ply: u32,
    /// Seconds since 1970.
    pub time: u64,
    pub speaker: Speaker,
    pub from: Name,
    pub text: Text,
}

impl Db {
    /// The oldest line of its kind may make way. In a reported match as many again stay, from the oldest on, so
    /// that nobody can write what was reported away.
    pub fn add_chat(&self, key: Key, line: &ChatLine) -> Result<(), StoreError> {
        let speaker = line.speaker.as_str();
        let (from, text) = (line.from.as_str(), line.text.as_str());
        self.run(
            "INSERT OR REPLACE INTO chat VALUES (?, ?, ?, ?, ?, ?, ?)",
            (key, line.number, line.ply, line.time, speaker, from, text),
        )?;
        let query = "DELETE FROM chat WHERE match = ?1 AND speaker = ?2 AND number <= (
            SELECT number FROM chat WHERE match = ?1 AND speaker = ?2 ORDER BY number DESC LIMIT 1 OFFSET ?3
        ) AND number NOT IN (
            SELECT number FROM chat WHERE match = ?1 AND speaker = ?2
                AND EXISTS (SELECT 1 FROM reports JOIN matches ON id = reports.match WHERE key = ?1)
            ORDER BY number LIMIT ?3
        )";
        self.run(query, (key, speaker, line.speaker.lines_kept()))
            .map(drop)
    }

    /// Oldest first.
    pub fn chat(&self, key: Key) -> Result<Vec<ChatLine>, StoreError> {
        let query = "SELECT * FROM chat WHERE match = ? ORDER BY number";
        self.rows(query, [key], |row| {
            let kind: String = row.get("speaker")?;
            let speaker = Speaker::ALL.into_iter().find(|it| it.as_str() == kind);
            Ok(ChatLine {
                number: row.get("number")?,
                ply: row.get("ply")?,
                time: row.get("time")?,
                speaker: speaker
                    .ok_or_else(|| StoreError::Damaged(format!("no speaker is a {kind}")))?,
                from: row.get::<_, String>("person")?.try_into()?,
                text: row.get::<_, String>("text")?.into(),
            })
        })
    }
}
