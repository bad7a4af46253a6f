//! A map from Tiled or LDtk, under a camera that follows and keeps inside it.
use coinop::prelude::*;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Walker(Vec2);

impl Game for Walker {
    const NAME: &str = "tile-map";
    /// The rules need only the map's size and where to start.
    type Content = (Rect, Vec2);
    type Event = ();

    fn start(setup: &Setup<Self::Content>) -> Self {
        Self(setup.content.1)
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        let room = tick.setup.content.0.grown(-8.0);
        self.0 = (self.0 + tick.input(0).movement() * 1.5).clamp(room.min, room.max);
    }
}

struct Meadow(Rect, Vec2);

impl Levels<Walker> for Meadow {
    fn built_in(assets: &Source) -> Result<Self> {
        let file = assets.read("meadow.tmx")?;
        let map = TileMap::decode(&file)?;
        let level = map.levels.first().ok_or_else(|| file.error("it has no level"))?;
        let start = level.entities().find(|entity| entity.name.eq_ignore_ascii_case("start"));
        let start = start.ok_or_else(|| file.error("it has no object named Start"))?;
        Ok(Self(Rect { min: Vec2::ZERO, max: level.size.as_vec2() }, start.position))
    }

    fn content(&self, _: &Choice) -> Result<(Rect, Vec2)> {
        Ok((self.0, self.1))
    }
}

struct Look {
    map: MapView,
    chick: Handle<Image>,
    camera: FollowCamera,
}

impl View<Walker> for Look {
    fn new(sim: &Sim<Walker>, assets: &mut Assets) -> Result<Self> {
        let map = assets.load::<TileMap>("meadow.tmx")?;
        let map = MapView::new(&assets.get(map).clone(), 0, assets);
        let mut camera = FollowCamera::new(Camera2d::new(sim.state().0, vec2(256.0, 144.0)));
        (camera.dead_zone, camera.bounds) = (vec2(24.0, 16.0), Some(sim.setup().content.0));
        Ok(Self { map, chick: assets.load("chick.png")?, camera })
    }

    fn update(&mut self, frame: &Frame<Walker>, _: &mut Assets, _: &mut Sounds) {
        self.camera.follow(frame.lerp(|walker| walker.0), Vec2::ZERO, frame.dt);
    }

    fn draw(&self, frame: &Frame<Walker>, scene: &mut Scene) {
        let canvas = &mut scene.canvas;
        (canvas.camera, canvas.filter) = (self.camera.camera(frame.screen), Filter::Crisp);
        self.map.draw(canvas, frame.screen, frame.time, |_| true);
        canvas.sprite(self.chick, frame.lerp(|walker| walker.0));
    }
}

fn main() -> ExitCode {
    let cabinet = Cabinet::builder::<Walker, Look, Meadow>("Tile map");
    coinop::main([cabinet.assets(Source::folder(ASSETS)).build()])
}
