//! Checks tone mapping and bloom.

use coinop::internal::backend::Quality;
use coinop::prelude::*;

use crate::renderer::{RED, Renderer, assert_all_near, assert_near, pixels};

const SIDE: u32 = 64;

/// Draws a square of a quarter of the screen's width that emits red.
fn show_emitter(renderer: &mut Renderer, strength: f32) {
    renderer.clear(UVec2::splat(SIDE));
    let mut material = Material::new(Colour::BLACK).with_emissive(RED);
    material.emissive_strength = strength;
    let model = renderer.add_model(Mesh::plane(Vec2::ONE), material);
    renderer.look_down(4.0).model(model, Vec3::ZERO);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn tone_mapping_follows_khronos_pbr_neutral_and_leaves_the_hud_alone() {
    // These are the specification's results for pure red, in linear light.
    let cases = [
        (0.5, vec3(0.5, 0.0, 0.0)),
        (1.0, vec3(0.88, 0.01556, 0.01556)),
        (8.0, vec3(0.9923, 0.5085, 0.5085)),
    ];
    for mut renderer in Renderer::on_each_back_end(SIDE, SIDE) {
        for (light, expected) in cases {
            show_emitter(&mut renderer, light * 2.0);
            renderer.scene.tone_mapping = Some(ToneMapping::new(0.5));
            renderer.scene.hud.rect(Rect::new(0.0, 0.0, 100.0, 100.0), RED);
            let picture = renderer.paint();
            assert_near(
                picture.pixel(SIDE / 2, SIDE / 2),
                Colour::from_linear(expected.extend(1.0)),
            );
            assert_eq!(picture.pixel(2, 2), RED);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn low_quality_maps_tones_but_has_no_bloom() {
    let mut renderer = Renderer::with_settings(None, Quality::Low, SIDE);
    show_emitter(&mut renderer, 8.0);
    renderer.scene.tone_mapping = Some(ToneMapping::new(1.0));
    renderer.scene.bloom = Some(Bloom::new(1.0));
    let picture = renderer.paint();
    assert!(picture.pixel(SIDE / 2, SIDE / 2).g > 170);
    assert_eq!(picture.pixel(20, SIDE / 2), Colour::BLACK);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bloom_spreads_only_what_is_brighter_than_its_threshold() {
    for mut renderer in Renderer::on_each_back_end(SIDE, SIDE) {
        let mut glow = |strength, bloom| {
            show_emitter(&mut renderer, strength);
            renderer.scene.bloom = Some(bloom);
            let picture = renderer.paint();
            [20, 4].map(|x| picture.pixel(x, SIDE / 2).r)
        };
        assert_eq!(glow(0.95, Bloom::new(1.0)), [0, 0]);
        let [near, far] = glow(4.0, Bloom::new(1.0));
        assert!(near > far + 30 && far > 0, "{near} {far}");
        assert!(glow(0.95, Bloom::new(1.0).with_threshold(0.2))[0] > 30);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_canvas_is_unchanged_by_bloom_until_additive_items_pass_white() {
    for mut renderer in Renderer::on_each_back_end(SIDE, SIDE) {
        let canvas = &mut renderer.scene.canvas;
        canvas.circle(Vec2::splat(32.0), 8.0, Colour::hex(0xe08040));
        canvas.blended(BlendMode::Overlay, |canvas| {
            _ = canvas.circle(Vec2::splat(36.0), 8.0, Colour::hex(0x4080c0))
        });
        let plain = pixels(&renderer.paint());
        renderer.scene.bloom = Some(Bloom::new(1.0));
        assert_all_near(&renderer.paint(), &plain);
        renderer.scene.canvas.circle(Vec2::splat(32.0), 8.0, Colour::WHITE).additive(true);
        assert!(renderer.paint().pixel(20, 32).r > 30);
    }
}
