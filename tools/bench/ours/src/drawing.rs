//! Draws a benchmark scene as a game with no rules. The crate `work` defines the scenes, and is
//! shared with the other engines that Coinop is compared with.

use coinop::prelude::*;
use work::{Case, Mover, SCREEN, SPRITE_SIZE, Stopwatch};

const PARTICLES: Effect = Effect {
    count: 100_000.0,
    life: (5.0, 10.0),
    speed: (5.0, 60.0),
    size: (1.0, 0.5),
    spin: 3.0,
    ..Effect::FIREWORKS
};

struct BenchView {
    case: Case,
    movers: Vec<Mover>,
    images: [Handle<Image>; work::IMAGES],
    cube: Handle<Model>,
    particles: Particles,
    stopwatch: Stopwatch,
}

impl View<()> for BenchView {
    fn new(_: &Sim<()>, assets: &mut Assets) -> Result<Self> {
        let case = Case::from_arguments();
        let mut particles = Particles::new(assets, SPRITE_SIZE as f32);
        if case == Case::Particles {
            particles.burst_2d(&PARTICLES, Vec2::from(SCREEN) / 2.0);
        }
        Ok(Self {
            case,
            movers: if case == Case::Particles { Vec::new() } else { work::movers(case) },
            images: images(assets),
            cube: assets.insert(
                "cube",
                Model::new(
                    Mesh::cuboid(Vec3::ONE),
                    Material::default()
                        .with_metalness(work::METALNESS)
                        .with_roughness(work::ROUGHNESS),
                ),
            ),
            particles,
            stopwatch: Stopwatch::default(),
        })
    }

    fn update(&mut self, frame: &Frame<()>, _: &mut Assets, _: &mut Sounds) {
        // `lap` records the frame, and returns false once the timing is over.
        if self.stopwatch.lap(frame.last_frame.cpu, Some(frame.last_frame.draw_calls)) {
            for mover in &mut self.movers {
                mover.advance();
            }
            self.particles.update(1.0 / 60.0);
        }
    }

    fn draw(&self, _: &Frame<()>, scene: &mut Scene) {
        scene.backdrop = Backdrop::plain(Colour::BLACK);
        let canvas = &mut scene.canvas;
        let world = &mut scene.world;
        canvas.camera = Camera2d::new(Vec2::from(SCREEN) / 2.0, SCREEN.into());
        match self.case {
            Case::Sprites => {
                for mover in &self.movers {
                    canvas.sprite(self.images[0], mover.position.into());
                }
            }
            Case::Mixed => draw_mixed(canvas, &self.movers, &self.images),
            Case::Meshes => {
                let lens = Lens::Perspective(work::FIELD_OF_VIEW);
                world.camera = Camera3d::new(work::CAMERA_POSITION.into(), Vec3::ZERO, lens);
                world.sun = Sun::new(work::SUN_DIRECTION.into(), Colour::WHITE, 0.75);
                world.ambient = Ambient::new(Colour::WHITE, Colour::WHITE, 0.07);
                for mover in &self.movers {
                    world.model(self.cube, mover.in_3d().into());
                }
            }
            Case::Particles => self.particles.draw_2d(canvas),
        }
    }
}

pub(crate) fn images(assets: &mut Assets) -> [Handle<Image>; work::IMAGES] {
    let side = UVec2::splat(SPRITE_SIZE);
    std::array::from_fn(|index| {
        assets.insert(&index.to_string(), Image::new(side, work::image(index)))
    })
}

pub(crate) fn draw_mixed(
    canvas: &mut Canvas,
    movers: &[Mover],
    images: &[Handle<Image>; work::IMAGES],
) {
    for (index, mover) in movers.iter().enumerate() {
        let (image, layer, [red, green, blue]) = work::sprite_style(index);
        let sprite = canvas.layer(layer as i8).sprite(images[image], mover.position.into());
        sprite.rotation(mover.angle()).tint(Colour::rgba(red, green, blue, 255));
    }
}

pub(crate) fn run() -> ExitCode {
    let cabinet = Cabinet::builder::<(), BenchView, NoLevels>("Bench").build();
    // High quality has the multisampling and the filtered shadows that Bevy's cubes have.
    let quality = if Case::from_arguments() == Case::Meshes { "high" } else { "low" };
    coinop::main_with(["bench", "play", "--level", "1", "--quality", quality], [cabinet])
}
