//! Tests of the reader of `.hdr` panoramas.

use coinop_assets::backend::environment_pixels;
use coinop_assets::{Environment, Image};
use glam::vec3;

use crate::decode;

/// A file whose upper half is four times as bright as red, and whose lower half is black.
fn hdr(signature: &str, width: usize, height: usize) -> Vec<u8> {
    let header = format!("#?{signature}\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n");
    let half = width * height / 2;
    [header.as_bytes(), &[128, 0, 0, 131].repeat(half), &[0; 4].repeat(half)].concat()
}

#[test]
fn a_small_or_large_panorama_keeps_light_that_is_brighter_than_white() {
    for (signature, height) in [("RADIANCE", 2), ("RGBE", 600)] {
        let environment =
            decode::<Environment>("sky.hdr", hdr(signature, height * 2, height)).unwrap();
        let pixels = environment_pixels(&environment);
        assert_eq!(
            [pixels[0], pixels[pixels.len() - 1]],
            [vec3(4.0, 0.0, 0.0), vec3(0.0, 0.0, 0.0)]
        );
    }
}

#[test]
fn each_error_names_the_file_and_its_cause() {
    let huge = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 50000 +X 100000\n";
    for (bytes, cause) in [
        (hdr("RADIANCE", 4, 4), "twice as wide"),
        (hdr("RADIANCE", 4, 2)[..50].to_vec(), "cannot be read"),
        (huge.into(), "8192"),
        (Image::default().to_png(), "save the panorama as .hdr"),
    ] {
        let error = decode::<Environment>("sky.hdr", bytes).unwrap_err().to_string();
        assert!(error.starts_with("sky.hdr: ") && error.contains(cause), "{error}");
    }
}
