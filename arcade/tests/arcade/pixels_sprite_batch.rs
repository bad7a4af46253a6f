//! Checks that the renderer's fast path for large batches of sprites draws the same pixels.

use coinop::prelude::*;

use crate::files::solid_image;
use crate::renderer::{GREEN, RED, Renderer, assert_all_near, pixels};

const COLUMNS: u32 = 64;
const ROWS: u32 = 48;
const SIZE: UVec2 = uvec2(COLUMNS * 8, ROWS * 8);
const COUNT: u32 = COLUMNS * ROWS;
const VARIATIONS: [Vary; 4] = [|_, _| (), rotate_and_tint, vary_everything, vary_a_later_row];

type Vary = fn(&mut Sprite, &mut Rng);

fn position(index: u32) -> Vec2 {
    uvec2(index % COLUMNS, index / COLUMNS).as_vec2() * 8.0 + 4.0
}

/// Draws a grid of sprites that `vary` varies, in batches of `length`. A shape ends a batch.
fn paint_grid(renderer: &mut Renderer, images: &[Handle<Image>], vary: Vary, length: u32) -> Image {
    renderer.clear(SIZE);
    let canvas = &mut renderer.scene.canvas;
    let mut rng = Rng::new(1);
    for index in 0..COUNT {
        let image = images[index as usize % images.len()];
        vary(canvas.sprite(image, position(index)).size(Vec2::splat(6.0)), &mut rng);
        if (index + 1) % length == 0 {
            canvas.circle(Vec2::splat(-10.0), 1.0, RED);
        }
    }
    renderer.paint()
}

fn rotate_and_tint(sprite: &mut Sprite, rng: &mut Rng) {
    sprite.rotation(rng.fraction()).tint(RED.mix(GREEN, rng.fraction())).anchor(Anchor::TOP);
}

fn vary_everything(sprite: &mut Sprite, rng: &mut Rng) {
    rotate_and_tint(sprite, rng);
    sprite.flip_x(rng.chance(0.5)).flip_y(rng.chance(0.5)).additive(rng.chance(0.5));
    sprite.opacity(rng.fraction()).flash(rng.fraction()).scale(rng.float(0.5..2.0));
    if rng.chance(0.5) {
        sprite.region(Rect::centred(Vec2::splat(rng.float(1.0..3.0)), Vec2::splat(2.0)));
        sprite.filter(Filter::Crisp);
    }
}

/// Each half of the grid starts with identical sprites, and a later row differs in one property.
fn vary_a_later_row(sprite: &mut Sprite, _: &mut Rng) {
    let row = sprite.position.y as u32 / 8;
    sprite.filter(Filter::Nearest).rotation((row / 24) as f32).flip_x(row == 20);
    sprite.tint(if row == 44 { GREEN } else { Colour::WHITE });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_large_batch_looks_like_its_sprites_drawn_one_by_one() {
    for mut renderer in Renderer::on_each_back_end(SIZE.x, SIZE.y) {
        // The last image is too large to share a page of the atlas.
        let images = [(4, 4), (5, 3), (2048, 4)].map(|(width, height)| {
            let colour = |x: u32, y: u32| Colour::rgba((x % 4 * 80) as u8, (y * 80) as u8, 99, 200);
            renderer.assets.insert(&width.to_string(), Image::from_fn(uvec2(width, height), colour))
        });
        for images in [&images[..1], &images] {
            for vary in VARIATIONS {
                let [batch, separate] =
                    [COUNT / 2, 1].map(|length| paint_grid(&mut renderer, images, vary, length));
                let lit = pixels(&batch).iter().filter(|&&pixel| pixel != Colour::BLACK).count();
                assert!(lit > 20_000);
                assert_all_near(&batch, &pixels(&separate));
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_large_batch_shows_a_replaced_image() {
    let mut renderer = Renderer::new(SIZE.x, SIZE.y);
    for (colour, side) in [(RED, 2), (GREEN, 8)] {
        let image = renderer.assets.insert("a", solid_image(side, side, colour));
        renderer.clear(SIZE);
        for index in 0..COUNT {
            renderer.scene.canvas.sprite(image, position(index));
        }
        let covered =
            pixels(&renderer.paint()).into_iter().filter(|&pixel| pixel == colour).count();
        assert_eq!(covered as u32, COUNT * side * side);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_batch_of_rotated_sprites_loses_nothing_by_skipping_their_transparent_margins() {
    for mut renderer in Renderer::on_each_back_end(64, 64) {
        let is_inside = |x, y| (2..7).contains(&x) && (3..6).contains(&y);
        let image = Image::from_fn(uvec2(10, 8), |x, y| {
            Colour::rgba(255, x as u8 * 25, 0, u8::from(is_inside(x, y)) * 200)
        });
        let image = renderer.assets.insert("padded", image);
        let [alone, batched] = [0, 2000].map(|hidden_sprites| {
            renderer.clear(uvec2(64, 64));
            let canvas = &mut renderer.scene.canvas;
            canvas
                .sprite(image, vec2(20.0, 20.0))
                .scale(4.0)
                .rotation(0.4)
                .flip_x(true)
                .opacity(0.7);
            canvas
                .sprite(image, vec2(30.0, 25.0))
                .scale(4.0)
                .anchor(Anchor::TOP_LEFT)
                .additive(true);
            for _ in 0..hidden_sprites {
                canvas.sprite(image, Vec2::splat(-99.0));
            }
            renderer.paint()
        });
        assert_all_near(&batched, &pixels(&alone));
    }
}
