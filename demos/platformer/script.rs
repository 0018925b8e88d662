//! The route that `--script` plays. A leg ends only when its move has worked.

use crate::level::{GOAL, Level, TILE};
use crate::player::{Input, gait};
use rapier_slide::{Activity::*, CharacterBody2D};
use rapier2d::math::Vector;

/// The keys for this tick of `leg`, and whether the leg is done. `None` after the last leg.
pub fn play(
    leg: usize,
    player: &CharacterBody2D,
    level: &Level,
    last: Input,
) -> Option<(Input, bool)> {
    let (at, stands) = (player.translation() / TILE, player.is_on_floor());
    let (ferry, activity) =
        (level.world.bodies[level.ferry].translation().x / TILE, gait().get_activity(player));
    let run = |x| Input { wish: Vector::X * x, jump: activity == Rising, dash: false };
    let jump = |x, jump: bool| Input { jump: jump || activity == Rising, ..run(x) };
    let drop = Input { wish: -Vector::Y, jump: stands, dash: false };
    Some(match leg {
        0 => (run(1.0), at.x > 13.0),
        1 => (run(0.0), ferry < 0.1),
        2 => (run(1.0), at.x > 15.2),
        3 => (run(0.0), ferry > 2.0),
        4 => (drop, activity == Swimming),
        5 => (run(1.0), activity == Climbing),
        6 => (run(1.0), player.is_launched()),
        7 => (jump(1.0, stands && at.x > 38.0), at.x > 38.0 && activity == Sliding),
        8 => {
            let away = player
                .get_wall_normal()
                .filter(|_| activity == Sliding && player.velocity.y < -30.0);
            (
                jump(away.map_or(last.wish.x, |wall| wall.x.signum()), away.is_some()),
                stands && at.y > 16.0,
            )
        }
        9 => (run(-1.0), at.x < 24.0),
        10 => (drop, at.y < 16.0),
        // The jump is pressed after the ledge has ended.
        11 => (
            jump(-1.0, at.x < 18.0 && at.x > 17.0 && player.get_time_since_floor() > Some(0.04)),
            stands && at.x < 13.0 && at.y > 13.0,
        ),
        12 => (run(-1.0), at.x < 9.0),
        13 => (jump(0.0, stands && at.y < 14.0), stands && at.y > 15.0),
        14 => (jump(0.0, stands), activity == Falling),
        15 => (jump(0.0, true), at.y > 19.5),
        16 => (Input { dash: true, ..run(-1.0) }, activity == Dashing),
        17 => (run(-1.0), stands && player.translation().distance(GOAL) < TILE),
        _ => return None,
    })
}
