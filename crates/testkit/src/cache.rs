//! The per-user cache: tools, the Wine prefix and results worth keeping between runs.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::PathBuf;

use crate::Outcome;

/// `$TRYLEVEL_CACHE`, or `trylevel` in the user's cache directory. Deleting it loses only time.
pub fn root() -> PathBuf {
    match std::env::var_os("TRYLEVEL_CACHE") {
        Some(path) => std::path::absolute(path).expect("TRYLEVEL_CACHE is empty"),
        None => dirs::cache_dir().expect("no cache directory: set TRYLEVEL_CACHE").join("trylevel"),
    }
}

pub(crate) fn directory(name: &str) -> PathBuf {
    let path = root().join(name);
    fs::create_dir_all(&path).unwrap_or_else(|e| panic!("cannot create {}: {e}", path.display()));
    path
}

pub(crate) fn digest(key: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// What `make` gives, kept on disk. `key` must hold everything that the result depends on.
pub(crate) fn text(
    kind: &str,
    key: impl Hash,
    make: impl FnOnce() -> Outcome<String>,
) -> Outcome<String> {
    let directory = directory(kind);
    let path = directory.join(digest(key));
    if let Ok(text) = fs::read_to_string(&path) {
        return Ok(text);
    }
    let text = make()?;
    // Renamed into place, so that a concurrent test never reads half a file.
    let mut file = tempfile::NamedTempFile::new_in(directory).expect("create a cache entry");
    file.write_all(text.as_bytes()).expect("write a cache entry");
    file.persist(path).expect("keep a cache entry");
    Ok(text)
}

/// The directory `name`, which `fill` sets up once however many processes ask at the same time.
pub(crate) fn prepared(name: &str, fill: impl FnOnce(&std::path::Path)) -> PathBuf {
    let path = directory(name);
    let lock = File::create(path.join(".lock")).expect("create a lock file");
    lock.lock().expect("lock the cache");
    let ready = path.join(".ready");
    if !ready.exists() {
        fill(&path);
        File::create(ready).expect("mark the directory as ready");
    }
    path
}
