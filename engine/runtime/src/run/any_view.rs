//! An object-safe copy of [`View`], which has a constructor and so cannot be boxed itself.

use coinop_assets::{Assets, Error, Result};
use coinop_core::{Action, Game, Ghost, Input, Sim};
use coinop_scene::{Frame, Notice, Request, Scene, Sounds, Ui, View};

pub(crate) type BoxedView<G> = Box<dyn AnyView<G>>;

/// Declares `AnyView` with these methods, each of which calls the `View` method of the same name.
macro_rules! forward {
    ($(fn $name:ident($this:ident: $receiver:ty $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => {
        pub trait AnyView<G: Game> {
            $(fn $name($this: $receiver $(, $argument: $type)*) $(-> $result)?;)*
        }

        impl<G: Game, V: View<G>> AnyView<G> for V {
            $(fn $name($this: $receiver $(, $argument: $type)*) $(-> $result)? {
                View::$name($this $(, $argument)*)
            })*
        }
    };
}

forward! {
    fn reload(self: &mut Self, sim: &Sim<G>, assets: &mut Assets) -> Result<()>;
    fn race(self: &mut Self, best: Ghost<G>);
    fn resync(self: &mut Self, sim: &Sim<G>);
    fn translate(self: &mut Self, frame: &Frame<'_, G>, player: usize, input: &mut Input);
    fn shows_touch_button(self: &Self, sim: &Sim<G>, action: Action) -> bool;
    fn update(self: &mut Self, frame: &Frame<'_, G>, assets: &mut Assets, sounds: &mut Sounds);
    fn ui(self: &mut Self, frame: &Frame<'_, G>, ui: &mut Ui);
    fn draw(self: &Self, frame: &Frame<'_, G>, scene: &mut Scene);
    fn draw_colliders(self: &Self, frame: &Frame<'_, G>, scene: &mut Scene);
    fn hear(self: &mut Self, frame: &Frame<'_, G>, notice: Notice);
    fn request(self: &mut Self) -> Option<Request>;
    fn error(self: &Self) -> Option<Error>;
    fn summary(self: &Self, sim: &Sim<G>) -> String;
}
