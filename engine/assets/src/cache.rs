//! Loads each asset once and hands out handles to it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use crate::source::normalise;
use crate::{File, Result, Source, Typesetter};

/// Something that can be decoded from a file.
pub trait Asset: Any + Sized {
    /// Decodes `file`. An error names the file and the cause.
    fn decode(file: &File) -> Result<Self>;

    /// The piece that `file#name` stands for, for kinds of asset that have named pieces.
    fn piece(&self, _name: &str) -> Option<Self> {
        None
    }
}

/// A small, copyable name for an asset. It stays valid when the asset is replaced.
pub struct Handle<T>(u32, PhantomData<fn() -> T>);

impl<T> Handle<T> {
    /// A dense number, for tables that keep something per asset.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

// Derives would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({})", self.0)
    }
}

/// Declares a struct of handles, with a `load` that reads each from its path.
///
/// ```
/// coinop_assets::handles! {
///     struct Art: coinop_assets::Image {
///         hero: "hero.png",
///         coin: "coin.png",
///     }
/// }
/// ```
#[macro_export]
macro_rules! handles {
    ($(#[$meta:meta])* $vis:vis struct $name:ident: $asset:ty { $($field:ident: $path:literal,)* }) => {
        $(#[$meta])*
        $vis struct $name {
            $($vis $field: $crate::Handle<$asset>,)*
        }

        impl $name {
            $vis fn load(assets: &mut $crate::Assets) -> $crate::Result<Self> {
                Ok(Self { $($field: assets.load($path)?,)* })
            }
        }
    };
}

struct Slot {
    name: String,
    value: Box<dyn Any>,
    version: u32,
}

/// Every loaded image, model, sound and font.
#[derive(Default)]
pub struct Assets {
    source: Source,
    /// Kept alive so that no later source can take the identity of one that has slots here.
    earlier_sources: HashMap<usize, Source>,
    by_name: HashMap<(usize, TypeId, String), u32>,
    slots: Vec<Slot>,
    typesetter: Typesetter,
}

impl Assets {
    /// An empty cache that reads from `source`.
    pub fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    /// Makes later loads read from `source`. Handles from earlier sources stay valid.
    pub fn use_source(&mut self, source: &Source) {
        let earlier = std::mem::replace(&mut self.source, source.clone());
        self.earlier_sources.insert(earlier.identity(), earlier);
    }

    /// Loads a file, or finds it loaded. `robot.glb#arm` is one named part of a model.
    pub fn load<T: Asset>(&mut self, path: &str) -> Result<Handle<T>> {
        if let Some(handle) = self.find(path) {
            return Ok(handle);
        }
        let value = match (self.source.read(path), path.rsplit_once('#')) {
            (Ok(file), _) => T::decode(&file)?,
            (Err(_), Some((whole, piece))) => {
                let handle = self.load::<T>(whole)?;
                self.get(handle).piece(piece).ok_or_else(|| {
                    crate::Error::new(format!("nothing in it is named `{piece}`")).in_file(whole)
                })?
            }
            (Err(error), None) => return Err(error),
        };
        Ok(self.insert(path, value))
    }

    /// Adds an asset made in code. One of the same name is replaced and keeps its handle.
    pub fn insert<T: Asset>(&mut self, name: &str, value: T) -> Handle<T> {
        let value = Box::new(value);
        if let Some(handle) = self.find(name) {
            let slot = &mut self.slots[handle.index()];
            slot.value = value;
            slot.version += 1;
            return handle;
        }
        let index = self.slots.len() as u32;
        self.slots.push(Slot { name: name.to_owned(), value, version: 0 });
        self.by_name.insert(self.key::<T>(name), index);
        Handle(index, PhantomData)
    }

    /// The asset already loaded or inserted under `name`.
    pub fn find<T: Asset>(&self, name: &str) -> Option<Handle<T>> {
        self.by_name.get(&self.key::<T>(name)).map(|&index| Handle(index, PhantomData))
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

    /// How often an asset has been replaced, so that copies of it know when they are stale.
    pub fn version<T>(&self, handle: Handle<T>) -> u32 {
        self.slots[handle.index()].version
    }

    /// What measures and shapes text.
    pub fn typesetter(&self) -> &Typesetter {
        &self.typesetter
    }

    fn key<T: Asset>(&self, name: &str) -> (usize, TypeId, String) {
        (self.source.identity(), TypeId::of::<T>(), normalise(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    struct Bytes(Vec<u8>);

    impl Asset for Bytes {
        fn decode(file: &File) -> Result<Self> {
            Ok(Self(file.bytes().to_vec()))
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
    fn two_games_may_use_the_same_file_name() {
        let mut assets = Assets::new(source(&[1]));
        let first = assets.load::<Bytes>("art/a").unwrap();
        assets.use_source(&source(&[2]));
        let second = assets.load::<Bytes>("art/a").unwrap();
        assert_eq!((assets.get(first).0[0], assets.get(second).0[0]), (1, 2));
    }

    #[test]
    fn a_piece_is_found_by_name() {
        let mut assets = Assets::new(source(&[5, 6]));
        let piece = assets.load::<Bytes>("art/a#first").unwrap();
        assert_eq!(assets.get(piece).0, [5]);
        let error = assets.load::<Bytes>("art/a#last").unwrap_err();
        assert_eq!(error.to_string(), "art/a: nothing in it is named `last`");
    }
}
