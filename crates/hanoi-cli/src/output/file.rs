//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::input;

/// Writes a file beside `path` and then renames it, so that an old file survives any failure.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", input::name(Some(path))))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The file behind a link is replaced, and the link stays.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        // A rename would get round a file's write protection.
        Some(_) => drop(fs::File::options().append(true).open(&path)?),
        None => {}
    }
    let folder = path.parent().unwrap_or(&path);
    // A file made in the usual way gets the usual permissions, where a temporary one is private.
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
