//! Getting out of tiles and voxels, as out of the one solid that they make.
//!
//! Each tile knows only its own shortest way out, which may lead into the next. So the places to try are
//! those where the middle of the character first comes to open air.

use super::prelude::*;
use super::search::go_to_free_place;
use super::world::{BodyClass, Obstacle, Scope, WorldContact, WorldSlider, WorldSweep};
use crate::slide::{Phase, SAME_DIRECTION, push_out};

/// Open air is looked for in this many strides, of an eighth of the character's size each.
const MOST_STRIDES: u32 = 32;
const STRIDE: f64 = 0.125;
/// A side that is this many strides further than the nearest can still be the nearest for the whole shape.
const NEARLY_NEAREST: u32 = 4;
/// A character that was just put there may rise through a sheet that is within this fraction of its
/// height above its middle: it was meant to stand on that.
const MEANT_AS_GROUND: f64 = 0.25;
/// An overlap of less than this many skins is only a tight fit.
const TIGHT_FIT: f64 = 0.1;

const INSIDE: Scope = Scope { sees_inner_cells: true, ..Scope::USUAL };
/// What the middle of a character cannot be in.
const SOLIDS: Scope = Scope { ignores: Some(&is_hollow), ..INSIDE };

fn is_hollow(obstacle: &Obstacle) -> bool {
    obstacle.one_way.is_some() || obstacle.class == BodyClass::Character
}

/// What became of a character that was in static geometry.
pub(super) enum Embedded {
    Freed,
    /// It is too large for the place, and can move along this collider.
    Wedged(WorldContact),
    /// Its middle is in this collider.
    Buried(WorldContact),
}

/// Takes a character that was in `deepest` at `start`, and that the plane solver could not free, out of the
/// solid. `None` if it stays, and yet no static geometry is to blame.
pub(super) fn leave_solid(
    slider: &mut WorldSlider,
    start: DVec,
    deepest: WorldContact,
) -> Option<Embedded> {
    let eased = std::mem::replace(&mut slider.position, start);
    let solid = Solid::around(slider);
    let exits = solid.exits(slider, &deepest);
    let may_cross = |other: &Obstacle| solid.may_cross(other);
    // The way out may be a tight fit, with no room for a skin.
    if go_to_free_place(slider, &Scope { ignores: Some(&may_cross), ..INSIDE }, 0.0, exits) {
        return Some(Embedded::Freed);
    }
    if slider.sweep.ray(&SOLIDS, start + solid.middle, DVec::ZERO).is_some() {
        return Some(Embedded::Buried(deepest));
    }
    slider.position = eased;
    let (mut wedge, least) = (None, -TIGHT_FIT * slider.rules.skin);
    slider.touching(eased, |contact| {
        wedge =
            wedge.or(Some(*contact).filter(|left| left.pushes && !left.moving && left.gap < least));
    });
    wedge.map(Embedded::Wedged)
}

/// The solid that a character is in.
struct Solid<'a> {
    colliders: &'a ColliderSet,
    /// Where the character is, and its middle from there.
    start: DVec,
    middle: DVec,
    /// The sizes of the colliders that it is in. Others of such a size are tiles of the same solid.
    sizes: Vec<Vector>,
}

impl<'a> Solid<'a> {
    fn around(slider: &mut WorldSlider<'_, 'a>) -> Self {
        let (colliders, middle) =
            (slider.sweep.queries().colliders, slider.sweep.shape().bounds().center());
        let mut solid = Self { colliders, start: slider.position, middle, sizes: Vec::new() };
        slider.touching(slider.position, |contact| {
            let size = solid.size_of(contact.tag.collider);
            if contact.gap < 0.0 && !solid.sizes.contains(&size) {
                solid.sizes.push(size);
            }
        });
        solid
    }

    fn size_of(&self, handle: ColliderHandle) -> Vector {
        self.colliders[handle].shape().compute_local_aabb().extents()
    }

