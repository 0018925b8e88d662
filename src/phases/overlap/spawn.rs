//! Many characters that were put in one place.
//!
//! Pushing them out of each other would have each meet all the rest, again and again. So each goes straight to a
//! place of its own on a spiral, by its rank among them. Their leaves stay in the pile until the physics step:
//! that keeps the ranks as they are, and the broad phase in order.

use super::crowd::slide_past_characters;
use super::prelude::*;
use super::world::rapier::parry::partitioning::TraversalAction;
use super::world::{Mover, WorldSlider, marker, parent_body, pieces};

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
        let (pile, rank) = mover.history.is_new.then(|| rank_in_pile(queries, mover))??;
        mover.filter.pile = Some(pile);
        Some(Self(rank + 1))
    }

    /// Goes there, as far as static geometry allows.
    #[cold]
    pub fn go(self, slider: &mut WorldSlider) {
        slide_past_characters(slider, way_to_place(slider, self.0));
    }
}

/// If many characters that can block this one are listed with their middle in its bounds: a box that holds
/// them, and how many things in that are older.
#[cold]
fn rank_in_pile(queries: &QueryPipeline, mover: &Mover) -> Option<(Aabb, usize)> {
    let Mover { own_colliders, filter, position, .. } = mover;
    let bounds = own_colliders.bounds().moved(*position);
    let (own, aabb) =
        (own_colliders.first_collider()?.into_raw_parts().0, pieces::to_aabb(&bounds));
    let blocks = |id: u32| {
        queries.colliders.get_unknown_gen(id).is_some_and(|(collider, handle)| {
            let body = parent_body(collider, queries.bodies);
            body.is_some_and(marker::is_character)
                && filter.is_solid(collider, body)
                && queries.filter.test(queries.bodies, handle, collider)
                && filter.game_allows(handle, collider)
        })
    };
    let (mut others, mut rank) = (0, 0);
    queries.bvh.traverse_indexed(
        None,
        #[inline(always)]
        |node, _| match node.leaf_data() {
            Some(id) => {
                let middle = node.center();
                if middle.cmpge(aabb.mins).all() && middle.cmple(aabb.maxs).all() {
                    rank += usize::from(id < own);
                    others += usize::from(others < LEAST_PILE && blocks(id));
                }
                TraversalAction::Prune
            }
            None if pieces::meets(node, &aabb) => TraversalAction::Continue,
            None => TraversalAction::Prune,
        },
    );
    let pile = Bounds::around(bounds.center(), bounds.half_extents() * 2.0);
    (others >= LEAST_PILE).then(|| (pieces::to_aabb(&pile), rank))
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
