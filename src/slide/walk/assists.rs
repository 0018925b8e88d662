//! The optional help that a body gets: at ledges, round corners, and onto steps in the air.

use super::prelude::*;

/// A side of the shape that leans by less than this gradient counts as flat.
const FLAT_SIDE: f64 = 0.02;
/// The shape of a body.
pub(crate) trait Extent<V> {
    /// How far it reaches from its origin along the unit vector `direction`.
    fn extent(&self, direction: V) -> f64;
}

/// Which assists are on, and what they must know of the body. Lengths are in world units.
pub(crate) struct Assists<'a, V> {
    pub shape: &'a dyn Extent<V>,
    /// They span the space that the body moves in.
    pub axes: [V; 3],
    /// The greatest drop that it walks over.
    pub ledge: Option<f64>,
    /// If it is in the air after walking over a lesser one, how far below it the ground was seen to go.
    pub walked_off: Option<f64>,
    /// The deepest clip of a corner that it is nudged round.
    pub corner: f64,
    pub steps_in_air: bool,
}

impl<V: SlideVector> Assists<'_, V> {
    /// How far along `aside` the side of the shape that faces `direction` reaches. They are square to each other.
    pub(crate) fn end_of_side(&self, direction: V, aside: V) -> f64 {
        let leaning = direction + aside.times(FLAT_SIDE);
        let length = leaning.length();
        (self.shape.extent(leaning.times(1.0 / length)) * length - self.shape.extent(direction))
            / FLAT_SIDE
    }

    /// A floor right under the feet of a body in the air, from which it may step onto `obstacle`.
    pub(crate) fn floor_in_air<T: Copy>(
        &self,
        rules: &Rules<V>,
        position: V,
        obstacle: &Contact<V, T>,
    ) -> Option<Contact<V, T>> {
        self.steps_in_air.then(|| {
            let point = position - rules.up.times(self.shape.extent(-rules.up) + rules.skin);
            Contact { point: Some(point), ..Contact::new(rules.up, obstacle.gap, obstacle.tag) }
        })
    }
}
