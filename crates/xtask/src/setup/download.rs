//! Prebuilt tools, from their makers. Linux, macOS and Windows 10 all come with `curl` and `tar`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::shell::{Run, announce, command};

/// Unpacks the archive at `url` as `folder`, unless that is there. It appears whole or not at all.
pub fn unpack(name: &str, url: &str, folder: &Path) -> Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    announce(format!("Downloading {name} from {url} to {}", folder.display()));
    let cache = folder.parent().context("a tool's folder is inside the cache")?;
    fs::create_dir_all(cache)?;
    let scratch = tempfile::tempdir_in(cache)?;
    let contents = scratch.path().join("contents");
    fs::create_dir(&contents)?;
    command("curl --fail --location --progress-bar --connect-timeout 10 --output archive")
        .arg(url)
        .current_dir(&scratch)
        .run()?;
    tar().args(["-xf", "../archive"]).current_dir(&contents).run()?;
    Ok(fs::rename(contents, folder)?)
}

/// Windows' own `tar` reads zip files. The one that Git puts on the `PATH` there does not.
fn tar() -> std::process::Command {
    match std::env::var_os("SystemRoot") {
        Some(windows) => std::process::Command::new(Path::new(&windows).join("System32/tar.exe")),
        None => command("tar"),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_archive_leaves_nothing_that_would_pass_for_the_tool() {
        let place = tempfile::tempdir().unwrap();
        let (archive, folder) = (place.path().join("a.tar.gz"), place.path().join("cache/tool-1"));
        let url = format!("file://{}", archive.display());
        fs::write(&archive, "<html>Sign in to use this network</html>").unwrap();
        assert!(unpack("a tool", &url, &folder).is_err());
        assert!(!folder.exists());

        fs::write(place.path().join("tool"), "version 1").unwrap();
        command("tar -czf a.tar.gz tool").current_dir(&place).run().unwrap();
        unpack("a tool", &url, &folder).unwrap();
        assert_eq!(fs::read_to_string(folder.join("tool")).unwrap(), "version 1");
    }
}
