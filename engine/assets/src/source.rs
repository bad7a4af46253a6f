//! Reads files from the binary, a folder or memory, and follows paths from one file to another.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::location::Location;
use crate::memory_folder::{MemoryFolder, is_hidden};
use crate::{Error, Result, Text, Watch};

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_TEXT_BYTES: usize = 64 << 20;

type Bytes = Cow<'static, [u8]>;

/// A virtual file system: files embedded in the binary, in a folder, or in memory.
#[derive(Clone, Debug)]
#[doc(alias("asset source", "vfs"))]
pub struct Source {
    storage: Arc<Storage>,
    watch: Option<Watch>,
    /// The path of every file that is read is added to this, with the file's id.
    read_log: Option<Arc<Mutex<BTreeMap<String, String>>>>,
    /// Whether only the visible files in the source's own folder can be read.
    is_confined: bool,
    /// A file from elsewhere, and the path that reads it.
    mounted: Option<Arc<(String, File)>>,
}

#[derive(Debug)]
enum Storage {
    Embedded(include_dir::Dir<'static>),
    Folder(PathBuf),
    Memory(BTreeMap<String, Vec<u8>>),
    /// The files from a zip or a browser, and the level's folder among them.
    MemoryFolder(Arc<MemoryFolder>, String),
    /// A folder, and the source to fall back on for files that are not in it.
    Overlay(PathBuf, Source),
}

/// Embeds the calling crate's `assets` folder in the binary, as a [`Source`].
///
/// In a debug build, or when Cargo runs the program, the files on disk are read first, so that
/// saving one reloads it in the running game.
#[macro_export]
macro_rules! embed_assets {
    () => {{
        use $crate::backend::include_dir;
        const FOLDER: include_dir::Dir<'static> =
            include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets");
        let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");
        $crate::backend::embedded_source(FOLDER, on_disk, cfg!(debug_assertions))
    }};
}

impl Source {
    pub(crate) fn embedded(files: include_dir::Dir<'static>) -> Self {
        Self::new(Storage::Embedded(files))
    }

    /// The files on disk, with paths relative to a folder.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self::new(Storage::Folder(path.into()))
    }

    /// Files held in memory, by path.
    pub fn memory(files: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Vec<u8>>)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (normalise(path.as_ref()), bytes.into()));
        Self::new(Storage::Memory(files.collect()))
    }

    /// Overlays `folder` on this source: a file in the folder overrides one with the same path.
    #[doc(alias = "overlay")]
    pub fn under(self, folder: impl Into<PathBuf>) -> Self {
        Self { is_confined: self.is_confined, ..Self::new(Storage::Overlay(folder.into(), self)) }
    }

    pub(crate) fn watched(&self, watch: &Watch) -> Self {
        Self { watch: Some(watch.clone()), ..self.clone() }
    }

    pub(crate) fn confined(&self) -> Self {
        Self { is_confined: true, ..self.clone() }
    }

    pub(crate) fn with_file(&self, path: &str, file: File) -> Self {
        Self { mounted: Some(Arc::new((path.into(), file))), ..self.clone() }
    }

    /// Reads one file. The path may use backslashes.
    pub fn read(&self, path: &str) -> Result<File> {
        let path = normalise(path);
        let cause = "a game can read only the visible files in its own folder";
        // A colon starts a drive or a stream on Windows, and `..` counts as a hidden name.
        if self.is_confined && (path.starts_with('/') || path.contains(':') || is_hidden(&path)) {
            return Err(Error::new(cause).in_file(path));
        }
        let file = self.read_normalised(path)?;
        if self.is_confined && file.location == Location::Outside {
            return Err(file.error(cause));
        }
        if let Some(log) = &self.read_log {
            log.lock().unwrap_or_else(PoisonError::into_inner).insert(file.path.clone(), file.id());
        }
        Ok(file)
    }

    fn read_normalised(&self, path: String) -> Result<File> {
        if let Some((_, file)) = self.mounted.as_deref().filter(|mounted| mounted.0 == path) {
            return Ok(file.clone());
        }
        if let Storage::MemoryFolder(files, folder) = &*self.storage
            && let Some((name, bytes)) = find_in_memory(files, folder, &path)
        {
            return Ok(File {
                name: name.to_owned(),
                path,
                on_disk: None,
                location: Location::of_path(name, folder),
                bytes: bytes.to_vec().into(),
                source: self.clone(),
            });
        }
        let (on_disk, bytes) = self.storage.find(&path, self.watch.as_ref())?;
        let name = on_disk.as_ref().map_or(path.clone(), |on_disk| on_disk.display().to_string());
        // An unchanged copy of an embedded file counts as embedded.
        let is_embedded = self.storage.embedded_bytes(&path) == Some(&bytes);
        let external = on_disk.as_ref().filter(|_| !is_embedded);
        let location = external.map_or(Location::OwnFolder, |on_disk| self.storage.locate(on_disk));
        Ok(File { name, path, on_disk, location, bytes, source: self.clone() })
    }

    /// An id for this source's storage, which is unique while the storage is alive.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.storage) as usize
    }

    fn new(storage: Storage) -> Self {
        Self {
            storage: Arc::new(storage),
            watch: None,
            read_log: None,
            is_confined: false,
            mounted: None,
        }
    }
}

