//! Tests the screenshots, GIFs and WAV files that are exported with no window.

use std::collections::BTreeSet;

use coinop::internal::backend::sound_stream;
use coinop::{Image, Sound};

use crate::files::{decode, demo_replay};
use crate::program::{TestDir, run_to_end};

#[test]
fn a_wav_is_as_long_as_its_run_and_has_music_and_effects() {
    let folder = TestDir::new();
    folder.write("s.txt", "60\n1 right\n59");
    folder.run_json("run sokoban --inputs s.txt --wav step.wav");
    folder.run_json("run sokoban --ticks 120 --wav still.wav");
    let [moved, idle] = ["step.wav", "still.wav"].map(|name| decode::<Sound>(folder.path(name)));
    assert_eq!((moved.rate(), moved.channels(), moved.frames()), (48_000, 2, 96_000));

    let first = moved.samples().iter().zip(idle.samples()).position(|(a, b)| a != b).unwrap();
    assert!((96_000..98_000).contains(&first), "the step is first heard at sample {first}");
    let is_audible = |part: &[f32]| part.iter().any(|&sample| sample != 0.0);
    assert!(idle.samples().chunks(4800).skip(2).all(is_audible));
}

#[test]
fn no_games_audio_clips_and_all_are_about_equally_loud() {
    let folder = TestDir::new();
    for cabinet in coinop_arcade::cabinets() {
        folder.write("demo", demo_replay(cabinet.name()).to_bytes().unwrap());
        folder.run_json("replay demo --wav a.wav");
        let mut stream = sound_stream(&decode::<Sound>(folder.path("a.wav"))).unwrap();
        let mut energy = 0.0;
        let mut count = 0;
        while let Some(block) = stream.next_block().unwrap() {
            assert!(block.iter().all(|sample| sample.abs() < 0.9), "{}", cabinet.name());
            energy += block.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>();
            count += block.len();
        }
        let decibels = 10.0 * (energy / count as f64).log10();
        assert!((-23.0..-20.0).contains(&decibels), "{}: {decibels}", cabinet.name());
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_screenshot_and_a_gif_can_be_exported_and_a_replay_gives_the_same_screenshot_as_its_run() {
    let folder = TestDir::new();
    // A built-in level would show a hint in the run but not in the replay, so this uses a file.
    folder.write("a.xsb", "7#|#@-$-.#|7#");
    let line = "run sokoban a.xsb --bot --ticks 12 --record r --size 320x200 --screenshot a.png";
    folder.run_json(line);
    folder.run_json("replay r --size 320x200 --screenshot b.png --gif b.gif");
    let picture = decode::<Image>(folder.path("a.png"));
    assert_eq!(picture.size().to_array(), [320, 200]);
    assert_eq!(picture, decode::<Image>(folder.path("b.png")));
    assert!(picture.rgba().chunks(4).collect::<BTreeSet<_>>().len() > 1000);
    assert!(folder.read("b.gif").starts_with(b"GIF89a\x40\x01\xc8\x00"));
}

#[test]
#[ignore = "needs Vulkan and OpenGL"]
#[cfg(target_os = "linux")]
fn each_back_end_draws_the_same_picture_and_a_missing_one_falls_back() {
    let folder = TestDir::new();
    let draw = |backend: &str, expected: &str| {
        let line =
            format!("run sokoban --ticks 40 --size 400x300 --screenshot a.png --backend {backend}");
        let log = folder.run(&line).stderr;
        assert!(log.contains(&format!("drawing with {expected}")), "{log}");
        decode::<Image>(folder.path("a.png"))
    };
    let vulkan = draw("vulkan", "Vulkan");
    let gl = draw("gl", "OpenGL");
    assert_same_picture(&vulkan, &gl);
    assert_eq!(draw("dx12", "Vulkan"), vulkan);
    assert_ne!(draw("gl --quality low", "OpenGL"), gl);
}

#[test]
#[ignore = "needs Vulkan and OpenGL"]
#[cfg(target_os = "linux")]
fn an_opengl_like_nvidias_is_passed_over_and_a_truly_old_one_is_used() {
    for (extensions, expected) in [("", "Vulkan"), ("-GL_ARB_compute_shader", "OpenGL")] {
        let folder = TestDir::new();
        let mut command = folder.command();
        command.args("run hop --ticks 1 --size 200x150 --screenshot a.png --backend gl".split(' '));
        command.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
        let log = run_to_end(command.env("MESA_EXTENSION_OVERRIDE", extensions)).stderr;
        assert!(log.contains(&format!("drawing with {expected}")), "{log}");
        folder.run("run hop --ticks 1 --size 200x150 --screenshot b.png --backend vulkan");
        assert_same_picture(&decode(folder.path("a.png")), &decode(folder.path("b.png")));
    }
}

#[cfg(target_os = "linux")]
fn assert_same_picture(a: &Image, b: &Image) {
    let difference: u32 =
        a.rgba().iter().zip(b.rgba()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    assert!(difference < a.rgba().len() as u32, "the mean channel difference is 1 or more");
}
