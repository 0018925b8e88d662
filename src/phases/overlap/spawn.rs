//! Many characters that were put in one place.
//!
//! Pushing them out of each other would have each meet all the rest, again and again. So each goes
//! straight to a place of its own on a spiral, by the number that are left.

use super::crowd::slide_past_characters;
use super::dim;
use super::prelude::*;
use super::world::{Mover, WorldSlider, marker, parent_body, pieces, present_pose};

/// Among fewer others than this, a character finds its own way out.
const LEAST_PILE: usize = 8;
/// Each place is turned from the last by this many radians, which spreads them evenly.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// Place `n` is this many widths times the root of `n` from the middle, which leaves a width between any two.
const SPREAD: f64 = 0.65;
/// An axis counts as horizontal if this much of it is.
const LEAST_HORIZONTAL: f64 = 0.5;

/// The number of a place on the spiral.
#[derive(Clone, Copy)]
pub(crate) struct SpawnPlace(usize);

impl SpawnPlace {
    /// The place for `mover`, if it was just put among many others. Its move then meets none of them.
    pub fn claim(queries: &QueryPipeline, mover: &mut Mover) -> Option<Self> {
        let others = if mover.history.is_new { count_others(queries, mover) } else { 0 };
        mover.filter.sees_characters = others < LEAST_PILE;
        (others >= LEAST_PILE).then_some(Self(others))
    }

    /// Goes there, as far as static geometry allows.
    #[cold]
    pub fn go(self, slider: &mut WorldSlider) {
        slide_past_characters(slider, way_to_place(slider, self.0));
    }
}

/// How many characters that can block this one have their middle within its bounds.
#[cold]
fn count_others(queries: &QueryPipeline, mover: &Mover) -> usize {
    let Mover { own_colliders, filter, position, .. } = mover;
    let bounds = own_colliders.bounds().moved(*position);
    let near = queries.intersect_aabb_conservative(pieces::to_aabb(&bounds));
    let is_piled = |&(handle, collider): &(ColliderHandle, &Collider)| {
        let body = parent_body(collider, queries.bodies);
        let middle = || dim::to_f64(present_pose(collider, body).translation);
        body.is_some_and(marker::is_character)
            && filter.is_solid(collider, body)
            && filter.game_allows(handle, collider)
            && bounds.meets(&Bounds::around(middle(), DVec::ZERO))
    };
    near.filter(is_piled).count()
}

fn way_to_place(slider: &WorldSlider, number: usize) -> DVec {
    let (filter, shape) = (slider.sweep.filter(), slider.sweep.shape());
    let horizontal = |barred: DVec| {
        DVec::AXES
            .into_iter()
            .find_map(|axis| filter.sideways(axis).without(barred).direction(LEAST_HORIZONTAL))
    };
    let ahead = horizontal(DVec::ZERO).unwrap_or_default();
    let width =
        |direction: DVec| shape.extent(direction) + shape.extent(-direction) + 2.0 * filter.skin;
    let Some(aside) = horizontal(ahead) else {
        let side = if number.is_multiple_of(2) { ahead } else { -ahead };
        return side * (number.div_ceil(2) as f64 * width(ahead));
    };
    let widths =
        [ahead, aside, (ahead + aside).normalize(), (ahead - aside).normalize()].map(width);
    let radius = SPREAD * widths.into_iter().fold(0.0, f64::max) * (number as f64).sqrt();
    let (sine, cosine) = libm::sincos(GOLDEN_ANGLE * number as f64);
    (ahead * cosine + aside * sine) * radius
}