impl Storage {
    fn locate(&self, on_disk: &Path) -> Location {
        match self {
            Self::Embedded(_) | Self::Memory(_) | Self::MemoryFolder(..) => Location::Outside,
            Self::Folder(root) => Location::of(on_disk, root),
            Self::Overlay(root, fallback) => match Location::of(on_disk, root) {
                Location::Outside => fallback.storage.locate(on_disk),
                inside => inside,
            },
        }
    }

    fn embedded_bytes(&self, path: &str) -> Option<&[u8]> {
        match self {
            Self::Embedded(files) => Some(files.get_file(path)?.contents()),
            Self::Overlay(_, fallback) => fallback.storage.embedded_bytes(path),
            Self::Folder(_) | Self::Memory(_) | Self::MemoryFolder(..) => None,
        }
    }

    /// Returns the file's path on disk, if it is there, and its bytes.
    fn find(&self, path: &str, watch: Option<&Watch>) -> Result<(Option<PathBuf>, Bytes)> {
        let missing = || Error::new("there is no such file").in_file(path);
        let root = match self {
            Self::Embedded(files) => {
                return Ok((None, files.get_file(path).ok_or_else(missing)?.contents().into()));
            }
            Self::Memory(files) => {
                return Ok((None, files.get(path).ok_or_else(missing)?.clone().into()));
            }
            Self::MemoryFolder(..) => return Err(missing()),
            Self::Folder(root) | Self::Overlay(root, _) => root,
        };
        let on_disk = find_ignoring_case(root, path);
        if let Some(watch) = watch {
            watch.add(&on_disk);
        }
        match self {
            Self::Overlay(_, fallback) if !on_disk.exists() => fallback.storage.find(path, watch),
            // Reading a pipe or device that another file refers to could block for ever.
            _ if on_disk.exists() && !on_disk.is_file() => {
                let name = on_disk.display().to_string();
                Err(Error::new("this is not an ordinary file").in_file(name))
            }
            _ => read_from_disk(&on_disk).map(|bytes| (Some(on_disk), bytes.into())),
        }
    }
}

impl Default for Source {
    /// A source with no files.
    fn default() -> Self {
        Self::new(Storage::Memory(BTreeMap::new()))
    }
}

/// A file's name and bytes. It can also read the files that it refers to.
#[derive(Clone)]
pub struct File {
    name: String,
    path: String,
    /// The path to reload from. It is `None` for a pipe, which cannot be read twice.
    on_disk: Option<PathBuf>,
    location: Location,
    bytes: Bytes,
    source: Source,
}

