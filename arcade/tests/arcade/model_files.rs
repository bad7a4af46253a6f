//! Checks and views small models that are written as real exporters write them.

use coinop::prelude::*;

use crate::files::{decode, fixture};
use crate::program::TestDir;

#[test]
fn legal_gltf_files_pass_the_check() {
    for (name, animations) in [("empty-scene", 0), ("channel-without-node", 1), ("count-4.0", 0)] {
        let dir = TestDir::new();
        dir.copy_in("a.gltf", &fixture(&format!("models/{name}.gltf")));
        let report = dir.run_json("check a.gltf");
        assert_eq!(report["triangles"], 2, "{name}");
        assert_eq!(report["animations"], animations, "{name}");
        assert_eq!(decode::<Model>(dir.path("a.gltf")).warnings, [], "{name}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn mtl_options_choose_the_stripe_that_is_shown() {
    let [red, green, blue] = [0, 1, 2];
    for (name, channel) in [
        ("texture-offset", blue),
        ("texture-scale", green),
        ("option-after-name", red),
        ("tr-one", red),
    ] {
        let dir = TestDir::new();
        for file in [&*format!("{name}.obj"), &*format!("{name}.mtl"), "stripes.png"] {
            dir.copy_in(file, &fixture(&format!("models/{file}")));
        }
        dir.run(&format!("view {name}.obj --screenshot out.png --size 160x120"));
        let middle = decode::<Image>(dir.path("out.png")).pixel(80, 60);
        for (index, value) in middle.to_bytes()[..3].iter().enumerate() {
            assert!(
                if index == channel { *value > 200 } else { *value < 40 },
                "{name}: {middle:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_viewer_lights_a_compressed_model_with_a_panorama_from_another_folder() {
    let dir = TestDir::new();
    dir.write("skies/green.hdr", crate::files::green_panorama());
    dir.copy_in(
        "models/ball.glb",
        &crate::files::repo_path("engine/assets/tests/fixtures/models/ball-draco.glb"),
    );
    assert_eq!(dir.run_json("check skies/green.hdr")["kind"], "environment");
    dir.run("view models/ball.glb --environment skies/green.hdr --screenshot out.png --size 64x64");
    let picture = decode::<Image>(dir.path("out.png"));
    // The ball is red and blue metal, so it reflects little of the green.
    assert!(picture.pixel(1, 1).g > 240 && picture.pixel(32, 28).g < 60);
    dir.run("view models/ball.glb --environment out.png --screenshot b.png")
        .assert_failed(1, "out.png: this is not a Radiance image");
    dir.run("view skies/green.hdr").assert_failed(1, "--environment");
}
