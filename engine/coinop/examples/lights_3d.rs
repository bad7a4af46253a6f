//! Lights a long avenue at dusk: an environment, metal, 32 lamps, shadow cascades, glass and bloom.
use coinop::prelude::*;

const LAMP_PAIRS: u8 = 16;
const SPACING: f32 = 6.0;
const LAMPLIGHT: Colour = Colour::hex(0xffb060);

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Walker(Vec2);

impl Game for Walker {
    const NAME: &str = "lights_3d";
    type Content = ();
    type Event = ();
    fn start(_: &Setup<()>) -> Self {
        Self(Vec2::ZERO)
    }
    fn step(&mut self, tick: &mut Tick<Self>) {
        self.0 += tick.input(0).movement() * 0.12;
    }
}

struct Avenue {
    sky: Handle<Environment>,
    ground: Handle<Model>,
    lamp_post: Handle<Model>,
    gold_ball: Handle<Model>,
    glass_ball: Handle<Model>,
}

/// A photograph would come from `assets.load::<Environment>("sky.hdr")` instead.
fn dusk(direction: Vec3) -> Vec3 {
    let horizon = vec3(0.9, 0.4, 0.25) * (0.6 - 0.4 * direction.x);
    horizon.lerp(vec3(0.05, 0.08, 0.25), direction.y.abs().powf(0.35))
}

impl View<Walker> for Avenue {
    fn new(_: &Sim<Walker>, assets: &mut Assets) -> Result<Self> {
        let mut bulb = Material::new(Colour::BLACK).with_emissive(LAMPLIGHT);
        bulb.emissive_strength = 8.0;
        let post = Mesh::cuboid(vec3(0.15, 3.0, 0.15)).moved(Vec3::Y * 1.5);
        let lamp_post = Model::new(post, Material::new(Colour::hex(0x303040))).with_part(
            "bulb",
            Mesh::sphere(0.2, 16).moved(Vec3::Y * 3.1),
            bulb,
        );
        let ball =
            |material: Material| Model::new(Mesh::sphere(0.7, 48), material.with_roughness(0.2));
        let ground =
            Model::new(Mesh::plane(Vec2::splat(400.0)), Material::new(Colour::hex(0x9a9aa4)));
        Ok(Self {
            sky: assets.insert("dusk", Environment::from_fn(dusk)),
            ground: assets.insert("ground", ground),
            lamp_post: assets.insert("lamp post", lamp_post),
            gold_ball: assets
                .insert("gold", ball(Material::new(Colour::hex(0xffd070)).with_metalness(1.0))),
            glass_ball: assets
                .insert("glass", ball(Material::new(Colour::hex(0x60d0ff).faded(0.4)))),
        })
    }

    fn draw(&self, frame: &Frame<Walker>, scene: &mut Scene) {
        scene.tone_mapping = Some(ToneMapping::new(1.2));
        scene.bloom = Some(Bloom::new(0.4));
        let Vec2 { x, y } = frame.lerp(|walker| walker.0);
        let player = vec3(x, 0.7, y);
        let world = &mut scene.world;
        world.camera = Camera3d::new(
            player + vec3(1.5, 1.6, 6.0),
            player + Vec3::Y * 0.6,
            Lens::Perspective(0.8),
        );
        world.environment = Some(EnvironmentLight::new(self.sky).visible());
        world.sun = Sun::new(vec3(1.0, -0.45, 0.3), Colour::hex(0xffc090), 0.9);
        world.sun.shadow_distance = Some(100.0);
        world.model(self.ground, Vec3::ZERO).shadow(false);
        world.model(self.gold_ball, player);
        for pair in 0..LAMP_PAIRS {
            let z = -f32::from(pair) * SPACING;
            world.model(self.glass_ball, vec3(1.8, 0.7, z - 2.0));
            for foot in [vec3(-3.0, 0.0, z), vec3(4.0, 0.0, z)] {
                world.model(self.lamp_post, foot);
                let lamp = Lamp::new(foot + Vec3::Y * 2.8, LAMPLIGHT, 5.0, 6.0).inverse_square();
                world.lamps.push(lamp.spot(Vec3::NEG_Y, 0.4, 0.9));
            }
        }
    }
}

fn main() -> ExitCode {
    coinop::play::<Walker, Avenue>("3D lights", Source::default())
}
