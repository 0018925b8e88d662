//! The route that `--script` plays.

use crate::level::{GOAL, Level, TILE};
use crate::player::Input;
use rapier_slide::CharacterBody2D;

/// The keys for this tick of `leg`, and whether the leg is done. `None` after the last leg.
pub fn play(
    leg: usize,
    player: &CharacterBody2D,
    level: &Level,
    last: Input,
) -> Option<(Input, bool)> {
    let (at, stands) = (player.translation() / TILE, player.is_on_floor());
    let ferry = level.world.bodies[level.ferry].translation().x / TILE;
    let run = |run| Input { run, holds_jump: player.velocity.y > 0.0, ..Default::default() };
    let jump = |way, jump| Input { jump, ..run(way) };
    Some(match leg {
        0 => (run(1.0), at.x > 13.0),
        1 => (run(0.0), ferry < 0.1),
        2 => (run(1.0), at.x > 15.2),
        3 => (run(0.0), ferry > 5.6),
        4 => (run(1.0), at.x > 37.0),
        5 => (jump(1.0, true), !stands),
        6 => {
            let away = player.get_wall_normal().map(|wall| wall.x);
            (jump(away.unwrap_or(last.run), away.is_some()), stands && at.y > 16.0)
        }
        7 => (run(-1.0), at.x < 24.0),
        8 => (Input { drop: at.y > 16.0, ..run(0.0) }, stands && at.y < 14.0),
        // The jump is pressed after the ledge has ended.
        9 => (
            jump(-1.0, player.get_time_since_floor() > Some(0.04)),
            stands && at.x < 13.0 && at.y > 13.0,
        ),
        10 => (run(-1.0), at.x < 11.0),
        11 => (jump(0.0, at.y < 14.0), stands && at.y > 15.0),
        12 => (
            jump(-1.0, at.x < 7.8 && at.y < 16.0),
            stands && player.translation().distance(GOAL) < TILE / 2.0,
        ),
        _ => return None,
    })
}
