//! Other people's files, against the figures in the `SOURCES.md` beside them.

use std::path::PathBuf;

use coinop_assets::{Asset, File, Image, Model, Sound, Wrap};

use crate::{facing, triangles};

/// A file, and the last column of its row in `SOURCES.md`.
struct Row {
    file: File,
    expected: String,
}

impl Row {
    /// The number just before `unit`, as in "12 triangles".
    fn before(&self, unit: &str) -> Option<usize> {
        self.expected.split_once(unit)?.0.trim_end().rsplit([' ', '(']).next()?.parse().ok()
    }

    /// What follows `label`, up to a comma.
    fn after(&self, label: &str) -> Option<&str> {
        self.expected.split_once(label)?.1.split(',').next().map(str::trim)
    }

    fn decode<T: Asset>(&self) -> T {
        T::decode(&self.file).unwrap_or_else(|error| panic!("{error}"))
    }
}

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("COINOP_CORPUS").expect("COINOP_CORPUS is set")).join(path)
}

fn rows(folder: &str, extensions: &[&str]) -> Vec<Row> {
    let sources = std::fs::read_to_string(corpus(folder).join("SOURCES.md")).unwrap();
    let row = |line: &str| {
        let (path, rest) = line.strip_prefix("| `")?.split_once('`')?;
        let expected = rest.trim_end_matches([' ', '|']).rsplit('|').next()?.trim().to_owned();
        Some(Row { file: File::open(corpus(folder).join(path)).unwrap(), expected })
    };
    let rows = sources.lines().filter_map(row);
    rows.filter(|row| extensions.contains(&row.file.extension().as_str())).collect()
}

pub(crate) fn file(path: &str) -> File {
    File::open(corpus(path)).unwrap()
}

#[test]
#[ignore = "reads the corpus named by COINOP_CORPUS"]
fn models_have_their_triangles_and_animations() {
    let rows = rows("models", &["gltf", "glb", "obj"]);
    assert!(rows.len() >= 31, "{}", rows.len());
    for row in rows {
        let (name, model) = (row.file.name(), row.decode::<Model>());
        assert!(Model::recognises(&File::from_bytes("unnamed", row.file.bytes())), "{name}");
        let drawn = model.parts.iter().map(|part| part.mesh.triangle_count()).sum();
        assert_eq!(Some(model.stored_triangles), row.before(" triangle"), "{name}");
        assert_eq!(Some(drawn), row.before(" drawn").or(row.before(" triangle")), "{name}");
        assert_eq!(Some(model.animations.len()), row.before(" animation"), "{name}");
        assert!(model.animations.iter().all(|it| row.expected.contains(&it.name)), "{name}");

        let textured = model.parts.iter().any(|part| part.material.texture.is_some());
        let images = row.before(" image").map_or(name.contains("spider"), |count| count > 0);
        assert_eq!(textured, images, "{name}");
        let lacks_materials = ["missing_material", "polygonfaces", "issue-161", "Spaces"];
        let should_warn = lacks_materials.iter().any(|it| name.contains(it));
        assert_eq!(!model.warnings.is_empty(), should_warn, "{name}: {:?}", model.warnings);
    }
}

#[test]
#[ignore = "reads the corpus named by COINOP_CORPUS"]
fn the_awkward_models_come_out_the_right_shape() {
    let model = |path: &str| Model::decode(&file(&format!("models/{path}"))).unwrap();
    for path in ["gltf/NegativeScaleTest.glb", "obj/assimp/concave_polygon.obj"] {
        for corners in model(path).parts.iter().flat_map(|part| triangles(&part.mesh)) {
            assert!(facing(corners).dot(corners[0].normal) >= 0.0, "{path}");
        }
    }
    assert_eq!(model("gltf/SimpleSparseAccessor.gltf").bounds().1.y, 4.0);

    let parts = model("gltf/TextureSettingsTest/TextureSettingsTest.gltf").parts;
    let textures: Vec<_> = parts.into_iter().filter_map(|part| part.material.texture).collect();
    for (axis, wrap) in [(0, Wrap::Clamp), (1, Wrap::Clamp), (0, Wrap::Mirror), (1, Wrap::Mirror)] {
        assert!(textures.iter().any(|texture| texture.wrap[axis] == wrap));
    }
}

#[test]
#[ignore = "reads the corpus named by COINOP_CORPUS"]
fn sounds_have_their_length_and_samples() {
    let rows = rows("audio", &["wav", "flac", "mp3", "ogg", "oga"]);
    assert!(rows.len() >= 20, "{}", rows.len());
    for row in rows {
        let (name, sound) = (row.file.name(), row.decode::<Sound>());
        assert!(Sound::recognises(&row.file) && !Model::recognises(&row.file), "{name}");
        assert_eq!(Some(sound.rate() as usize), row.before(" Hz"), "{name}");
        assert_eq!(Some(sound.channels().into()), row.before(" ch"), "{name}");
        assert_eq!(Some(sound.frames()), row.before(" frames"), "{name}");

        let peak = sound.samples().iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let expected: f32 = row.after("peak ").unwrap().parse().unwrap();
        assert!((peak - expected).abs() < 0.002, "{name}: peak {peak}");
        let listed = row.after("samples ").unwrap_or_default().split_whitespace();
        for (sample, expected) in sound.samples().iter().zip(listed) {
            let expected: f32 = expected.parse().unwrap();
            assert!((sample - expected).abs() <= expected.abs() * 1e-5, "{name}: {sample}");
        }
    }
}

#[test]
#[ignore = "reads the corpus named by COINOP_CORPUS"]
fn compressed_sounds_that_are_cut_short_say_so() {
    for path in ["audio/flac/music.flac", "audio/ogg/house_lo.ogg"] {
        let whole = file(path);
        let half = File::from_bytes("half", &whole.bytes()[..whole.bytes().len() / 2]);
        assert_eq!(Sound::decode(&half).unwrap_err().cause(), "the file is cut short", "{path}");
    }
}

#[test]
#[ignore = "reads the corpus named by COINOP_CORPUS"]
fn images_have_their_size_and_pixels() {
    let rows = rows("images", &["png", "jpg"]);
    assert!(rows.len() >= 20, "{}", rows.len());
    for row in rows {
        let (name, image) = (row.file.name(), row.decode::<Image>());
        let size = format!("{} x {},", image.size().x, image.size().y);
        assert!(row.expected.starts_with(&size), "{name}: {size}");
        let clear = image.rgba().chunks(4).filter(|pixel| pixel[3] == 0).count();
        assert!(row.before(" fully transparent").is_none_or(|it| it == clear), "{name}: {clear}");
        let checksum = format!("{:08x}", crc32fast::hash(image.rgba()));
        assert!(row.after("CRC-32").is_none_or(|it| it == checksum), "{name}: {checksum}");
    }
}
