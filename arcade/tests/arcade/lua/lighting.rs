//! Checks that a script's lights reach the picture.

use coinop::{Colour, Image};

use crate::files::{decode, green_panorama};
use crate::program::TestDir;

/// Returns the left, middle and right pixels of a game whose `draw` has this body.
fn picture(constants: &str, draw: &str) -> [Colour; 3] {
    let folder = TestDir::new();
    folder.write("game/sky.hdr", green_panorama());
    let game = "name = 'lit', start = function() return {} end, step = function() end";
    folder.write(
        "game/main.lua",
        format!("{constants}\nreturn {{ {game}, draw = function() {draw} end }}"),
    );
    folder.run_json("run game --ticks 1 --screenshot out.png --size 96x72");
    let picture = decode::<Image>(folder.path("out.png"));
    [28, 48, 68].map(|x| picture.pixel(x, 36))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_light_on_the_canvas_is_blocked_by_a_grid_and_by_each_shape() {
    let grid = "local walls = coinop.grid.new(2, 1, 80) walls:set(1, 1, 1)";
    let scene = "coinop.backdrop(0x808080) coinop.lighting.ambient(0) coinop.lighting.light(-40, 10, 2000, 0xff0000, { softness = 0 })";
    for occluder in [
        "walls(walls)",
        "rect(50, -50, 9, 99)",
        "circle(50, 0, 30)",
        "polygon({ 50, -50, 60, 0, 50, 50 })",
    ] {
        let [left, _, right] = picture(grid, &format!("{scene} coinop.lighting.{occluder}"));
        assert!(left.r > 120 && left.g == 0 && right.r == 0, "{occluder}: {left:?} {right:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_panorama_is_the_sky_and_is_tone_mapped_or_blooms() {
    let constants = "local sky, dot = coinop.panorama('sky.hdr'), coinop.speck('disc')";
    let world = "coinop.world.environment({ panorama = sky, visible = true }) coinop.world.billboard(dot, 0, 0, 0, 2, { tint = 0 })";
    let [sky, dot, _] = picture(constants, world);
    assert_eq!([sky, dot], [Colour::hex(0x00ff00), Colour::BLACK]);
    assert!(picture(constants, &format!("{world} coinop.tone_mapping()"))[0].r > 80);
    assert!(picture(constants, &format!("{world} coinop.bloom(0.5)"))[1].g > 80);
}
