//! Other people's LDtk and Tiled files: their counts, and their pictures beside the editors' own.

use std::path::Path;
use std::process::Command;

use coinop::prelude::*;

use crate::corpus::corpus;
use crate::program::{Folder, finish};

/// The cells of every table row in a folder's `SOURCES.md` whose last cell contains `marker`.
fn rows(folder: &str, marker: impl Fn(&[String]) -> bool) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(corpus(folder).join("SOURCES.md")).unwrap();
    let cells = |line: &str| {
        line.trim_matches('|').split('|').map(|cell| cell.trim().replace('`', "")).collect()
    };
    text.lines()
        .filter(|line| line.starts_with("| `"))
        .map(cells)
        .filter(|row: &Vec<_>| marker(row))
        .collect()
}

fn tiled_rows() -> Vec<Vec<String>> {
    let rows = rows("tiled", |row| row.last().unwrap().contains("cells of"));
    assert_eq!(rows.len(), 35);
    rows
}

/// The number before `word` in `text`.
fn figure(text: &str, word: &str) -> usize {
    let mut before =
        text.match_indices(&format!(" {word}")).map(|(at, _)| &text[..at]).collect::<Vec<_>>();
    before.pop().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

fn open<T: Asset>(path: &Path) -> T {
    T::decode(&File::open(path).unwrap()).unwrap()
}

fn view(folder: &Folder, path: &Path, level: usize) -> Image {
    let mut command = folder.command();
    command.arg("view").arg(path).args(["--level", &level.to_string(), "--screenshot", "ours.png"]);
    assert_eq!(finish(&mut command).status, 0, "{path:?}");
    open(&folder.path("ours.png"))
}

/// How many pixels differ by more than rounding, of those for which `theirs` has a colour.
fn differences(ours: &Image, theirs: impl Fn(u32, u32) -> Option<Colour>) -> usize {
    let flat = |colour: Colour| over(Colour::hex(0xff00ff), colour).to_vec4();
    let differs = |&(x, y): &(u32, u32)| {
        theirs(x, y).is_some_and(|theirs| {
            (flat(ours.pixel(x, y)) - flat(theirs)).abs().max_element() > 0.02
        })
    };
    (0..ours.size().y).flat_map(|y| (0..ours.size().x).map(move |x| (x, y))).filter(differs).count()
}

fn over(below: Colour, above: Colour) -> Colour {
    let (under, cover) = (below.to_vec4().w, above.to_vec4().w);
    let alpha = cover + under * (1.0 - cover);
    Colour { a: 255, ..below.mix(above, cover / alpha.max(1e-6)) }.faded(alpha)
}

/// Where tmxrasterizer 1.8 is not comparable: it marks shapes, and repeats no picture.
fn blind_spots(level: &MapLevel, corner: Vec2) -> Vec<Rect> {
    let mut spots = Vec::new();
    for layer in level.layers.iter().filter(|layer| layer.visible) {
        for entity in layer.entities.iter().filter(|entity| entity.tile.is_none()) {
            let points = entity.points.iter().copied().chain([Vec2::ZERO, entity.size]);
            let (min, max) =
                (points.clone().fold(Vec2::ZERO, Vec2::min), points.fold(Vec2::ZERO, Vec2::max));
            let margin = if min == max { 34.0 } else { 6.0 };
            spots.push(
                Rect { min, max }.grown(margin).moved(entity.position + layer.offset - corner),
            );
        }
        for picture in layer.picture.iter().filter(|picture| picture.repeat != [false; 2]) {
            let reach = Vec2::from_array(picture.repeat.map(|repeats| f32::from(repeats) * 1e6));
            spots
                .push(Rect { min: -reach, max: picture.size + reach }.moved(layer.offset - corner));
        }
    }
    spots
}

#[test]
#[ignore = "needs the corpus in COINOP_CORPUS"]
fn every_ldtk_project_and_level_gives_its_counts() {
    let projects = rows("ldtk", |row| row.last().unwrap().starts_with("format"));
    let levels = rows("ldtk", |row| row.len() == 8);
    assert_eq!(projects.len(), 19);
    for project in projects {
        let (path, expected) = (corpus("ldtk").join(&project[0]), &project[4]);
        let checked = finish(Folder::new().command().args(["check", "--json"]).arg(&path)).json();
        let counts = ["level", "entit", "tiles"]
            .map(|word| figure(expected.split(", has").next().unwrap(), word));
        assert_eq!(
            [&checked["levels"], &checked["entities"], &checked["tiles"]],
            counts,
            "{path:?}"
        );

        let map = open::<TileMap>(&path);
        let flipped =
            map.levels.iter().flat_map(MapLevel::tiles).filter(|tile| tile.flip_x || tile.flip_y);
        assert_eq!(flipped.count(), figure(&expected.replace('(', ""), "flipped"), "{path:?}");
        let describe = |level: &MapLevel| {
            let layers = level.layers.iter().filter(|layer| layer.picture.is_none());
            let counts = [
                layers.clone().count(),
                level.entities().count(),
                level.tiles().count(),
                layers.map(|layer| layer.values.len()).sum(),
            ];
            let (size, place) = (level.size, level.world_position);
            let words = [
                level.name.clone(),
                format!("{} x {}", size.x, size.y),
                format!("{}, {}", place.x, place.y),
            ];
            words.into_iter().chain(counts.map(|count| count.to_string())).collect::<Vec<_>>()
        };
        let listed: Vec<_> =
            levels.iter().filter(|row| row[0] == project[0]).map(|row| row[1..].to_vec()).collect();
        assert_eq!(map.levels.iter().map(describe).collect::<Vec<_>>(), listed);
    }
}

#[test]
#[ignore = "needs the corpus in COINOP_CORPUS"]
fn every_tiled_map_gives_its_counts() {
    for row in tiled_rows() {
        let checked = finish(
            Folder::new().command().args(["check", "--json"]).arg(corpus("tiled").join(&row[0])),
        )
        .json();
        let counts = [figure(&row[4], "non-empty"), figure(&row[4], "object")];
        assert_eq!([&checked["tiles"], &checked["entities"]], counts, "{checked}");
    }
}

#[test]
#[ignore = "needs the corpus in COINOP_CORPUS"]
fn ldtk_levels_look_as_the_editor_exported_them() {
    let (folder, ldtk) = (Folder::new(), corpus("ldtk"));
    // The editor shows these backgrounds scaled, but its whole-level exports leave the scale out.
    // So it is taken out of a copy of the project too.
    let mut copy = Command::new("cp");
    assert!(
        copy.args(["-r", "--no-preserve=mode"])
            .arg(ldtk.join("external/."))
            .arg(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    for (level, name) in (1..).zip(["West", "East", "Pit", "Treasure_room"]) {
        let level_file = format!("sample/{:04}-{name}.ldtkl", level - 1);
        let mut json: serde_json::Value =
            serde_json::from_slice(&folder.read(&level_file)).unwrap();
        json["__bgPos"]["scale"] = serde_json::json!([1, 1]);
        folder.write(&level_file, json.to_string());
        let theirs = open::<Image>(&ldtk.join(format!("external/sample/png/{name}.png")));
        let ours = view(&folder, &folder.path("sample.ldtk"), level);
        assert_eq!(ours.size(), theirs.size());
        assert_eq!(differences(&ours, |x, y| Some(theirs.pixel(x, y))), 0, "{name}");
    }
    for level in 0..4 {
        let [back, front] = ["bg", "_Collisions"].map(|part| {
            open::<Image>(&ldtk.join(format!("tests/levelBgs/png/Level_{level}_{part}.png")))
        });
        let ours = view(&folder, &ldtk.join("tests/levelBgs.ldtk"), level + 1);
        assert_eq!(ours.size(), back.size());
        assert_eq!(
            differences(&ours, |x, y| Some(over(back.pixel(x, y), front.pixel(x, y)))),
            0,
            "{level}"
        );
    }
}

#[test]
#[ignore = "needs the corpus in COINOP_CORPUS, and tmxrasterizer"]
fn tiled_maps_look_as_tmxrasterizer_draws_them() {
    let folder = Folder::new();
    let run_qt = |command: &mut Command| {
        assert_eq!(
            finish(command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder.path(""))).status,
            0
        )
    };
    // Its tiles are parts of one image, which that release cannot draw.
    for row in tiled_rows().into_iter().filter(|row| !row[0].ends_with("forest.tmx")) {
        let path = corpus("tiled").join(&row[0]);
        let mut for_them = path.clone();
        if std::fs::read_to_string(&path).unwrap().contains(".tx") {
            // It does not read XML templates, so the editor writes them out first.
            for_them = folder.path("detached.tmx");
            run_qt(
                Command::new("tiled")
                    .args(["--detach-templates", "--export-map", "tmx"])
                    .arg(&path)
                    .arg(&for_them),
            );
        }
        run_qt(
            Command::new("tmxrasterizer")
                .arg("--no-smoothing")
                .arg(for_them)
                .arg(folder.path("theirs.png")),
        );
        let (ours, theirs) = (view(&folder, &path, 1), open::<Image>(&folder.path("theirs.png")));
        assert_eq!(ours.size(), theirs.size(), "{path:?}");

        let level = open::<TileMap>(&path).levels.remove(0);
        let corner = level.origin.as_vec2()
            + level.layers.iter().map(|layer| layer.offset).fold(Vec2::ZERO, Vec2::min);
        let (spots, grid) = (
            blind_spots(&level, corner),
            Rect { min: Vec2::ZERO, max: level.size.as_vec2() }
                .moved(level.origin.as_vec2() - corner),
        );
        let theirs = |x: u32, y: u32| {
            let place = vec2(x as f32, y as f32) + 0.5;
            // It leaves out the background colour that the editor shows.
            let behind = level.background.filter(|_| grid.contains(place)).unwrap_or(Colour::CLEAR);
            (!spots.iter().any(|spot| spot.contains(place)))
                .then(|| over(behind, theirs.pixel(x, y)))
        };
        // Objects may lie between pixels or be turned, and then two rasterisers round differently.
        let allowed =
            if level.entities().next().is_some() { ours.size().element_product() / 500 } else { 0 };
        assert!(differences(&ours, theirs) <= allowed as usize, "{path:?}");
    }
}
