//! Every model and sound, by name. `cargo xtask assets sokoban` builds the files.

use coinop::{Assets, Handle, Model, Result, Sound};

/// Declares a struct of handles with a `load` that fills each from its path.
macro_rules! handles {
    ($name:ident of $asset:ty { $($field:ident: $path:literal,)* }) => {
        pub(super) struct $name {
            $(pub(super) $field: Handle<$asset>,)*
        }

        impl $name {
            pub(super) fn load(assets: &mut Assets) -> Result<Self> {
                Ok(Self { $($field: assets.load($path)?,)* })
            }
        }
    };
}

handles!(Models of Model {
    body: "puffin.glb#body",
    head: "puffin.glb#head",
    eyes: "puffin.glb#eyes",
    wing: "puffin.glb#wing",
    foot: "puffin.glb#foot",
    cargo: "cargo.glb#crate",
    pennant: "cargo.glb#pennant",
    goal: "cargo.glb#goal",
    floor: "quay.glb#floor",
    wall: "quay.glb#wall",
    cliff: "quay.glb#cliff",
    piles: "quay.glb#piles",
    flowers: "quay.glb#flowers",
    grass: "quay.glb#grass",
    lighthouse: "harbour.glb#lighthouse",
    rocks: "harbour.glb#rocks",
    boat: "harbour.glb#boat",
    buoy: "harbour.glb#buoy",
    wave: "harbour.glb#wave",
    ripple: "harbour.glb#ripple",
});

handles!(Noises of Sound {
    step: "step.wav",
    push: "push.wav",
    bump: "bump.wav",
    deliver: "deliver.wav",
    withdraw: "withdraw.wav",
    undo: "undo.wav",
    restart: "restart.wav",
    win: "win.ogg",
    theme: "theme.ogg",
});
