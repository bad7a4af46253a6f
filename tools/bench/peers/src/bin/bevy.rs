//! The sprites and cubes in Bevy. Its update waits for the rasteriser, so its CPU time is read from
//! the kernel's count for each thread, leaving out the driver's.

use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::{RenderPlugin, settings::WgpuSettings};
use bevy::winit::WinitSettings;
use work::{Case, SCREEN, SPRITE_SIZE, Stopwatch};

#[derive(Component)]
struct Mover(work::Mover);

#[derive(Resource)]
struct Benchmark {
    case: Case,
    stopwatch: Stopwatch,
    cpu_so_far: Duration,
}

fn main() {
    let case = Case::from_arguments();
    let resolution = (SCREEN[0] as u32, SCREEN[1] as u32).into();
    let window = Some(Window { resolution, ..default() });
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: window, ..default() });
    // Otherwise it draws nothing until its shaders are ready, and those frames would be timed.
    let renderer = RenderPlugin {
        render_creation: WgpuSettings::default().into(),
        synchronous_pipeline_compilation: true,
        ..default()
    };
    App::new()
        .add_plugins(plugins.set(renderer))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(DirectionalLightShadowMap { size: 1024 })
        .insert_resource(Benchmark { case, stopwatch: default(), cpu_so_far: default() })
        .add_systems(Startup, spawn_sprites.run_if(move || case != Case::Meshes))
        .add_systems(Startup, spawn_cubes.run_if(move || case == Case::Meshes))
        .add_systems(Update, advance)
        .run();
}

fn spawn_sprites(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    benchmark: Res<Benchmark>,
) {
    commands.spawn((Camera2d, Msaa::Off));
    // Bevy batches only within one texture, so the images form one sheet, as its examples advise.
    let rows = if benchmark.case == Case::Mixed { work::IMAGES as u32 } else { 1 };
    let sheet = images.add(Image::new(
        Extent3d { width: SPRITE_SIZE, height: SPRITE_SIZE * rows, depth_or_array_layers: 1 },
        TextureDimension::D2,
        (0..rows as usize).flat_map(work::image).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    ));
    let grid = TextureAtlasLayout::from_grid(UVec2::splat(SPRITE_SIZE), 1, rows, None, None);
    let layout = layouts.add(grid);
    for (number, mover) in work::movers(benchmark.case).into_iter().enumerate() {
        let (mut sprite, mut z) = (Sprite::from_image(sheet.clone()), number as f32 * 1e-4);
        if benchmark.case == Case::Mixed {
            let (index, layer, [red, green, blue]) = work::sprite_style(number);
            sprite.texture_atlas = Some(TextureAtlas { layout: layout.clone(), index });
            sprite.color = Color::srgb_u8(red, green, blue);
            z += layer as f32 * 20.0;
        }
        commands.spawn((sprite, Transform::from_xyz(0.0, 0.0, z), Mover(mover)));
    }
}

fn spawn_cubes(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        Camera3d::default(),
        Projection::from(PerspectiveProjection { fov: work::FIELD_OF_VIEW, ..default() }),
        Transform::from_translation(work::CAMERA_POSITION.into()).looking_at(Vec3::ZERO, Vec3::Y),
        (Msaa::Sample4, Tonemapping::None, DebandDither::Disabled),
    ));
    let one_cascade =
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 220.0, ..default() };
    commands.spawn((
        DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() },
        Transform::default().looking_to(Vec3::from(work::SUN_DIRECTION), Vec3::Y),
        one_cascade.build(),
    ));
    let cube = meshes.add(Cuboid::from_length(1.0));
    let (metallic, perceptual_roughness) = (work::METALNESS, work::ROUGHNESS);
    let white = materials.add(StandardMaterial { metallic, perceptual_roughness, ..default() });
    for mover in work::movers(Case::Meshes) {
        commands.spawn((Mesh3d(cube.clone()), MeshMaterial3d(white.clone()), Mover(mover)));
    }
}

fn advance(mut benchmark: ResMut<Benchmark>, mut movers: Query<(&mut Mover, &mut Transform)>) {
    let now = engine_cpu_time();
    let cpu = now.saturating_sub(std::mem::replace(&mut benchmark.cpu_so_far, now));
    if !benchmark.stopwatch.lap(cpu, None) {
        return;
    }
    for (mut mover, mut transform) in &mut movers {
        mover.0.advance();
        if benchmark.case == Case::Meshes {
            transform.translation = mover.0.in_3d().into();
            continue;
        }
        let [x, y] = mover.0.position;
        transform.translation.x = x - SCREEN[0] / 2.0;
        transform.translation.y = SCREEN[1] / 2.0 - y;
        if benchmark.case == Case::Mixed {
            transform.rotation = Quat::from_rotation_z(-mover.0.angle());
        }
    }
}

/// The time on the main thread and in Bevy's task pools. The driver's queue thread has the
/// program's name too, so it is told apart by its id.
fn engine_cpu_time() -> Duration {
    let threads = std::fs::read_dir("/proc/self/task").expect("Linux").flatten();
    let nanoseconds = threads.filter_map(|thread| {
        let read = |name| std::fs::read_to_string(thread.path().join(name)).ok();
        let is_main = thread.file_name().to_str()? == std::process::id().to_string();
        let name = read("comm")?;
        let is_engine = is_main || name.contains("Task P") || name.contains("Compute");
        read("schedstat").filter(|_| is_engine)?.split(' ').next()?.parse::<u64>().ok()
    });
    Duration::from_nanos(nanoseconds.sum())
}
