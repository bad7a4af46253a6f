//! Models posed by the GPU, against the same poses worked out on the CPU.

use coinop::prelude::*;

use crate::pixels_2d::{Easel, pixels};

/// Draws a row of copies and their shadows, and counts the draw calls.
fn row(model: &Model, poses: &[Pose], frozen: bool) -> (Vec<Colour>, usize) {
    let mut easel = Easel::new(256, 96);
    let (low, high) = model.bounds();
    let scale = 2.0 / low.distance(high);
    let floor = Model::new(Mesh::plane(Vec2::splat(30.0)), Material::default());
    let world = &mut easel.scene.world;
    world.camera = Camera3d::new(vec3(1.0, 5.0, 9.0), Vec3::Y * 0.5, Lens::Orthographic(4.0));
    world.model(easel.assets.insert("floor", floor), Vec3::NEG_Y);
    let animated = easel.assets.insert("animated", model.clone());
    for (number, &pose) in poses.iter().enumerate() {
        let place = Vec3::X * (number as f32 * 2.5 - 2.5);
        let copy = match frozen {
            true => {
                world.model(easel.assets.insert(&number.to_string(), model.frozen(pose)), place)
            }
            false => world.posed(animated, pose, place),
        };
        copy.rotate(Quat::from_rotation_y(1.0)).scale(scale);
    }
    (pixels(&easel.paint()), easel.painter.draw_calls())
}

fn assert_drawn_as_frozen(file: &File, poses: &[Pose]) {
    let model = Model::decode(file).unwrap();
    let drawn = row(&model, poses, false).0;
    let differences = |other: Vec<Colour>| {
        drawn.iter().zip(other).filter(|(a, b)| a.to_vec4().distance(b.to_vec4()) > 0.05).count()
    };
    let from_frozen = differences(row(&model, poses, true).0);
    let from_rest = differences(row(&model, &vec![Pose::REST; poses.len()], true).0);
    assert!(from_frozen < 10 && from_rest > 30, "{}: {from_frozen}, {from_rest}", file.name());
}

fn sprout() -> File {
    let path = "/../engine/coinop/examples/assets/sprout.glb";
    File::open(format!("{}{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_copy_and_its_shadow_take_their_own_pose() {
    let (idle, run) = (Pose::looping("Idle", 0.6), Pose::looping("Run", 0.15));
    assert_drawn_as_frozen(&sprout(), &[idle, run, idle.blend(run.later(0.3), 0.5)]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_crowd_in_different_poses_takes_the_draw_calls_of_one() {
    let model = Model::decode(&sprout()).unwrap();
    let poses: Vec<_> = (0..200).map(|copy| Pose::looping("Run", copy as f32 * 0.01)).collect();
    assert_eq!(row(&model, &poses, false).1, row(&model, &poses[..1], false).1);
}

#[test]
#[ignore = "reads the corpus named by COINOP_CORPUS"]
fn corpus_skins_nodes_and_morphs_are_drawn_as_they_are_worked_out() {
    let corpus = Source::folder(std::env::var_os("COINOP_CORPUS").expect("COINOP_CORPUS is set"));
    for name in ["Fox", "RiggedFigure", "AnimatedMorphCube", "BoxAnimated/BoxAnimated"] {
        let file = corpus.read(&format!("models/gltf/{name}.glb")).unwrap();
        assert_drawn_as_frozen(&file, &[0.4, 1.0, 2.6].map(|seconds| Pose::looping(0, seconds)));
    }
}
