//! Downloading what a server holds about one, and erasing it.

/// What a download is saved as.
pub const DOWNLOAD_FILE: &str = "parlor-data.jsonl";

/// What erasing does.
pub const ERASING: &str = "This removes your name, record, ratings and chat from this server, and cannot be undone. \
    Your unfinished games end. Your opponents keep their games, against a placeholder.";
