//! Turning to face the wish.

use super::prelude::*;
use super::tick::Tick;

/// Less than this of a unit vector is no direction to go by.
const LEAST_LENGTH: Real = 1.0e-3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing {
    pub direction: Option<Coordinates>,
}

impl Facing {
    /// Turns towards the wish, or towards a way that the body `must` face.
    pub fn turn(&mut self, tick: &Tick, must: Option<Coordinates>) {
        let heading = |way: Coordinates| {
            let horizontal = tick.horizontal(way);
            (horizontal.length() > LEAST_LENGTH * way.length()).then(|| horizontal.normalize())
        };
        // A direction that is still good keeps its bits, so that the state of an idle body comes to rest.
        let carried = self.direction.and_then(|old| match tick.body.turned_with_platform(old) {
            new if new == old && old.dot(tick.up).abs() < LEAST_LENGTH => Some(old),
            new => heading(new),
        });
        self.direction = match (carried, must.or_else(|| heading(tick.wish)), tick.gait.turn_speed)
        {
            (Some(from), Some(to), Some(speed)) => Some(turned(tick, from, to, speed * tick.dt)),
            (carried, wanted, _) => wanted.or(carried),
        };
    }
}

/// `from`, turned towards `to` by at most `angle`. Both are horizontal unit vectors.
fn turned(tick: &Tick, from: Coordinates, to: Coordinates, angle: Real) -> Coordinates {
    // The standard library's sine differs between machines.
    let (sine, cosine) = libm::sincos(f64::from(angle).min(std::f64::consts::PI));
    let aside = |way: Coordinates| {
        let aside = tick.horizontal(way - from * way.dot(from));
        (aside.length() > LEAST_LENGTH).then(|| aside.normalize())
    };
    // Straight back, either side will do. A walker in 2D has none, and flips.
    match aside(to)
        .or_else(|| Coordinates::AXES.into_iter().find_map(aside).filter(|_| from.dot(to) < 0.0))
    {
        Some(aside) if from.dot(to) < cosine as Real => {
            (from * cosine as Real + aside * sine as Real).normalize()
        }
        _ => to,
    }
}
