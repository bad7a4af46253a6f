//! The handles of the models and sounds.

use coinop::{Assets, Handle, Model, Result, Sound, handles};

use crate::rules::Kind;

handles! {
    pub(super) struct Models: Model {
        body: "dango.glb#body",
        head: "dango.glb#head",
        dizzy_head: "dango.glb#dizzy",
        cloth: "picnic.glb#cloth",
        ring: "picnic.glb#ring",
        dot: "picnic.glb#dot",
        square_stand: "picnic.glb#square stand",
        round_stand: "picnic.glb#round stand",
        blossom: "spread.glb#blossom",
        strawberry: "spread.glb#strawberry",
        tea: "spread.glb#tea",
        cherries: "spread.glb#cherries",
    }
}

handles! {
    pub(super) struct Audio: Sound {
        theme: "theme.ogg",
        charge: "charge.ogg",
        jump: "jump.wav",
        land: "land.wav",
        note: "note.wav",
        bonus: "bonus.ogg",
        teeter: "teeter.wav",
        thud: "thud.wav",
        revive: "revive.wav",
        over: "over.ogg",
    }
}

/// One model for each [`Kind`], in its order. They share one texture.
pub(super) fn platforms(assets: &mut Assets) -> Result<Vec<Handle<Model>>> {
    Kind::ALL.iter().map(|kind| assets.load(&format!("platforms.glb#{kind:?}"))).collect()
}
