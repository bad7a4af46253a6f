//! Packs a folder into a zip or tar.gz archive.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Shipment, read, write};

/// The files lie at the top of the archive, which is where itch.io looks for `index.html`.
pub(crate) fn zip(folder: PathBuf) -> Result<Shipment> {
    let mut files = Vec::new();
    let mut paths = sorted_files(&folder)?;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(sorted_files(&path)?);
        } else {
            files.push((path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/"), path));
        }
    }
    files.sort();
    write_archive(folder, "zip", &zip_files(files)?)
}

/// Zips files, each of which has a name in the archive and a path on disk.
pub(crate) fn zip_files(files: impl IntoIterator<Item = (String, PathBuf)>) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, path) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(&read(&path)?)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub(crate) fn tar_gz(folder: PathBuf) -> Result<Shipment> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(folder.file_name().unwrap_or_default(), &folder)?;
    write_archive(folder, "tar.gz", &tar.into_inner()?.finish()?)
}

fn write_archive(folder: PathBuf, extension: &str, bytes: &[u8]) -> Result<Shipment> {
    let archive = folder.with_added_extension(extension);
    write(&archive, bytes)?;
    println!("{}\n{}: {:.2} MB", folder.display(), archive.display(), bytes.len() as f64 / 1e6);
    Ok(Shipment { folder, archive })
}

pub(crate) fn sorted_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}
