//! The smallest game: a sprite that the keys move.
use coinop::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "coinop::serde")]
struct Hello(Vec2);
impl Game for Hello {
    const NAME: &str = "hello";
    type Content = ();
    type Event = ();
    fn start(_: &Setup<()>) -> Self {
        Hello(Vec2::ZERO)
    }
    fn step(&mut self, tick: &mut Tick<Self>) {
        self.0 += tick.input(0).movement() * 6.0;
    }
}

struct Look(Handle<Image>);
impl View<Hello> for Look {
    fn new(_: &Sim<Hello>, assets: &mut Assets) -> Result<Self> {
        Ok(Look(Speck::Star.image(assets)))
    }
    fn draw(&self, frame: &Frame<Hello>, scene: &mut Scene) {
        scene.canvas.sprite(self.0, frame.lerp(|hello| hello.0));
    }
}
fn main() -> ExitCode {
    coinop::play::<Hello, Look>("Hello", Source::default())
}
