//! The host that this build has.

use coinop_shell::Host;

#[cfg(feature = "window")]
pub(crate) fn new() -> impl Host {
    coinop_platform::Desktop::default()
}

#[cfg(not(feature = "window"))]
pub(crate) fn new() -> impl Host {
    use crate::{App, Error, Graphics, Painter, Result};

    const CAUSE: &str = "this program was built without coinop's `window` feature";
    struct Windowless;

    impl Host for Windowless {
        fn show(&mut self, _: &mut App) -> Result<()> {
            Err(Error::new(CAUSE))
        }

        fn painter(&mut self, _: Graphics) -> Result<Box<dyn Painter>> {
            Err(Error::new(CAUSE))
        }
    }
    Windowless
}
