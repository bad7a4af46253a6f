//! Two players, at one keyboard or over the network. `players(2)` is all that the network takes:
//! choose "Play online", or run this with `host` and with `join ADDR --code CODE`.
use coinop::prelude::*;

const COURT: Vec2 = vec2(1000.0, 600.0);
const BAT: Vec2 = vec2(20.0, 120.0);
const BAT_X: [f32; 2] = [-460.0, 460.0];
const WINNING_POINTS: u8 = 5;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Rally {
    bats: [f32; 2],
    points: [u8; 2],
    ball: Vec2,
    velocity: Vec2,
}

impl Game for Rally {
    const NAME: &str = "rally";
    type Content = ();
    type Event = ();

    fn start(_: &Setup<()>) -> Self {
        Self { velocity: vec2(5.0, 2.0), ..Self::default() }
    }

    fn step(&mut self, tick: &mut Tick<Self>) {
        self.ball += self.velocity;
        if self.ball.y.abs() > COURT.y / 2.0 - 12.0 {
            self.velocity.y = self.velocity.y.copysign(-self.ball.y);
        }
        for (player, x) in BAT_X.into_iter().enumerate() {
            let (bat, reach) = (&mut self.bats[player], (COURT.y - BAT.y) / 2.0);
            *bat = (*bat + tick.input(player).movement().y * 9.0).clamp(-reach, reach);
            let is_coming = self.velocity.x * x > 0.0;
            if is_coming && Rect::centred(vec2(x, *bat), BAT).grown(12.0).contains(self.ball) {
                let speed = (self.velocity.x.abs() + 0.7).min(20.0);
                self.velocity = vec2(speed.copysign(-x), (self.ball.y - *bat) / 8.0);
            } else if is_coming && self.ball.x.abs() > COURT.x / 2.0 {
                self.points[1 - player] += 1;
                (self.ball, self.velocity) = (Vec2::ZERO, vec2(5_f32.copysign(x), 2.0));
            }
        }
    }

    fn outcome(&self) -> Outcome {
        if self.points.contains(&WINNING_POINTS) { Outcome::Won } else { Outcome::Playing }
    }
}

struct Court;

impl View<Rally> for Court {
    fn new(_: &Sim<Rally>, _: &mut Assets) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, frame: &Frame<Rally>, scene: &mut Scene) {
        let canvas = &mut scene.canvas;
        canvas.rect(Rect::centred(Vec2::ZERO, COURT), Colour::hex(0x1d5c4d)).rounding(16.0);
        for (player, colour) in [0xffc93c, 0x6fd3ff].map(Colour::hex).into_iter().enumerate() {
            let place = frame.lerp(|it| vec2(BAT_X[player], it.bats[player]));
            canvas.rect(Rect::centred(place, BAT), colour).rounding(10.0);
            canvas
                .text(frame.state.points[player], vec2(place.x / 4.0, -230.0))
                .size(72.0)
                .colour(colour);
        }
        canvas.circle(frame.state.ball, 12.0, Colour::WHITE);
    }

    fn summary(&self, sim: &Sim<Rally>) -> String {
        format!("{} to {}", sim.state().points[0], sim.state().points[1])
    }
}

fn main() -> ExitCode {
    coinop::main([Cabinet::builder::<Rally, Court, NoLevels>("Rally").players(2).build()])
}