    fn may_cross(&self, obstacle: &Obstacle) -> bool {
        is_hollow(obstacle) || self.sizes.contains(&self.size_of(obstacle.handle))
    }

    /// Whether the middle is in open air after `motion`, and has crossed nothing but this solid.
    fn is_open(&self, sweep: &mut WorldSweep, motion: DVec) -> bool {
        let (from, may_cross) =
            (self.start + self.middle, |other: &Obstacle| self.may_cross(other));
        sweep.ray(&SOLIDS, from + motion, DVec::ZERO).is_none()
            && (motion == DVec::ZERO
                || sweep
                    .ray(&Scope { ignores: Some(&may_cross), ..INSIDE }, from, motion)
                    .is_none()
                    && !sweep.crosses_sheet(&SOLIDS, from, motion))
    }

    /// The offsets at which the character would be just outside, nearest first.
    fn exits(&self, slider: &mut WorldSlider, deepest: &WorldContact) -> Vec<DVec> {
        let (rules, stride) = (slider.rules, STRIDE * slider.sweep.max_segment());
        let directions = self.likely_directions(slider, deepest);
        let is_open = |slider: &mut WorldSlider, direction: DVec, strides: u32| {
            self.is_open(slider.sweep, direction * (stride * f64::from(strides)))
        };
        let nearest = (0..=MOST_STRIDES).find(|&strides| {
            directions.iter().any(|&direction| is_open(slider, direction, strides))
        });
        let exit = |&direction: &DVec| {
            // Under a floor there is open air too.
            let further =
                if direction.dot(rules.up) < -rules.floor_cos { 0 } else { NEARLY_NEAREST };
            let strides = (nearest?..=nearest? + further)
                .find(|&strides| is_open(slider, direction, strides))?;
            Some(self.place_outside(slider, direction, stride * f64::from(strides))? - self.start)
        };
        let mut exits: Vec<_> = directions.iter().filter_map(exit).collect();
        exits.sort_by(|a, b| a.length().total_cmp(&b.length()));
        exits
    }

    /// Both ways along up, the axes of the collider, which are those of its tiles, and its own way out.
    fn likely_directions(&self, slider: &WorldSlider, deepest: &WorldContact) -> Vec<DVec> {
        let axes = pose_to_f64(self.colliders[deepest.tag.collider].position()).axes.0;
        let mut directions = vec![slider.rules.up, -slider.rules.up];
        for axis in axes.map(|axis| to_f64(to_real(axis))).into_iter().chain([deepest.normal]) {
            if let Some(axis) = slider.sweep.filter().keep_to_plane(axis).direction(DVec::NOISE)
                && directions.iter().all(|known| known.dot(axis) < SAME_DIRECTION)
            {
                directions.extend([axis, -axis]);
            }
        }
        directions
    }

    /// Where the whole shape is outside along `direction`, if its middle is in open air after `depth`.
    fn place_outside(
        &self,
        slider: &mut WorldSlider,
        direction: DVec,
        mut depth: f64,
    ) -> Option<DVec> {
        let (shape, skin) = (slider.sweep.shape(), slider.rules.skin);
        let behind = shape.extent(-direction) + self.middle.dot(direction) + skin;
        if slider.sweep.history().is_new && direction == slider.rules.up {
            depth =
                depth.max(MEANT_AS_GROUND * (shape.extent(direction) + shape.extent(-direction)));
        }
        let open = self.start + direction * depth;
        WorldSweep::in_scope(slider, INSIDE, |slider| {
            [0.0, 0.5, 1.0].into_iter().find_map(|fraction| {
                let (place, is_free) =
                    slider.probe(open + direction * (fraction * behind), push_out);
                if !is_free
                    || slider.sweep.world.ray(&SOLIDS, open + self.middle, place - open).is_some()
                {
                    return None;
                }
                let back = direction * (self.start - place).dot(direction).min(0.0);
                let hit = slider.during(Phase::Recover, |slider| slider.cast(place, back));
                Some(place + back * hit.map_or(0.0, |hit| hit.fraction))
            })
        })
    }
}