impl File {
    /// Reads a file from disk, up to 256 MiB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self {
            bytes: read_from_disk(path)?.into(),
            name: path.display().to_string(),
            path: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            on_disk: path.is_file().then(|| path.to_owned()),
            location: Location::OpenedByUser,
            source: Source::folder(path.parent().unwrap_or(Path::new(""))),
        })
    }

    /// A file made in memory. It cannot read other files by relative path.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.to_owned(),
            path: normalise(name),
            on_disk: None,
            location: Location::OpenedByUser,
            bytes: Cow::Owned(bytes.into()),
            source: Source::default(),
        }
    }

    /// The file at `path` among those of a zip or a browser, as the one that the user opened.
    pub(crate) fn in_memory_folder(files: &Arc<MemoryFolder>, path: &str) -> Result<Self> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let source = Source::new(Storage::MemoryFolder(files.clone(), folder.to_owned()));
        Ok(Self { location: Location::OpenedByUser, ..source.read(name)? })
    }

    /// A key that is the same for every spelling of the file's path.
    pub(crate) fn id(&self) -> String {
        normalise(&self.name).to_lowercase()
    }

    /// Calls `load` with this file, and also returns the path and id of each file read through it.
    pub(crate) fn log_reads<T>(
        &self,
        load: impl FnOnce(&File) -> T,
    ) -> (T, BTreeMap<String, String>) {
        let log = Arc::<Mutex<BTreeMap<String, String>>>::default();
        let source = Source { read_log: Some(log.clone()), ..self.source.clone() };
        let loaded = load(&Self { source, ..self.clone() });
        let reads = log.lock().unwrap_or_else(PoisonError::into_inner).clone();
        (loaded, reads)
    }

    pub(crate) fn reread(&self, watch: &Watch) -> Result<Self> {
        let mut file = Self { source: self.source.watched(watch), ..self.clone() };
        if let Some(path) = &self.on_disk {
            watch.add(path);
            file.bytes = read_from_disk(path)?.into();
        }
        Ok(file)
    }

    pub(crate) fn with_contents(&self, extension: &str, bytes: Vec<u8>) -> Self {
        let folder = self.path.rfind('/').map_or("", |slash| &self.path[..=slash]);
        let path = format!("{folder}{}.{extension}", self.stem());
        Self { path, bytes: bytes.into(), on_disk: None, ..self.clone() }
    }

    /// The file that this one overrides, if this one is from an overlay folder.
    pub(crate) fn overridden_file(&self) -> Option<Self> {
        let Storage::Overlay(_, fallback) = &*self.source.storage else { return None };
        fallback.read(&self.path).ok()
    }

    /// The name that messages show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The source that it was read from, and its path there.
    pub fn origin(&self) -> (&Source, &str) {
        (&self.source, &self.path)
    }

    /// The name without its folder or extension.
    pub fn stem(&self) -> &str {
        Path::new(&self.path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The extension in lower case, without its dot.
    pub fn extension(&self) -> String {
        Path::new(&self.path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// The contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The contents as text, in whatever encoding they were saved, up to 64 MiB.
    pub fn text(&self) -> Result<Text> {
        if self.bytes.len() > MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES >> 20;
            return Err(self.error(format!("text files are limited to {limit} MiB")));
        }
        Ok(Text::decode(&self.name, &self.bytes))
    }

    /// Reads a file that this one refers to, by a path relative to this file.
    #[doc(alias = "relative")]
    pub fn sibling(&self, path: &str) -> Result<File> {
        let slashed = path.trim().replace('\\', "/");
        if slashed.contains("://") || slashed.starts_with("//") {
            let cause = format!("`{path}` is on the network; copy it next to this file");
            return Err(self.error(cause));
        }
        let absolute = slashed.starts_with('/') || Path::new(&slashed).is_absolute();
        match self.path.rsplit_once('/') {
            Some((folder, _)) if !absolute => self.source.read(&format!("{folder}/{slashed}")),
            _ => self.source.read(&slashed),
        }
    }

    /// Like [`sibling`](Self::sibling), but also tries the file name alone, because exporters write
    /// paths from the artist's machine.
    pub(crate) fn sibling_by_path_or_name(&self, path: &str) -> Result<File> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        self.sibling(path).or_else(|error| self.sibling(name).map_err(|_| error))
    }

    /// Refuses a file that is outside the folder of the level that refers to it.
    ///
    /// Call it on a [referenced file](Self::sibling) whose data the game's logic needs. Replays
    /// embed that data and get shared, so a downloaded level must not pull in personal files.
    pub fn check_in_folder(&self) -> Result<()> {
        if self.location == Location::Outside {
            return Err(self.error(
                "it is outside the level's folder, and replays would hold it; copy it into that folder",
            ));
        }
        Ok(())
    }

    /// Whether this may be a personal file of the player's, and so must stay out of replays.
    pub(crate) fn is_private(&self) -> bool {
        matches!(self.location, Location::PersonalFolder | Location::Outside)
    }

    /// Whether the user opened this file directly, in which case replays omit its name.
    pub(crate) fn is_opened_by_user(&self) -> bool {
        self.location == Location::OpenedByUser
    }

    /// Whether this is one of the program's embedded files, unchanged.
    pub fn is_embedded(&self) -> bool {
        self.source.storage.embedded_bytes(&self.path) == Some(self.bytes())
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::new(cause).in_file(&self.name)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "File({:?}, {} bytes)", self.name, self.bytes.len())
    }
}

