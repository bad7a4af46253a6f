//! Checks the 2D lights, their shadows and normal maps.

use std::f32::consts::{FRAC_PI_2, PI};

use coinop::internal::backend::Quality;
use coinop::prelude::*;

use crate::renderer::{GREEN, RED, Renderer, assert_near};

const SIDE: u32 = 128;
const GREY: Colour = Colour::hex(0x808080);
const MIDDLE: Vec2 = Vec2::splat(64.0);

/// Starts a scene with a grey floor and no ambient light.
fn darken(renderer: &mut Renderer) -> &mut Lighting2d {
    renderer.clear(UVec2::splat(SIDE));
    renderer.scene.canvas.rect(Rect::centred(MIDDLE, Vec2::splat(200.0)), GREY);
    renderer.scene.lighting.ambient = Colour::BLACK;
    &mut renderer.scene.lighting
}

#[test]
#[ignore = "needs a graphics adapter"]
fn light_multiplies_the_lit_layers_and_nothing_above_them() {
    for mut renderer in Renderer::at_each_quality(SIDE) {
        let lighting = darken(&mut renderer);
        lighting.ambient = Colour::hex(0x008000);
        lighting.top_layer = 0;
        lighting.light(vec2(40.0, 30.0), 25.0, RED).strength(1.5);
        renderer.scene.canvas.layer(1).rect(Rect::new(100.0, 100.0, 20.0, 20.0), Colour::WHITE);
        let picture = renderer.paint();
        assert_near(picture.pixel(40, 30), Colour::hex(0xc04000));
        assert_near(picture.pixel(40, 98), Colour::hex(0x004000));
        assert_eq!(picture.pixel(110, 110), Colour::WHITE);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn sixty_four_lights_each_cast_their_own_shadow() {
    for mut renderer in Renderer::on_each_back_end(SIDE, SIDE) {
        let lighting = darken(&mut renderer);
        let cells = (0..64).map(|index| {
            (uvec2(index % 8, index / 8) * 16 + 8, if index % 3 == 0 { 1 } else { -1 })
        });
        for (centre, side) in cells.clone() {
            lighting.light(centre.as_vec2() + 0.5, 8.0, Colour::WHITE);
            lighting.rect_occluder(Rect::centred(
                centre.as_vec2() + vec2(0.5 + side as f32 * 2.0, 0.5),
                vec2(1.0, 3.0),
            ));
        }
        let picture = renderer.paint();
        for (centre, side) in cells {
            let [behind, opposite] = [side, -side]
                .map(|side| picture.pixel(centre.x.wrapping_add_signed(side * 4), centre.y).r);
            assert!(behind < 5 && opposite > 60, "{centre}: {behind} {opposite}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_penumbra_widens_with_distance_and_softness() {
    let mut renderer = Renderer::new(SIDE, SIDE);
    let mut penumbra_widths = |softness| {
        let lighting = darken(&mut renderer);
        lighting.light(vec2(0.0, 64.0), 2000.0, Colour::WHITE).softness(softness);
        lighting.rect_occluder(Rect::new(38.0, 64.0, 2.0, 100.0));
        let picture = renderer.paint();
        [50, 120].map(|x| (0..SIDE).filter(|&y| (8..120).contains(&picture.pixel(x, y).r)).count())
    };
    let [near, far] = penumbra_widths(6.0);
    assert!(near <= 4 && far >= 12, "{near} {far}");
    assert!(penumbra_widths(0.0)[1] <= 2);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wall_of_tiles_is_lit_on_its_face_and_dark_behind_and_a_cone_lights_one_way() {
    let mut renderer = Renderer::new(SIDE, SIDE);
    let walls =
        CollisionGrid::new(Grid::from_fn(ivec2(8, 8), |tile| tile.y == 5), Vec2::splat(16.0));
    let lighting = darken(&mut renderer);
    lighting.wall_occluders(&walls, walls.bounds());
    lighting.light(MIDDLE, 400.0, Colour::WHITE).softness(2.0).cone(FRAC_PI_2, 0.8);
    let picture = renderer.paint();
    let [above, before, face, behind] = [50, 76, 81, 100].map(|y| picture.pixel(64, y).r);
    assert!(
        above == 0 && before > 120 && face > 100 && behind == 0,
        "{above} {before} {face} {behind}"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_normal_map_turns_and_flips_with_its_sprite_and_is_hidden_by_what_covers_it() {
    for mut renderer in Renderer::at_each_quality(SIDE) {
        let image = renderer.add_image(2, &[GREY; 4]);
        let plain = renderer.add_image(2, &[Colour::hex(0x818181); 4]);
        let leans_right = renderer.add_image(2, &[Colour::hex(0xda80da); 4]);
        let leans_up = renderer.add_image(2, &[Colour::hex(0x80dada); 4]);
        let mut brightest_side = |normals, draw: &dyn Fn(&mut Canvas)| {
            let mut sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| {
                let lighting = darken(&mut renderer);
                lighting.normal_map(image, normals);
                lighting.light(MIDDLE + side * 40.0, 400.0, Colour::WHITE).height(40.0);
                draw(&mut renderer.scene.canvas);
                (side, renderer.paint().pixel(64, 64).r)
            });
            sides.sort_by_key(|&(_, red)| red);
            if sides[3].1 - sides[2].1 > 40 { sides[3].0 } else { Vec2::ZERO }
        };
        let sprite = |canvas: &mut Canvas, rotation, is_flipped| {
            canvas.sprite(image, MIDDLE).scale(16.0).rotation(rotation).flip_x(is_flipped);
        };
        assert_eq!(brightest_side(leans_right, &|canvas| sprite(canvas, 0.0, false)), Vec2::X);
        assert_eq!(brightest_side(leans_right, &|canvas| sprite(canvas, 0.0, true)), Vec2::NEG_X);
        assert_eq!(
            brightest_side(leans_right, &|canvas| sprite(canvas, FRAC_PI_2, false)),
            Vec2::Y
        );
        assert_eq!(brightest_side(leans_up, &|canvas| sprite(canvas, 0.0, false)), Vec2::NEG_Y);
        assert_eq!(brightest_side(leans_up, &|canvas| sprite(canvas, PI, false)), Vec2::Y);
        let covered = |canvas: &mut Canvas| {
            sprite(canvas, 0.0, false);
            canvas.sprite(plain, MIDDLE).scale(8.0);
        };
        assert_eq!(brightest_side(leans_up, &covered), Vec2::ZERO);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn low_quality_leaves_out_decorative_lighting() {
    for (quality, expected) in [(Quality::High, Colour::hex(0x008000)), (Quality::Low, GREY)] {
        let mut renderer = Renderer::with_settings(None, quality, SIDE);
        let lighting = darken(&mut renderer);
        lighting.ambient = GREEN;
        lighting.is_decorative = true;
        assert_near(renderer.paint().pixel(64, 64), expected);
    }
}
