//! Lights a dark room: soft shadows from tiles and shapes, a normal map, a torch's cone and bloom.
use std::f32::consts::TAU;

use coinop::prelude::*;

const TILE: f32 = 60.0;
const ROOM: [&str; 9] = [
    "################",
    "#......#.......#",
    "#......#.......#",
    "#..............#",
    "#..#........#..#",
    "#..............#",
    "#.......####...#",
    "#..............#",
    "################",
];
const BARREL: Vec2 = vec2(570.0, 210.0);

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Explorer(Vec2);

impl Game for Explorer {
    const NAME: &str = "lights_2d";
    type Content = ();
    type Event = ();
    fn start(_: &Setup<()>) -> Self {
        Self(vec2(330.0, 300.0))
    }
    fn step(&mut self, tick: &mut Tick<Self>) {
        self.0 += tick.input(0).movement() * 4.0;
    }
}

struct RoomView {
    walls: CollisionGrid,
    cobble: Handle<Image>,
    normals: Handle<Image>,
}

impl View<Explorer> for RoomView {
    fn new(_: &Sim<Explorer>, assets: &mut Assets) -> Result<Self> {
        let is_wall = |tile: IVec2| ROOM[tile.y as usize].as_bytes()[tile.x as usize] == b'#';
        // A painting program would usually make these. Each stone bulges towards the viewer.
        let offset = |x, y| (vec2(x as f32, y as f32) % 30.0 - 14.5) / 15.0;
        let cobble = Image::from_fn(uvec2(60, 60), |x, y| {
            Colour::hex(0xb8b0a4)
                .mix(Colour::hex(0x706860), offset(x, y).abs().max_element().powi(8))
        });
        let normals = Image::from_fn(uvec2(60, 60), |x, y| {
            let normal = (offset(x, y).powf(3.0) * vec2(0.7, -0.7)).extend(1.0).normalize();
            let [r, g, b] = (normal * 127.0 + 128.0).to_array().map(|channel| channel as u8);
            Colour::rgba(r, g, b, 255)
        });
        Ok(Self {
            walls: CollisionGrid::new(Grid::from_fn(ivec2(16, 9), is_wall), Vec2::splat(TILE)),
            cobble: assets.insert("cobble", cobble),
            normals: assets.insert("cobble normals", normals),
        })
    }

    fn draw(&self, frame: &Frame<Explorer>, scene: &mut Scene) {
        let room = self.walls.bounds();
        let player = frame.lerp(|explorer| explorer.0);
        let Scene { canvas, lighting, .. } = scene;
        canvas.camera = Camera2d::new(room.centre(), room.size());
        for tile in (0..16 * 9).map(|index| ivec2(index % 16, index / 16)) {
            if self.walls.is_open(tile) {
                canvas.sprite(self.cobble, self.walls.centre_of(tile));
            } else {
                canvas.rect(self.walls.rect_of(tile).grown(0.5), Colour::hex(0x686078));
            }
        }
        canvas.circle(BARREL, 24.0, Colour::hex(0xa06838));

        lighting.ambient = Colour::hex(0x30344c);
        lighting.top_layer = 0;
        lighting.normal_map(self.cobble, self.normals);
        lighting.wall_occluders(&self.walls, room);
        lighting.circle_occluder(BARREL, 24.0);
        lighting.light(player, 420.0, Colour::hex(0xffd8a0)).softness(14.0);
        let beacon = vec2(810.0, 130.0);
        lighting
            .light(beacon, 520.0, Colour::hex(0x50b0ff))
            .cone(frame.time * TAU / 8.0 + 1.6, 0.5)
            .strength(1.5);

        // Layer 1 is not lit. Drawing a flame twice makes it brighter than white, so that it blooms.
        for (flame, colour) in
            [(player, Colour::hex(0xffc070)), (beacon, Colour::hex(0x80c8ff))].repeat(2)
        {
            canvas.layer(1).circle(flame, 9.0, colour).additive(true);
        }
        scene.bloom = Some(Bloom::new(0.6));
    }
}

fn main() -> ExitCode {
    coinop::play::<Explorer, RoomView>("2D lights", Source::default())
}
