//! Checks, before a command starts its work, that its outputs will destroy nothing.
//!
//! An output may replace only a file of its own kind that the command did not read.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use coinop_app::storage::{backend, output::write_error};
use coinop_assets::{File, Result};
use coinop_core::Replay;
use coinop_runtime::GameDef;

/// This many leading bytes are enough to identify a file's format.
const SIGNATURE_BYTES: u64 = 16;

#[derive(Clone, Copy)]
pub(crate) enum OutputKind<'a> {
    Replay,
    Png,
    Gif,
    Wav,
    PackedGame,
    LevelsOf(&'a GameDef),
}

/// Fails unless every output can be written, is named once, and replaces nothing but an earlier
/// output of its kind. `inputs` are all the files that the command reads.
pub(crate) fn check<'a>(
    outputs: impl IntoIterator<Item = (&'a Path, OutputKind<'a>)>,
    inputs: &[PathBuf],
) -> Result<()> {
    let inputs =
        Vec::from_iter(inputs.iter().filter(|path| path.exists()).map(|path| canonical(path)));
    let mut earlier_outputs = Vec::new();
    for (path, kind) in outputs.into_iter().filter(|(path, _)| !backend::is_stream(path)) {
        let refuse = |cause: &str| {
            Err(write_error(path, &io::Error::other(format!("{cause}; choose another name"))))
        };
        let real_path = canonical(path);
        if inputs.contains(&real_path) {
            return refuse("it is also being read");
        }
        if earlier_outputs.contains(&real_path) {
            return refuse("two outputs have this name");
        }
        if path.is_file() && !kind.may_replace(path).map_err(|error| write_error(path, &error))? {
            return refuse(&format!("there is a file of this name that is not {}", kind.name()));
        }
        backend::check_writable(path).map_err(|error| write_error(path, &error))?;
        earlier_outputs.push(real_path);
    }
    Ok(())
}

impl OutputKind<'_> {
    fn name(self) -> String {
        match self {
            Self::Replay => "a replay".into(),
            Self::Png => "a PNG image".into(),
            Self::Gif => "a GIF".into(),
            Self::Wav => "a WAV file".into(),
            Self::PackedGame => "a packed game".into(),
            Self::LevelsOf(game) => format!("a {} level file", game.name),
        }
    }

    /// An empty file, such as one from `mktemp`, holds nothing to lose.
    fn may_replace(self, path: &Path) -> io::Result<bool> {
        let mut start = Vec::new();
        std::fs::File::open(path)?.take(SIGNATURE_BYTES).read_to_end(&mut start)?;
        Ok(match self {
            _ if start.is_empty() => true,
            Self::Replay => Replay::recognises(&start),
            Self::Png => start.starts_with(b"\x89PNG"),
            Self::Gif => start.starts_with(b"GIF8"),
            Self::Wav => start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WAVE"),
            Self::PackedGame => {
                start.starts_with(b"PK")
                    && path.extension().is_some_and(|ending| ending == "coinop")
            }
            Self::LevelsOf(game) => File::open(path).is_ok_and(|file| game.recognises(&file)),
        })
    }
}

/// Returns the same path for every spelling of a file's name, whether or not the file exists.
fn canonical(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    let real = path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into());
    // File names on Windows and macOS ignore case by default.
    if cfg!(any(windows, target_os = "macos")) {
        real.to_string_lossy().to_lowercase().into()
    } else {
        real
    }
}
