//! The files, folders and zips that a user opens at once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::memory_folder::{MAX_FILES, MemoryFolder, is_hidden, too_many_files};
use crate::source::normalise;
use crate::{Error, File, Result, zip};

/// A file in a folder is no level if it is larger than any text file may be.
const MAX_LISTED_BYTES: u64 = 64 << 20;

/// The files that a user opened at once, with folders listed and zips unpacked.
#[derive(Debug)]
pub struct FileSet {
    /// The name and location of each file, with the nearest to the top first and then by name.
    members: Vec<(String, Member)>,
    memory: Arc<MemoryFolder>,
}

#[derive(Debug)]
enum Member {
    /// A file that was named directly is kept, as it may be a pipe that can be read only once.
    Read(File),
    OnDisk(PathBuf),
    InMemory,
}

impl FileSet {
    /// Opens files, folders and zips on disk. A zip inside a folder or another zip stays packed.
    pub fn open(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut members = Vec::new();
        let mut memory = MemoryFolder::default();
        for path in paths.iter().map(AsRef::as_ref) {
            if path.is_dir() {
                let listed = list_folder(path, &mut members);
                listed.map_err(|error| error.in_file(path.display().to_string()))?;
                continue;
            }
            let file = File::open(path)?;
            let name = file.name().to_owned();
            if zip::recognises(&name, file.bytes()) {
                let unpacked = zip::unpack(&normalise(&name), file.bytes(), &mut memory);
                unpacked.map_err(|error| error.in_file(name))?;
            } else {
                members.push((name, Member::Read(file)));
            }
        }
        Ok(Self::new(members, memory))
    }

    /// Takes the paths and bytes that a browser gives. Files that were picked singly have no folder.
    pub fn from_uploads(files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        let mut memory = MemoryFolder::default();
        for (path, bytes) in files {
            let path = normalise(&path);
            match path.split_once('/') {
                Some((_, inside)) if is_hidden(inside) => {}
                None if zip::recognises(&path, &bytes) => {
                    zip::unpack(&path, &bytes, &mut memory).map_err(|error| error.in_file(path))?;
                }
                _ => memory.insert(path, bytes)?,
            }
        }
        Ok(Self::new(Vec::new(), memory))
    }

    fn new(mut members: Vec<(String, Member)>, memory: MemoryFolder) -> Self {
        members.extend(memory.paths().map(|path| (path.to_owned(), Member::InMemory)));
        members.sort_by_cached_key(|(name, _)| {
            (name.matches(['/', '\\']).count(), name.to_lowercase(), name.clone())
        });
        Self { members, memory: Arc::new(memory) }
    }

    /// Each file's name. The nearest to the top come first, and then the order is alphabetical.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.members.iter().map(|(name, _)| name.as_str())
    }

    /// Reads the file with this name, in any letter case, that is nearest to the top.
    pub fn find(&self, file_name: &str) -> Option<Result<File>> {
        let has_name = |path: &str| {
            path.rsplit(['/', '\\']).next().is_some_and(|name| name.eq_ignore_ascii_case(file_name))
        };
        Some(self.read(self.names().position(has_name)?))
    }

    /// Reads the file at this index of [`names`](Self::names), as one that the user opened.
    pub fn read(&self, index: usize) -> Result<File> {
        match &self.members[index] {
            (_, Member::Read(file)) => Ok(file.clone()),
            (_, Member::OnDisk(path)) => File::open(path),
            (path, Member::InMemory) => File::in_memory_folder(&self.memory, path),
        }
    }
}

/// Links are not followed, so the walk cannot loop or leave the folder.
fn list_folder(top: &Path, members: &mut Vec<(String, Member)>) -> Result<()> {
    let mut folders = vec![top.to_owned()];
    let mut count = members.len();
    while let Some(folder) = folders.pop() {
        let entries = match folder.read_dir() {
            Ok(entries) => entries,
            Err(error) if folder == top => {
                return Err(Error::new(format!("cannot be read: {error}")));
            }
            Err(_) => continue,
        };
        for entry in
            entries.flatten().filter(|entry| !is_hidden(&entry.file_name().to_string_lossy()))
        {
            count += 1;
            if count > MAX_FILES {
                return Err(too_many_files());
            }
            let Ok(metadata) = entry.metadata() else { continue };
            if metadata.is_dir() {
                folders.push(entry.path());
            } else if metadata.is_file() && metadata.len() <= MAX_LISTED_BYTES {
                members.push((entry.path().display().to_string(), Member::OnDisk(entry.path())));
            }
        }
    }
    Ok(())
}
