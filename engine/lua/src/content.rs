//! A game's files as the content of a run, which is how a replay carries its own rules.

use std::cell::OnceCell;
use std::rc::Rc;

use coinop::internal::backend::is_private;
use coinop::{Choice, File, Levels, Report, Result, Source};
use serde::{Deserialize, Serialize};

use crate::files::FileMap;
use crate::game::LuaGame;
use crate::loader::LOADER_NAME;
use crate::program::Program;

/// A replay is written at each pause and sent to online guests, so it holds only this much art.
const MAX_ART_BYTES: usize = 512 << 10;

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Content(Rc<Package>);

#[derive(Serialize, Deserialize)]
struct Package {
    /// `lua/NAME`, which no compiled game's name can equal.
    id: String,
    /// The scripts, and the texts and maps that they read.
    rules: FileMap,
    /// As many of the view's files as fit, the smallest first.
    art: FileMap,
    /// Whether it came from the game's own files. If not, some of its art may be missing.
    #[serde(skip)]
    is_complete: bool,
    #[serde(skip)]
    program: OnceCell<Result<Rc<Program>>>,
}

impl Content {
    /// Loads the game in `source`. Unless that `is_complete`, art that it lacks is no error.
    pub(crate) fn load(source: &Source, is_complete: bool) -> Result<Self> {
        let program = Program::load(source)?;
        let mut assets = Vec::new();
        for files in program.art_files(source) {
            match files {
                Ok(files) => assets.push(files),
                Err(error) if is_complete => return Err(error),
                Err(_) => {}
            }
        }
        let size = |files: &Vec<File>| files.iter().map(|file| file.bytes().len()).sum::<usize>();
        assets.retain(|files| !files.iter().any(is_private));
        assets.sort_by_key(size);
        let mut art = FileMap::new();
        let mut total_bytes = 0;
        for mut files in assets {
            files.retain(|file| !art.contains_key(file.origin().1));
            total_bytes += size(&files);
            if total_bytes <= MAX_ART_BYTES {
                art.extend(
                    files.iter().map(|file| (file.origin().1.into(), file.bytes().to_vec().into())),
                );
            }
        }
        let rules = program.vm.host.files.borrow().read.clone();
        let id = format!("{LOADER_NAME}/{}", program.manifest.name);
        Ok(Self(Rc::new(Package {
            id,
            rules,
            art,
            is_complete,
            program: Ok(Rc::new(program)).into(),
        })))
    }

    pub(crate) fn id(&self) -> &str {
        &self.0.id
    }

    pub(crate) fn rules(&self) -> &FileMap {
        &self.0.rules
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.0.is_complete
    }

    /// The files that the content holds.
    pub(crate) fn source(&self) -> Source {
        Source::memory(
            self.0.art.iter().chain(&self.0.rules).map(|(path, bytes)| (path, &bytes[..])),
        )
    }

    /// The running script. Content from a replay loads it at the first call.
    pub(crate) fn program(&self) -> Result<&Rc<Program>> {
        let program = self.0.program.get_or_init(|| Program::load(&self.source()).map(Rc::new));
        program.as_ref().map_err(Clone::clone)
    }
}

/// The levels of a Lua game. They all have the same content, and the script reads `setup.level`.
pub(crate) struct LuaLevels<const IS_COMPLETE: bool>(Content);

impl<const IS_COMPLETE: bool> LuaLevels<IS_COMPLETE> {
    fn titles(&self) -> &[String] {
        self.0.program().map_or(&[], |program| &program.manifest.level_titles)
    }
}

impl<const IS_COMPLETE: bool> Levels<LuaGame> for LuaLevels<IS_COMPLETE> {
    fn built_in(assets: &Source) -> Result<Self> {
        Content::load(assets, IS_COMPLETE).map(Self)
    }

    fn read(file: &File, _: &Source) -> Result<Self> {
        Err(file.error("this game's levels are in its own folder, and it opens no others"))
    }

    fn count(&self) -> u32 {
        self.titles().len() as u32
    }

    fn title(&self, level: u32) -> String {
        let title = self.titles().get(level as usize - 1);
        title.map(|title| coinop::printable(title).into_owned()).unwrap_or_default()
    }

    fn report(&self, report: &mut Report) {
        report
            .warnings
            .extend(self.0.program().iter().flat_map(|program| program.manifest.warnings.clone()));
    }

    fn content(&self, _: &Choice) -> Result<Content> {
        Ok(self.0.clone())
    }
}
