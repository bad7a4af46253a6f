//! The asset cache, which loads each file once and reloads it when it changes on disk.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use crate::source::normalise;
use crate::{Asset, Error, File, Handle, Result, Source, Typesetter, Watch};

struct Slot {
    name: String,
    value: Box<dyn Any>,
    version: u32,
    origin: Origin,
}

/// Where an asset came from, so that it can be reloaded.
enum Origin {
    Code,
    File { source: Source, watch: Watch, decode: fn(&File) -> Result<Box<dyn Any>> },
    SubAsset { parent: usize, extract: fn(&dyn Any, &str) -> Result<Box<dyn Any>> },
}

fn decode<T: Asset>(file: &File) -> Result<Box<dyn Any>> {
    Ok(Box::new(T::decode(file)?))
}

/// Takes the sub-asset that `path` names after its `#` from `parent`.
fn extract<T: Asset>(parent: &dyn Any, path: &str) -> Result<Box<dyn Any>> {
    let (file, name) = path.rsplit_once('#').unwrap_or_default();
    match parent.downcast_ref::<T>().and_then(|parent| parent.piece(name)) {
        Some(sub_asset) => Ok(Box::new(sub_asset)),
        None => Err(Error::new(format!("nothing in it is named `{name}`")).in_file(file)),
    }
}

/// The asset cache: every loaded image, model, sound, font, shader and map.
#[derive(Default)]
pub struct Assets {
    pub(crate) source: Source,
    /// A source's id is its address, so earlier ones are kept alive to stop an id being reused.
    earlier_sources: HashMap<usize, Source>,
    /// The slot index for each source id, asset type and normalised path.
    by_name: HashMap<(usize, TypeId, String), u32>,
    slots: Vec<Slot>,
    pub(crate) typesetter: Typesetter,
}

impl Assets {
    /// An empty cache that reads from `source`.
    pub fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    /// Makes later loads read from `source`. Handles from earlier sources stay valid.
    pub fn use_source(&mut self, source: &Source) {
        let earlier = std::mem::replace(&mut self.source, source.clone());
        self.earlier_sources.insert(earlier.id(), earlier);
    }

    /// Loads a file, or returns its cached handle. `robot.glb#arm` is one named part of a model.
    pub fn load<T: Asset>(&mut self, path: &str) -> Result<Handle<T>> {
        if let Some(handle) = self.find(path) {
            return Ok(handle);
        }
        let watch = Watch::default();
        let file = self.source.watched(&watch).read(path);
        let (value, origin) = match (file, path.rsplit_once('#')) {
            (Ok(file), _) => {
                let source = self.source.clone();
                (decode::<T>(&file)?, Origin::File { source, watch, decode: decode::<T> })
            }
            (Err(_), Some((parent, _))) => {
                let parent = self.load::<T>(parent)?.index();
                let value = extract::<T>(&*self.slots[parent].value, path)?;
                (value, Origin::SubAsset { parent, extract: extract::<T> })
            }
            (Err(error), None) => return Err(error),
        };
        Ok(self.store(path, value, origin))
    }

    /// Adds an asset made in code. An asset of the same name is replaced and keeps its handle.
    pub fn insert<T: Asset>(&mut self, name: &str, value: T) -> Handle<T> {
        self.store(name, Box::new(value), Origin::Code)
    }

    /// Reloads each asset whose files have changed, and returns its name and the result. An asset
    /// that fails to load stays as it was. The app calls this a few times a second.
    pub fn reload(&mut self) -> Vec<(String, Result<()>)> {
        let mut results = Vec::new();
        let mut replaced = Vec::new();
        for index in 0..self.slots.len() {
            // A sub-asset's slot always comes after that of the asset it was taken from.
            let (earlier, rest) = self.slots.split_at_mut(index);
            let slot = &mut rest[0];
            let reloaded = match &mut slot.origin {
                Origin::File { source, watch, decode } if watch.is_stale() => {
                    *watch = Watch::default();
                    source.watched(watch).read(&slot.name).and_then(|file| decode(&file))
                }
                Origin::SubAsset { parent, extract } if replaced.contains(parent) => {
                    extract(&*earlier[*parent].value, &slot.name)
                }
                _ => continue,
            };
            let outcome = reloaded.map(|value| {
                self.typesetter.register(index, &*value);
                slot.value = value;
                slot.version += 1;
                replaced.push(index);
            });
            results.push((slot.name.clone(), outcome));
        }
        results
    }

    /// The files on disk that the loaded assets were read from.
    pub fn paths(&self) -> Vec<std::path::PathBuf> {
        let mut paths = Vec::new();
        for slot in &self.slots {
            if let Origin::File { watch, .. } = &slot.origin {
                paths.extend(watch.paths());
            }
        }
        paths
    }

    /// The asset already loaded or inserted under `name`.
    pub fn find<T: Asset>(&self, name: &str) -> Option<Handle<T>> {
        self.by_name.get(&self.key::<T>(name)).copied().map(Handle::new)
    }

