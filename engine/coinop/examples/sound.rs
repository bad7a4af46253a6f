//! Sound: the rules emit events, and the view answers with effects over music.
use coinop::prelude::*;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");

const REACH: f32 = 400.0;

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Ball {
    x: f32,
    speed: f32,
}

struct Bounced;

impl Game for Ball {
    const NAME: &str = "sound";
    type Content = ();
    type Event = Bounced;

    fn start(_: &Setup<()>) -> Self {
        Self { x: 0.0, speed: 12.0 }
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        let pace = (self.speed.abs() - tick.input(0).movement().y * 0.2).clamp(6.0, 30.0);
        self.speed = pace.copysign(self.speed);
        self.x += self.speed;
        if self.x.abs() > REACH {
            (self.x, self.speed) = (REACH.copysign(self.x), -self.speed);
            tick.emit(Bounced);
        }
    }
}

struct Look {
    ding: Handle<Sound>,
    tune: Handle<Sound>,
}

impl View<Ball> for Look {
    fn new(_: &Sim<Ball>, assets: &mut Assets) -> Result<Self> {
        Ok(Self { ding: assets.load("ding.wav")?, tune: assets.load("tune.ogg")? })
    }

    fn update(&mut self, frame: &Frame<Ball>, _: &mut Assets, sounds: &mut Sounds) {
        // Music plays for as long as each frame asks for it, so there is nothing to stop.
        sounds.play_music(self.tune).volume(0.6);
        let Ball { x, speed } = frame.state;
        for Bounced in frame.events {
            sounds.play(self.ding).pan(x / REACH).pitch(speed.abs() / 12.0);
        }
    }

    fn draw(&self, frame: &Frame<Ball>, scene: &mut Scene) {
        scene.canvas.circle(vec2(frame.lerp(|ball| ball.x), 0.0), 30.0, Colour::hex(0xffc93c));
        scene.canvas.text("Up and down change the pace and the pitch", vec2(0.0, 200.0));
    }
}

fn main() -> ExitCode {
    coinop::play::<Ball, Look>("Sound", Source::folder(ASSETS))
}
