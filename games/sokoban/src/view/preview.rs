//! Draws a level that is being edited, which need not be playable.

use coinop::editor::Preview;
use coinop::{Assets, Grid, Result};
use coinop_sokoban_board::{Board, Rules};

use super::animator::Animator;
use super::assets::Models;
use super::crates::Crates;
use super::island::Island;
use super::puffin::Puffin;
use super::sea::{self, Sea};
use super::shapes::Shapes;
use super::{SKY, SUN, draw_goal_pennants};

/// The shore is rebuilt for each tile that is painted, so its texture is smaller than in play.
const SHORE_TEXTURE_SIDE: u32 = 192;

pub(crate) fn preview(rules: Rules, symbols: &Grid<char>, assets: &mut Assets) -> Result<Preview> {
    let board = Board::sketch(rules, symbols);
    let models = Models::load(assets)?;
    let shapes = Shapes::new(assets);
    let island = Island::new(&board, &models);
    let sea = (!island.coast.is_empty()).then(|| Sea::new(&island, SHORE_TEXTURE_SIDE, assets));
    let animator = Animator::new(board.start());
    let crates = Crates::new(&board, &animator);
    let puffin = symbols.contains(board.start().player).then(Puffin::new);
    Ok(Box::new(move |scene, _| {
        let time = scene.time;
        let world = &mut scene.world;
        scene.backdrop = sea::BACKDROP;
        world.sun = SUN;
        world.ambient = SKY;
        world.extend(island.props.instances());
        if let Some(sea) = &sea {
            sea.draw_water(world, &models, 0.0, time);
        }
        crates.draw(world, &models, &shapes, &animator, time);
        if let Some(puffin) = &puffin {
            puffin.draw(world, &models, &animator, time);
        }
        draw_goal_pennants(&board, &models, world);
    }))
}
