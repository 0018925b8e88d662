//! A launch: a flight whose horizontal velocity only walls and the landing take away.

use super::config::Config;
use super::prelude::*;
use super::state::{BodyState, Launch};
use super::world::WorldSlider;
use crate::slide::Side;

/// The whole velocity of a move of `dt`, of a body that has its `own` and a `launch`.
#[cold]
pub(crate) fn with_launch(
    config: &Config,
    launch: &Launch,
    own: DVec,
    (gravity, dt): (Vector, f64),
) -> DVec {
    let up = config.up;
    // The mean velocity of the first move. With it every tick ends on the true arc, at any rate.
    let half_fall = to_f64(config.gravity(gravity)).dot(up) * dt / 2.0;
    let own = launch.rise.map_or(own, |rise| own.without(up) + up * (f64::from(rise) + half_fall));
    own + to_f64(launch.across)
}

/// Takes what is left of the launch out of the whole `velocity` that a move has ended with. A landing
/// leaves it in, so that the body skids.
#[cold]
pub(crate) fn launch_after(
    slider: &WorldSlider,
    config: &Config,
    state: &mut BodyState,
    velocity: DVec,
) -> DVec {
    let is_flying = config.walks && state.contacts.floor.is_none();
    let Some(launch) = state.launch.take().filter(|_| is_flying) else { return velocity };
    let walls = slider.collisions.iter().filter(|met| met.side != Side::Floor);
    let normals = walls.filter_map(|met| slider.rules.upright(met.contact.normal));
    let across = normals.fold(to_f64(launch.across), |across, normal| {
        // A wall that backs away lets as much of it through as of the whole velocity.
        across + normal * (velocity.dot(normal).min(0.0) - across.dot(normal)).max(0.0)
    });
    state.launch = Some(Launch { across: to_real(across), rise: None });
    velocity - to_f64(to_real(across))
}
