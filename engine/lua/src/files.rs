//! Reads a game's scripts and data, and keeps a copy of each for its replays.

use std::collections::BTreeMap;
use std::fmt::Display;

use coinop::internal::backend::{is_private, log_reads};
use coinop::{Asset, Error, File, Result, Source, Text};
use serde_bytes::ByteBuf;

pub(crate) const ENTRY_NAME: &str = "main.lua";
const MAX_SCRIPT_BYTES: usize = 1 << 20;
const MAX_TOTAL_BYTES: usize = 32 << 20;

/// Files by their path in the game's folder.
pub(crate) type FileMap = BTreeMap<String, ByteBuf>;

pub(crate) struct Files {
    source: Source,
    /// Every file that the rules depend on.
    pub(crate) read: FileMap,
    scripts: BTreeMap<String, Text>,
}

impl Files {
    pub(crate) fn new(source: Source) -> Self {
        Self { source, read: FileMap::new(), scripts: BTreeMap::new() }
    }

    /// Returns a script's path and its source.
    pub(crate) fn read_script(&mut self, path: &str) -> Result<(String, String)> {
        let file = self.source.read(path)?;
        let text = self.keep_text(&file)?;
        let path = file.origin().1.to_owned();
        let source = text.as_str().to_owned();
        self.scripts.insert(path.clone(), text);
        Ok((path, source))
    }

    pub(crate) fn read_text(&mut self, path: &str) -> Result<String> {
        Ok(self.keep_text(&self.source.read(path)?)?.as_str().to_owned())
    }

    fn keep_text(&mut self, file: &File) -> Result<Text> {
        if file.bytes().starts_with(b"\x1bLua") || file.bytes().starts_with(b"\x1bLJ") {
            return Err(file.error("this is compiled bytecode, and only source text is run"));
        }
        if file.bytes().len() > MAX_SCRIPT_BYTES {
            return Err(file.error(format!(
                "a script or a text is limited to {} MiB",
                MAX_SCRIPT_BYTES >> 20
            )));
        }
        self.keep(file)?;
        file.text()
    }

    /// Decodes a file that the rules depend on, with the files that it refers to.
    pub(crate) fn decode<T: Asset>(&mut self, path: &str) -> Result<T> {
        let (value, files) = decode_with_files(&self.source, path)?;
        files.iter().try_for_each(|file| self.keep(file))?;
        Ok(value)
    }

    fn keep(&mut self, file: &File) -> Result<()> {
        if is_private(file) && file.extension() != "lua" {
            let cause = "it may be a personal file, and replays would hold it; give the game a folder of its own";
            return Err(file.error(cause));
        }
        self.read.insert(file.origin().1.to_owned(), file.bytes().to_vec().into());
        if self.read.values().map(|bytes| bytes.len()).sum::<usize>() > MAX_TOTAL_BYTES {
            return Err(file.error(format!(
                "scripts and maps are limited to {} MiB in all",
                MAX_TOTAL_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// The path of the script that Lua shows as `name`, which may start with `...`.
    pub(crate) fn find_script(&self, name: &str) -> Option<String> {
        let is_named = |path: &&String| {
            name.strip_prefix("...").map_or(**path == name, |end| path.ends_with(end))
        };
        self.scripts.keys().find(is_named).cloned()
    }

    pub(crate) fn scripts(&self) -> impl Iterator<Item = (&str, &Text)> {
        self.scripts.iter().map(|(path, text)| (path.as_str(), text))
    }

    /// An error that quotes a line of a script. With no such script, it names the entry file.
    pub(crate) fn error_at(&self, path: &str, line: usize, cause: impl Display) -> Error {
        match (self.scripts.get(path), self.scripts.get(ENTRY_NAME)) {
            (Some(text), _) => text.error_at(line.max(1), cause),
            (None, entry) => Error::new(cause).in_file(entry.map_or(ENTRY_NAME, Text::name)),
        }
    }
}

/// Decodes an asset, and also returns its file and each file that it refers to.
pub(crate) fn decode_with_files<T: Asset>(source: &Source, path: &str) -> Result<(T, Vec<File>)> {
    let file = source.read(path)?;
    let (value, reads) = log_reads(&file, T::decode);
    let others = reads.keys().map(|path| source.read(path));
    Ok((value?, [Ok(file.clone())].into_iter().chain(others).collect::<Result<_>>()?))
}
