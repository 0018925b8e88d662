//! What one contact with an admitted collider does to the mover.

use super::admit::Filter;
use super::history::History;
use super::motion::Span;
use super::obstacle::{BodyClass, Feature, Obstacle, WorldContact};
use super::one_way::{Approached, Hold};
use super::prelude::*;
use super::shape::SweptShape;
use crate::slide::{Cast, in_plane};
use std::f64::consts::FRAC_1_SQRT_2;

/// What one query asks about, on top of the move's [`Filter`].
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub span: Span,
    /// The obstacles that it passes through.
    pub ignores: Option<&'a dyn Fn(&Obstacle) -> bool>,
    /// Whether dynamic bodies and the characters of a soft crowd are as solid as static geometry.
    pub is_all_solid: bool,
    /// Whether it meets the inner cells of voxels, even if the move began outside them.
    pub sees_inner_cells: bool,
    /// Whether a contact query visits every tile of a plane, and not only the one that stands for it.
    pub sees_seams: bool,
}

impl<'a> Scope<'a> {
    /// All that blocks the mover, where the move leaves it.
    pub const USUAL: Self = Self {
        span: Span::WHOLE,
        ignores: None,
        is_all_solid: false,
        sees_inner_cells: false,
        sees_seams: false,
    };

    pub fn ignoring(ignores: &'a dyn Fn(&Obstacle) -> bool) -> Self {
        Self { ignores: Some(ignores), ..Self::USUAL }
    }

    pub fn includes(&self, obstacle: &Obstacle) -> bool {
        self.ignores.is_none_or(|ignores| !ignores(obstacle))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FilterResult {
    Ignore,
    /// It stops the character, but does not push it out of an overlap.
    Block,
    /// It also pushes the character out of an overlap.
    Push,
    /// It stops the character only if that can climb it.
    Stair,
}

/// All that decides what a contact does.
pub(crate) struct ContactRules<'a> {
    pub filter: &'a Filter<'a>,
    pub history: &'a History,
    pub scope: &'a Scope<'a>,
    pub shape: &'a SweptShape,
}

impl ContactRules<'_> {
    /// What `contact` does to the shape at `at`, which is making `cast` or else standing there.
    #[inline(always)]
    pub fn result(
        &self,
        obstacle: &Obstacle,
        contact: &WorldContact,
        at: DVec,
        cast: Option<&Cast<DVec>>,
    ) -> FilterResult {
        let is_plain =
            obstacle.class.is_firm() && obstacle.one_way.is_none() && !obstacle.is_one_sided;
        if is_plain && self.filter.plane.is_none() && self.filter.hit_filter.is_none() {
            return FilterResult::Push;
        }
        match self.by_own_rules(obstacle, contact, at, cast) {
            FilterResult::Ignore => FilterResult::Ignore,
            result if self.filter.hit_filter.is_none_or(|game| game.blocks(contact)) => result,
            _ => FilterResult::Ignore,
        }
    }

    #[inline(never)]
    fn by_own_rules(
        &self,
        obstacle: &Obstacle,
        contact: &WorldContact,
        at: DVec,
        cast: Option<&Cast<DVec>>,
    ) -> FilterResult {
        let Self { filter, history, scope, shape } = *self;
        let normal = filter.plane.map_or(Some(contact.normal), |plane| {
            in_plane(contact.normal, plane).map(DVec::normalize)
        });
        let is_soft =
            obstacle.class == BodyClass::Character && filter.soft_crowd && !scope.is_all_solid;
        let Some(normal) = normal.filter(|_| contact.tag.feature != Feature::Hidden && !is_soft)
        else {
            return FilterResult::Ignore;
        };
        let is_floor = history.floor == Some(obstacle.handle);
        match obstacle.one_way.zip(filter.one_ways.as_ref()) {
            Some((side, one_ways)) => {
                let approached =
                    Approached { side, up: filter.up, contact, normal, at, cast, history };
                match one_ways.hold(shape, filter.skin, &approached) {
                    Hold::None => FilterResult::Ignore,
                    Hold::Stair => FilterResult::Stair,
                    Hold::Solid if !is_floor => FilterResult::Block,
                    Hold::Solid | Hold::Sunk => FilterResult::Push,
                }
            }
            // Otherwise the one with the thinner skin would drive the other back by the difference in each move.
            None if obstacle.class == BodyClass::Character
                && contact.gap > 0.0
                && !(is_floor || history.is_new || scope.is_all_solid) =>
            {
                FilterResult::Block
            }
            None if !obstacle.class.is_dynamic() || self.dynamic_pushes(obstacle, contact) => {
                FilterResult::Push
            }
            // What has flown into the character is no floor, unless the character comes down on it.
            None if cast.is_none() && !is_floor && (obstacle.is_thrown || contact.gap < 0.0) => {
                FilterResult::Ignore
            }
            None => FilterResult::Block,
        }
    }

    /// Whether a dynamic body pushes the character out of an overlap. As a rule the physics step pushes
    /// the body instead. But the character gives way to its floor, to what it was put inside, and to a
    /// wall that is wedged and cannot be pushed out.
    fn dynamic_pushes(&self, obstacle: &Obstacle, contact: &WorldContact) -> bool {
        let (history, handle) = (self.history, Some(obstacle.handle));
        // A mover with no body has no history either, so whatever is under it may be its floor.
        let may_be_floor = self.filter.groups.is_none() && !obstacle.is_thrown
            || obstacle.is_ridden
            || history.floor == handle && contact.gap > 0.0;
        history.is_new
            || self.scope.is_all_solid
            || contact.gap < 0.0 && history.wall == handle
            || may_be_floor && contact.normal.dot(self.filter.up) > FRAC_1_SQRT_2
    }
}
