//! Makes a new level for each game with keys and clicks alone, clears it, saves it and shares it.

use coinop::Button::*;
use coinop::internal::DeviceEvent;
use coinop::math::vec2;

use super::designer::Designer;
use crate::program::TestDir;

fn start(folder: &TestDir, game: &str, template: &str, title: &str) -> Designer {
    let mut designer = Designer::at_title(folder, game);
    designer.click("Make a level").click(template).click("Level").click("Title").type_text(title);
    designer.click("Level");
    designer
}

/// Checks that the saved file plays by itself, and that a friend can race the link. Returns the link.
#[track_caller]
fn save_and_share(mut designer: Designer, folder: &TestDir, game: &str, file: &str) -> String {
    designer.ctrl(S);
    let file = format!("home/exports/{file}");
    assert_eq!(folder.run_json(&format!("check {file}"))["warnings"], serde_json::json!([]));
    assert_eq!(folder.run_json(&format!("run {game} {file} --bot"))["outcome"], "won");
    assert!(
        !folder.path(&format!("home/{game}/latest.replay")).exists(),
        "a playtest is not stored"
    );

    let link = designer.copy_link();
    assert!(folder.run_json(&format!("check {link}"))["cleared_in_ticks"].as_u64().unwrap() > 0);
    let shared = folder.run(&format!("share {game} {file}")).stdout;
    assert!(folder.run_json(&format!("check {shared}"))["cleared_in_ticks"].is_u64());

    let friends_folder = TestDir::new();
    let mut friend = Designer::at_title(&friends_folder, "hop");
    friend.send(DeviceEvent::Pasted(link.clone())).wait_for("Cleared by its author");
    let drawn = |friend: &mut Designer, item| {
        let scene = friend.frames(30).click(item).frames(60).app.scene();
        let count = scene.world.instances().len()
            + scene.canvas.items().count()
            + scene.hud.items().count();
        friend.press(&[Escape]).frames(20).click("Title screen");
        count
    };
    assert!(
        drawn(&mut friend, "Play") < drawn(&mut friend, "Race the author"),
        "no ghost is drawn"
    );
    link
}

#[test]
fn a_sokoban_level_is_made_cleared_saved_and_shared() {
    let folder = TestDir::new();
    let mut designer = start(&folder, "sokoban", "New level", "Two-step");
    designer
        .click("Crate")
        .click_tile(2, 1)
        .wait_for("Each crate needs a ring · Crates: 2 · Rings: 1");
    designer.click("Ring").click_tile(2, 0);
    designer.click("Wall").click_tile(-3, -3).wait_for("Solvable · Fewest pushes: 4");
    designer.clear_level(|player| {
        // The first two moves are a mistake, which the link leaves out.
        player.press(&[Up, Z, Right, Right, Right, Left, Left, Down, Right, Right]);
    });
    let link = save_and_share(designer, &folder, "sokoban", "Two-step.sok");
    let rows = "#########\n#  #    #\n#       #\n# @ $ . #\n#   $ . #\n#       #\n#########\n";
    assert_eq!(folder.read_text("home/exports/Two-step.sok"), format!("{rows}Title: Two-step\n"));
    assert_eq!(folder.run_json(&format!("check {link}"))["cleared_in_ticks"], 7 * 8 + 1);
}

#[test]
fn a_mirror_level_is_made_cleared_saved_and_shared() {
    let folder = TestDir::new();
    let mut designer = start(&folder, "sokoban", "New mirror level", "Bridge");
    designer.wait_for("Solvable");
    designer.click("Sea").click_tile(3, -1).wait_for("Impossible");
    designer.click("Crate").click_tile(-1, 2).click("Floor").click_tile(-2, 1).click_tile(1, 0);
    designer.press(&[Up, Left, Down, Down]).click("Crate").click_tile(1, -1).wait_for("Solvable");
    designer.clear_level(|player| {
        _ = player.press(&[Down, Down, Right, Right, Right, Right, Right, Down])
    });
    save_and_share(designer, &folder, "sokoban", "Bridge.lvl");
}

#[test]
fn a_maze_is_made_cleared_saved_and_shared() {
    let folder = TestDir::new();
    let mut designer = start(&folder, "maze", "New level", "Corridor");
    // Filling the sparks with hedge leaves only the four flowers, which are then walled in.
    designer
        .click("Fill")
        .click("Hedge")
        .click_tile(1, 0)
        .wait_for("Sparks that cannot be reached: 4");
    designer.step(-8, -7);
    designer.click("Rectangle").drag_by(14, 8).step(-13, -1);
    designer.click("Line").click("Spark").drag_by(12, 0);
    designer.click("Firefly").press(&[Space]).click("Burrow").click_tile(0, -1);
    designer.click("Line").click("Floor").step(0, -1);
    designer.drag_by(0, -5).click("Burrow").press(&[Space]).click("Floor").click_tile(0, 6);
    designer.wait_for("The bot finished");
    designer.clear_level(|player| _ = player.set(Left, true).frames(400).set(Left, false));
    save_and_share(designer, &folder, "maze", "Corridor.txt");
}

#[test]
fn a_platformer_level_is_made_cleared_saved_and_shared() {
    let folder = TestDir::new();
    let mut designer = start(&folder, "platformer", "New level", "Mind-the-gap");
    designer.click("Erase").step(4, 1);
    designer.drag_by(13, 0).step(0, 1);
    designer.drag_by(-13, 0).wait_for("No way found yet: it got");
    designer.click("Line").click("Ledge").step(0, -1);
    designer.drag_by(13, 0).click("Paint").click("Coin").step(-8, -1);
    designer.drag_by(4, 0).click("Lift").step(0, -6);
    designer.drag_by(3, 0).click("Wasp").click_tile(2, -3).wait_for("The bot finished");
    designer.clear_level(|player| _ = player.set(Right, true).frames(600).set(Right, false));
    let level = designer.level();
    let lift = level.objects.iter().find(|object| object.kind == "Lift").unwrap();
    assert_eq!(lift.points[1] - lift.points[0], vec2(48.0, 0.0));
    assert!(level.rows()[12].contains("ooooo") && level.rows()[13].contains("#--------------#"));
    save_and_share(designer, &folder, "platformer", "Mind-the-gap.tmx");
}

#[test]
fn a_shooter_stage_is_made_cleared_saved_and_shared() {
    let folder = TestDir::new();
    let mut designer = start(&folder, "shooter", "New level", "Skirmish");
    let five_seconds = designer.find("0:05").unwrap();
    designer.click_at(five_seconds + vec2(0.0, 50.0)).click("Courier").step(20, -30);
    // The drag draws the path, and a drag from the handle in its middle then bends it.
    designer.drag_by(0, 30).step(0, -15);
    designer.drag_by(-6, 0).click("Count").type_text("2");
    // The marker of the new wave is dragged five seconds on.
    let marker = five_seconds + vec2(0.0, 29.0);
    let ten_seconds = designer.find("0:10").unwrap();
    designer.drag(marker, marker.with_x(ten_seconds.x)).wait_for("The bot finished");
    let wave = designer.level().objects.pop().unwrap();
    assert_eq!(wave.points, [vec2(440.0, 20.0), vec2(380.0, 170.0), vec2(440.0, 320.0)]);
    assert_eq!(
        [&wave.kind, wave.properties.get("time"), wave.properties.get("count")],
        ["courier", "10", "2"]
    );
    designer.clear_level(|player| _ = player.set(Z, true).frames(900).set(Z, false));
    save_and_share(designer, &folder, "shooter", "Skirmish.cfg");
}
