//! A texture at every halving of its size, averaged in linear light.

use coinop_assets::{Colour, Image};
use glam::{UVec2, Vec4, vec4};

/// Enough to tell the darkest levels apart.
const LIGHT_STEPS: usize = 4095;

/// Sizes and sRGB bytes, largest first. With `premultiply`, colours are weighted by their alpha.
pub(super) fn levels(image: &Image, premultiply: bool) -> Vec<(UVec2, Vec<u8>)> {
    let light_of: [f32; 256] =
        std::array::from_fn(|level| Colour::rgba(level as u8, 0, 0, 0).to_linear().x);
    let midpoints: Vec<f32> = light_of.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let level_of =
        |step| midpoints.partition_point(|&it| it < step as f32 / LIGHT_STEPS as f32) as u8;
    let level_of: Vec<u8> = (0..=LIGHT_STEPS).map(level_of).collect();
    let decode = |&[r, g, b, a]: &[u8; 4]| {
        vec4(
            light_of[usize::from(r)],
            light_of[usize::from(g)],
            light_of[usize::from(b)],
            f32::from(a) / 255.0,
        )
    };
    let encode = |light: Vec4| {
        let level =
            |light: f32| level_of[((light * LIGHT_STEPS as f32 + 0.5) as usize).min(LIGHT_STEPS)];
        [level(light.x), level(light.y), level(light.z), (light.w * 255.0 + 0.5) as u8]
    };

    let mut largest = image.rgba().to_vec();
    for pixel in largest.as_chunks_mut().0.iter_mut().filter(|pixel| premultiply && pixel[3] < 255)
    {
        let light = decode(pixel);
        *pixel = encode((light * light.w).with_w(light.w));
    }
    let halve = |(size, bytes): &(UVec2, Vec<u8>)| {
        let half = (*size / 2).max(UVec2::ONE);
        let read = |x: u32, y: u32| {
            decode(&bytes.as_chunks().0[(y.min(size.y - 1) * size.x + x.min(size.x - 1)) as usize])
        };
        let mean = |x, y| (read(x, y) + read(x + 1, y) + read(x, y + 1) + read(x + 1, y + 1)) / 4.0;
        let mut pixels = Vec::with_capacity(half.element_product() as usize);
        (0..half.y).for_each(|y| pixels.extend((0..half.x).map(|x| encode(mean(x * 2, y * 2)))));
        (half != *size).then(|| (half, pixels.into_flattened()))
    };
    std::iter::successors(Some((image.size(), largest)), halve).collect()
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn black_and_white_average_to_half_the_light() {
        let stripes =
            Image::from_fn(
                uvec2(4, 1),
                |x, _| if x % 2 == 0 { Colour::WHITE } else { Colour::BLACK },
            );
        let levels = levels(&stripes, false);
        assert_eq!((levels.len(), &levels[2].1[..]), (3, &[188, 188, 188, 255][..]));
    }

    #[test]
    fn an_invisible_pixels_colour_is_left_out() {
        let edge = Image::from_fn(uvec2(2, 1), |x, _| {
            [Colour::hex(0xff0000), Colour::rgba(0, 255, 0, 0)][x as usize]
        });
        assert_eq!(levels(&edge, true)[1].1, [188, 0, 0, 128]);
    }
}