    /// The asset behind a handle.
    ///
    /// # Panics
    /// If the handle came from another cache.
    pub fn get<T: Asset>(&self, handle: Handle<T>) -> &T {
        self.slots[handle.index()].value.downcast_ref().expect("a handle from this cache")
    }

    /// The name an asset was loaded or inserted under.
    pub fn name<T>(&self, handle: Handle<T>) -> &str {
        &self.slots[handle.index()].name
    }

    /// How many times an asset has been replaced. Compare it to tell when a derived copy is stale.
    pub fn version<T>(&self, handle: Handle<T>) -> u32 {
        self.slots[handle.index()].version
    }

    pub(crate) fn count(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn handles<T: Asset>(&self) -> impl Iterator<Item = Handle<T>> {
        let slots = (0..).zip(&self.slots);
        slots.filter(|(_, slot)| slot.value.is::<T>()).map(|(index, _)| Handle::new(index))
    }

    fn store<T: Asset>(&mut self, name: &str, value: Box<dyn Any>, origin: Origin) -> Handle<T> {
        let found = self.find(name);
        self.typesetter.register(found.map_or(self.slots.len(), Handle::index), &*value);
        if let Some(handle) = found {
            let slot = &mut self.slots[handle.index()];
            slot.value = value;
            slot.version += 1;
            slot.origin = origin;
            return handle;
        }
        let index = self.slots.len() as u32;
        self.slots.push(Slot { name: name.to_owned(), value, version: 0, origin });
        self.by_name.insert(self.key::<T>(name), index);
        Handle::new(index)
    }

    fn key<T: Asset>(&self, name: &str) -> (usize, TypeId, String) {
        (self.source.id(), TypeId::of::<T>(), normalise(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    struct Bytes(Vec<u8>);

    impl Asset for Bytes {
        fn decode(file: &File) -> Result<Self> {
            match file.bytes() {
                [] => Err(file.error("it is empty")),
                b"see b" => Self::decode(&file.sibling("b")?),
                bytes => Ok(Self(bytes.to_vec())),
            }
        }

        fn piece(&self, name: &str) -> Option<Self> {
            (name == "first").then(|| Self(self.0[..1].to_vec()))
        }
    }

    fn source(bytes: &[u8]) -> Source {
        Source::memory([("art/a", bytes.to_vec())])
    }

    #[test]
    fn a_file_is_loaded_once_however_its_path_is_spelt() {
        let mut assets = Assets::new(source(&[1]));
        let first = assets.load::<Bytes>("art/a").unwrap();
        assert_eq!(assets.load::<Bytes>(".\\art\\a").unwrap(), first);
        assert_eq!(assets.version(first), 0);
    }

    #[test]
    fn a_handle_survives_replacement() {
        let mut assets = Assets::new(source(&[1]));
        let handle = assets.load::<Bytes>("art/a").unwrap();
        assert_eq!(assets.insert("art/a", Bytes(vec![2])), handle);
        assert_eq!((assets.get(handle), assets.version(handle)), (&Bytes(vec![2]), 1));
    }

    #[test]
    fn a_saved_file_is_reloaded_unless_it_is_broken() {
        let folder = tempfile::tempdir().unwrap();
        let built_in = Source::memory([("a", b"see b".to_vec()), ("b", vec![1])]);
        let mut assets = Assets::new(built_in.under(folder.path()));
        let sub_asset = assets.load::<Bytes>("a#first").unwrap();
        let mut save = |bytes: &[u8]| {
            std::fs::write(folder.path().join("b"), bytes).unwrap();
            let results = [(); 3].map(|()| assets.reload()).concat();
            (results.iter().map(|(_, result)| result.is_ok()).collect(), assets.get(sub_asset).0[0])
        };
        assert_eq!(save(&[2]), (vec![true, true], 2));
        assert_eq!(save(&[]), (vec![false], 2));
        assert_eq!(save(&[3, 3]), (vec![true, true], 3));
    }

    #[test]
    fn two_games_may_use_the_same_file_name() {
        let mut assets = Assets::new(source(&[1]));
        let first = assets.load::<Bytes>("art/a").unwrap();
        assets.use_source(&source(&[2]));
        let second = assets.load::<Bytes>("art/a").unwrap();
        assert_eq!((assets.get(first).0[0], assets.get(second).0[0]), (1, 2));
    }

    #[test]
    fn a_sub_asset_is_found_by_name() {
        let mut assets = Assets::new(source(&[5, 6]));
        let sub_asset = assets.load::<Bytes>("art/a#first").unwrap();
        assert_eq!(assets.get(sub_asset).0, [5]);
        let error = assets.load::<Bytes>("art/a#last").unwrap_err();
        assert_eq!(error.to_string(), "art/a: nothing in it is named `last`");
    }
}