/// Converts a path to forward slashes, and resolves `.` and as many `..` as possible.
pub(crate) fn normalise(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

/// A browser gives no folders for files that are picked singly, so a file beside the level stands
/// in for a missing one of the same name.
fn find_in_memory<'a>(
    files: &'a MemoryFolder,
    folder: &str,
    path: &str,
) -> Option<(&'a str, &'a [u8])> {
    let in_folder = |path: &str| match folder {
        "" => files.get(path),
        _ => files.get(&normalise(&format!("{folder}/{path}"))),
    };
    in_folder(path).or_else(|| in_folder(path.rsplit_once('/')?.1))
}

/// Files made on Windows often refer to other files in the wrong letter case.
fn find_ignoring_case(root: &Path, path: &str) -> PathBuf {
    let as_written = root.join(path);
    if as_written.exists() {
        return as_written;
    }
    let descend = |folder: PathBuf, part: &str| {
        if folder.join(part).exists() {
            return Some(folder.join(part));
        }
        let entries = Path::new(".").join(&folder).read_dir().ok()?;
        let names = entries.flatten().map(|entry| entry.file_name());
        names.filter(|name| name.eq_ignore_ascii_case(part)).min().map(|name| folder.join(name))
    };
    path.split('/').try_fold(root.to_path_buf(), descend).unwrap_or(as_written)
}

fn read_from_disk(path: &Path) -> Result<Vec<u8>> {
    let fail = |cause: String| Error::new(cause).in_file(path.display().to_string());
    let unreadable = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => fail("there is no such file".into()),
        _ if path.is_dir() => fail("this is a folder, not a file".into()),
        _ => fail(format!("cannot be read: {error}")),
    };
    let too_large = || fail(format!("files are limited to {} MiB", MAX_FILE_BYTES >> 20));

    let file = std::fs::File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe reports no length, so the read is bounded too.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sibling_is_relative_to_the_file_that_names_it() {
        let source = Source::memory([("maps/a.tmx", Vec::new()), ("art/b.png", vec![7])]);
        let map = source.read("maps/a.tmx").unwrap();
        assert_eq!(map.sibling("..\\art\\.\\b.png").unwrap().bytes(), [7]);
        let error = map.sibling("b.png").unwrap_err();
        assert_eq!(error.to_string(), "maps/b.png: there is no such file");
    }

    #[test]
    fn a_sibling_on_disk_is_found_in_any_case_under_any_folder_name() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("我的 关卡");
        std::fs::create_dir_all(folder.join("Art")).unwrap();
        std::fs::write(folder.join("Model.OBJ"), "").unwrap();
        std::fs::write(folder.join("Art/Wood.png"), "wood").unwrap();
        let model = File::open(folder.join("Model.OBJ")).unwrap();
        assert_eq!((model.stem(), model.extension().as_str()), ("Model", "obj"));
        assert_eq!(model.sibling("art\\WOOD.PNG").unwrap().bytes(), b"wood");
    }

    #[test]
    fn network_paths_are_refused_before_any_read() {
        let file = File::from_bytes("a.gltf", []);
        for path in ["http://localhost/b.bin", "\\\\localhost\\share\\b.bin"] {
            assert!(file.sibling(path).unwrap_err().cause().contains("on the network"));
        }
    }

    #[test]
    fn a_folder_and_an_oversized_file_each_give_their_own_error() {
        let root = tempfile::tempdir().unwrap();
        assert!(File::open(root.path()).unwrap_err().cause().contains("a folder"));
        let huge = root.path().join("huge");
        std::fs::File::create(&huge).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
        assert!(File::open(huge).unwrap_err().cause().contains("256 MiB"));
    }
}
