//! A long run of sprites takes a faster way through the renderer, which must not show.

use coinop::prelude::*;

use crate::pixels_2d::{Easel, GREEN, RED, assert_near, pixels};

const COLUMNS: u32 = 64;
const ROWS: u32 = 48;
const SIZE: UVec2 = uvec2(COLUMNS * 8, ROWS * 8);
const COUNT: u32 = COLUMNS * ROWS;

fn place(number: u32) -> Vec2 {
    uvec2(number % COLUMNS, number / COLUMNS).as_vec2() * 8.0 + 4.0
}

/// Draws a grid of sprites that `dress` varies, in runs of `length`. A shape ends a run.
fn paint_grid(
    easel: &mut Easel,
    images: &[Handle<Image>],
    dress: fn(&mut Sprite, &mut Rng),
    length: u32,
) -> Vec<Colour> {
    easel.clear(SIZE);
    let (canvas, mut rng) = (&mut easel.scene.canvas, Rng::new(1));
    for number in 0..COUNT {
        let image = images[number as usize % images.len()];
        dress(canvas.sprite(image, place(number)).size(Vec2::splat(6.0)), &mut rng);
        if (number + 1) % length == 0 {
            canvas.circle(Vec2::splat(-10.0), 1.0, RED);
        }
    }
    pixels(&easel.paint())
}

fn turn_and_tint(sprite: &mut Sprite, rng: &mut Rng) {
    sprite.rotation(rng.fraction()).tint(RED.mix(GREEN, rng.fraction())).anchor(Anchor::TOP);
}

fn vary_everything(sprite: &mut Sprite, rng: &mut Rng) {
    turn_and_tint(sprite, rng);
    sprite.flip_x(rng.chance(0.5)).flip_y(rng.chance(0.5)).additive(rng.chance(0.5));
    sprite.opacity(rng.fraction()).flash(rng.fraction()).scale(rng.float(0.5..2.0));
    if rng.chance(0.5) {
        sprite.region(Rect::centred(Vec2::splat(rng.float(1.0..3.0)), Vec2::splat(2.0)));
        sprite.filter(Filter::Crisp);
    }
}

/// Each half of the grid starts with twins of its own, and then they differ in one thing.
fn start_with_twins(sprite: &mut Sprite, _: &mut Rng) {
    let row = sprite.position.y as u32 / 8;
    sprite.filter(Filter::Nearest).rotation((row / 24) as f32).flip_x(row == 20);
    sprite.tint(if row == 44 { GREEN } else { Colour::WHITE });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_long_run_looks_like_its_sprites_drawn_one_by_one() {
    for mut easel in Easel::on_each_back_end(SIZE.x, SIZE.y) {
        // The last is too large to share a page of the atlas.
        let images = [(4, 4), (5, 3), (2048, 4)].map(|(width, height)| {
            let colour = |x: u32, y: u32| Colour::rgba((x % 4 * 80) as u8, (y * 80) as u8, 99, 200);
            easel.assets.insert(&width.to_string(), Image::from_fn(uvec2(width, height), colour))
        });
        for images in [&images[..1], &images] {
            for dress in
                [|_: &mut Sprite, _: &mut Rng| (), turn_and_tint, vary_everything, start_with_twins]
            {
                let [run, apart] =
                    [COUNT / 2, 1].map(|length| paint_grid(&mut easel, images, dress, length));
                assert!(run.iter().filter(|&&pixel| pixel != Colour::BLACK).count() > 20_000);
                run.into_iter().zip(apart).for_each(|(run, apart)| assert_near(run, apart));
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_long_run_shows_a_replaced_image() {
    let mut easel = Easel::new(SIZE.x, SIZE.y);
    for (colour, side) in [(RED, 2), (GREEN, 8)] {
        let image = easel.assets.insert("a", Image::from_fn(UVec2::splat(side), |_, _| colour));
        easel.clear(SIZE);
        (0..COUNT).for_each(|number| _ = easel.scene.canvas.sprite(image, place(number)));
        let covered = pixels(&easel.paint()).into_iter().filter(|&pixel| pixel == colour).count();
        assert_eq!(covered as u32, COUNT * side * side);
    }
}
