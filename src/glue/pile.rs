//! Many characters that were put in one place.
//!
//! Pushing them out of each other would have each meet all the rest, again and again. So each goes
//! straight to a place of its own on a spiral, by the number that are left.

use super::geometry::{Bounds, Wide};
use super::obstacle::Kind;
use super::rapier::prelude::*;
use super::start::Setup;
use super::world_sweep::WorldSlider;
use super::{course, crowding, dim, pieces};
use crate::slide::vector::Maths;

/// Among fewer others than this, a character finds its own way out.
const LEAST_PILE: usize = 8;
/// Each place is turned from the last by this many radians, which spreads them evenly.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// Place `n` is this many widths times the root of `n` from the middle, which leaves a width between any two.
const SPREAD: f64 = 0.65;
/// An axis counts as level if this much of it is.
const LEAST_LEVEL: f64 = 0.5;

/// The number of a place on the spiral.
#[derive(Clone, Copy)]
pub(crate) struct Place(usize);

impl Place {
    /// The place for the character of `setup`, if it is in a pile. Its move then meets no other character.
    #[cold]
    pub fn beside_pile(setup: &mut Setup) -> Option<Self> {
        let others = count_others(setup);
        setup.contact_rules.sees_peers = others < LEAST_PILE;
        (others >= LEAST_PILE).then_some(Self(others))
    }

    /// Goes there, as far as the level allows.
    #[cold]
    pub fn go(self, slider: &mut WorldSlider) {
        crowding::slide_past_peers(slider, way_to_place(slider, self.0));
    }
}

/// How many characters that can block this one have their middle within its bounds.
fn count_others(Setup { queries, members, contact_rules, position, .. }: &Setup) -> usize {
    let mut bounds = Bounds::EMPTY;
    members.for_each(|member| bounds = bounds.merged(member.bounds().moved(*position)));
    let near = queries.intersect_aabb_conservative(pieces::to_aabb(&bounds));
    let is_piled = |&(handle, collider): &(ColliderHandle, &Collider)| {
        let body = course::parent(collider, queries.bodies);
        let middle = || dim::widen(course::present_pose(collider, body).translation);
        contact_rules.admit_by_mask(queries, (handle, collider), body) == Some(Kind::Peer)
            && contact_rules.collider_filter.is_none_or(|blocks| blocks(handle, collider))
            && bounds.meets(&Bounds::around(middle(), Wide::ZERO))
    };
    near.filter(is_piled).count()
}

fn way_to_place(slider: &WorldSlider, number: usize) -> Wide {
    let (rules, shape) = (slider.sweep.rules(), slider.sweep.shape());
    let level = |barred: Wide| {
        Wide::AXES
            .into_iter()
            .find_map(|axis| rules.sideways(axis).without(barred).direction(LEAST_LEVEL))
    };
    let ahead = level(Wide::ZERO).unwrap_or_default();
    let width = |way: Wide| shape.extent(way) + shape.extent(-way) + 2.0 * rules.skin;
    let Some(aside) = level(ahead) else {
        let side = if number.is_multiple_of(2) { ahead } else { -ahead };
        return side * (number.div_ceil(2) as f64 * width(ahead));
    };
    let widths =
        [ahead, aside, (ahead + aside).normalize(), (ahead - aside).normalize()].map(width);
    let radius = SPREAD * widths.into_iter().fold(0.0, f64::max) * (number as f64).sqrt();
    let (sine, cosine) = libm::sincos(GOLDEN_ANGLE * number as f64);
    (ahead * cosine + aside * sine) * radius
}
