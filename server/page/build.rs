//! Lists the files under `site/` for `lib.rs`, compresses each, and points the document at their versioned paths.

use std::{
    collections::BTreeMap,
    env,
    error::Error,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io::Write,
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each file's content, by the path that it is served at.
type Site = BTreeMap<String, Vec<u8>>;

fn content_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "png" => Some("image/png"),
        "json" => Some("application/manifest+json"),
        _ => None,
    }
}

/// Adds each file of a known type under `folder`, which is served as `url`.
fn read(folder: &Path, url: &str, site: &mut Site) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{url}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            read(&entry.path(), &path, site)?;
        } else if content_type(&path).is_some() {
            site.insert(path, fs::read(entry.path())?);
        }
    }
    Ok(())
}

fn hash(content: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The document names all the modules, so that a browser need not find them import by import. An installed
/// page is known by its manifest, so that keeps its path.
fn document(site: &Site, prefix: &str) -> Vec<u8> {
    let modules = site.keys().filter(|path| path.starts_with("/js/"));
    let preloads: String = modules
        .map(|path| format!("<link rel=\"modulepreload\" href=\"{path}\" />\n"))
        .collect();
    String::from_utf8_lossy(&site["/index.html"])
        .replace("</head>", &format!("{preloads}</head>"))
        .replace("=\"/", &format!("=\"{prefix}/"))
        .replace(&format!("{prefix}/manifest"), "/manifest")
        .into_bytes()
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=site");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut site = Site::new();
    read(Path::new("site"), "", &mut site)?;
    let prefix = format!("/v/{}", hash(&site));
    println!("cargo::rustc-env=VERSIONED_PREFIX={prefix}");
    site.insert("/index.html".into(), document(&site, &prefix));

    let mut entries = String::new();
    for (index, (path, content)) in site.iter().enumerate() {
        let plain = out.join(format!("{index}.bin"));
        fs::write(&plain, content)?;
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(content)?;
        let gzipped = plain.with_extension("gz");
        fs::write(&gzipped, encoder.finish()?)?;

        let (content_type, hash) = (content_type(path).unwrap_or_default(), hash(content));
        entries += &format!(
            "File {{ path: {path:?}, content_type: {content_type:?}, hash: {hash:?}, \
             bytes: include_bytes!({plain:?}), gzipped: include_bytes!({gzipped:?}), is_immutable: false }},\n"
        );
    }
    fs::write(out.join("files.rs"), format!("&[{entries}]"))?;
    Ok(())
}
