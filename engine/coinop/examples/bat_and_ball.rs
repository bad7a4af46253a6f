//! Two players, at one keyboard or over the network. Online play needs only `players(2)`:
//! choose "Play online", or run this with `host --internet` and with `join INVITATION`.
use coinop::prelude::*;

const COURT_SIZE: Vec2 = vec2(1000.0, 600.0);
const BAT_SIZE: Vec2 = vec2(20.0, 120.0);
const BAT_X: [f32; 2] = [-460.0, 460.0];
const BALL_RADIUS: f32 = 12.0;
const WINNING_POINTS: u8 = 5;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Rally {
    /// The y coordinate of each player's bat.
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
        if self.ball.y.abs() > COURT_SIZE.y / 2.0 - BALL_RADIUS {
            self.velocity.y = self.velocity.y.copysign(-self.ball.y);
        }
        for (player, x) in BAT_X.into_iter().enumerate() {
            let bat = &mut self.bats[player];
            let max_y = (COURT_SIZE.y - BAT_SIZE.y) / 2.0;
            *bat = (*bat + tick.input(player).movement().y * 9.0).clamp(-max_y, max_y);
            let is_approaching = self.velocity.x * x > 0.0;
            let hitbox = Rect::centred(vec2(x, *bat), BAT_SIZE).grown(BALL_RADIUS);
            if is_approaching && hitbox.contains(self.ball) {
                let speed = (self.velocity.x.abs() + 0.7).min(20.0);
                self.velocity = vec2(speed.copysign(-x), (self.ball.y - *bat) / 8.0);
            } else if is_approaching && self.ball.x.abs() > COURT_SIZE.x / 2.0 {
                self.points[1 - player] += 1;
                self.ball = Vec2::ZERO;
                self.velocity = vec2(5_f32.copysign(x), 2.0);
            }
        }
    }

    fn outcome(&self) -> Outcome {
        if self.points.contains(&WINNING_POINTS) { Outcome::Won } else { Outcome::Playing }
    }
}

struct RallyView;

impl View<Rally> for RallyView {
    fn new(_: &Sim<Rally>, _: &mut Assets) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, frame: &Frame<Rally>, scene: &mut Scene) {
        let canvas = &mut scene.canvas;
        canvas.rect(Rect::centred(Vec2::ZERO, COURT_SIZE), Colour::hex(0x1d5c4d)).rounding(16.0);
        for (player, colour) in [0xffc93c, 0x6fd3ff].map(Colour::hex).into_iter().enumerate() {
            let position = frame.lerp(|rally| vec2(BAT_X[player], rally.bats[player]));
            canvas.rect(Rect::centred(position, BAT_SIZE), colour).rounding(10.0);
            let points = frame.state.points[player];
            canvas.text(points, vec2(position.x / 4.0, -230.0)).size(72.0).colour(colour);
        }
        canvas.circle(frame.state.ball, BALL_RADIUS, Colour::WHITE);
    }

    fn summary(&self, sim: &Sim<Rally>) -> String {
        format!("{} to {}", sim.state().points[0], sim.state().points[1])
    }
}

fn main() -> ExitCode {
    coinop::main([Cabinet::builder::<Rally, RallyView, NoLevels>("Rally").players(2).build()])
}
