//! Lists the files under `site/` for `lib.rs`, and compresses each.

use std::{
    env,
    error::Error,
    fs,
    hash::{DefaultHasher, Hasher},
    io::Write,
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn content_type(file: &Path) -> Option<&'static str> {
    match file.extension()?.to_str()? {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

/// Adds one `File` expression to `entries` for each file of a known type under `folder`, which is served as `url`.
fn list(folder: &Path, url: &str, out: &Path, entries: &mut Vec<String>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let file = entry.path();
        let path = format!("{url}/{}", entry.file_name().display());
        if file.is_dir() {
            list(&file, &path, out, entries)?;
        } else if let Some(content_type) = content_type(&file) {
            let bytes = fs::read(&file)?;
            let mut hasher = DefaultHasher::new();
            hasher.write(&bytes);
            let hash = format!("{:016x}", hasher.finish());

            let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
            encoder.write_all(&bytes)?;
            let gzipped = out.join(format!("{}.gz", entries.len()));
            fs::write(&gzipped, encoder.finish()?)?;

            entries.push(format!(
                "File {{ path: {path:?}, content_type: {content_type:?}, hash: {hash:?}, \
                 bytes: include_bytes!({file:?}), gzipped: include_bytes!({gzipped:?}) }}"
            ));
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=site");
    let site = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("site");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut entries = Vec::new();
    list(&site, "", &out, &mut entries)?;
    entries.sort();
    fs::write(out.join("files.rs"), format!("&[{}]", entries.join(",\n")))?;
    Ok(())
}
