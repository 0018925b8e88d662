//! Getting out of tiles and voxels, as out of the one solid that they make.
//!
//! Each tile knows only its own shortest way out, which may lead into the next. So the middle of the
//! character looks for open air, and the rest of it follows.

use super::dim::{pose_to_f64, to_f64, to_real};
use super::geometry::DVec;
use super::rapier::prelude::*;
use super::world::{BodyClass, Obstacle, Tag, WorldContact, WorldSlider};
use crate::slide::{GroundContacts, Maths, Normals, Phase, Recovery, SAME_DIRECTION, recover};

/// Open air is looked for in this many strides, of an eighth of the character's size each.
const MOST_STRIDES: u32 = 32;
const STRIDE: f64 = 0.125;
/// A side that is this many strides further than the nearest can still be the nearest for the whole shape.
const NEARLY_NEAREST: u32 = 4;
/// A character that was just put there may rise through a sheet that is within this fraction of its
/// height above its middle: it was meant to stand on that.
const MEANT_AS_GROUND: f64 = 0.25;
/// An overlap of less than this many skins is a tight fit, and no plight.
const TIGHT_FIT: f64 = 0.1;

/// What is left of an overlap.
#[derive(Clone, Copy)]
pub(crate) enum Depenetration {
    Free,
    /// It is in something that moves, or in another character.
    Pressed,
    /// It is too large for the place, and can move along this collider.
    Wedged(WorldContact),
    /// Its middle is in this collider, and it cannot move at all.
    Buried(WorldContact),
}

/// Takes the character out of what it overlaps, and probes the ground there.
#[inline(always)]
pub(crate) fn free_and_probe(
    slider: &mut WorldSlider,
    ground: &mut GroundContacts<DVec, Tag>,
) -> Depenetration {
    ground.depenetrate_and_probe(slider, free).unwrap_or(Depenetration::Free)
}

/// Takes the character out of what it overlaps.
pub(crate) fn free(slider: &mut WorldSlider) -> Depenetration {
    let start = slider.position;
    let is_new = slider.sweep.moving().is_new;
    let (mut deepest, mut is_pressed) = (None, false);
    slider.touching(start, |contact| {
        if contact.pushes && contact.gap < 0.0 {
            // What flies about is in the way of a new character as the level is.
            let is_still = !contact.moving || is_new && contact.tag.class == BodyClass::Dynamic;
            is_pressed |= !is_still;
            deepest = deepest.or(Some(*contact).filter(|_| is_still));
        }
    });
    if recover(slider) == Recovery::Free {
        return Depenetration::Free;
    }
    let Some(deepest) = deepest.filter(|_| !is_pressed) else {
        return Depenetration::Pressed;
    };
    let eased = slider.position;
    slider.sweep.show_inner_cells();
    let dig = Dig::new(slider, start);
    if let Some(place) = dig.nearest_open_place(slider, &deepest) {
        slider.position = place;
        Depenetration::Free
    } else if is_in_solid(slider, start + dig.middle) {
        slider.position = start;
        Depenetration::Buried(deepest)
    } else {
        slider.position = eased;
        let (mut left, least) = (None, -TIGHT_FIT * slider.rules.skin);
        slider.touching(eased, |contact| {
            left = left
                .or(Some(*contact).filter(|left| left.pushes && !left.moving && left.gap < least));
        });
        left.map_or(Depenetration::Pressed, Depenetration::Wedged)
    }
}

fn is_solid(obstacle: &Obstacle) -> bool {
    obstacle.one_way.is_none() && obstacle.class != BodyClass::Character
}

fn is_in_solid(slider: &mut WorldSlider, point: DVec) -> bool {
    slider.sweep.ray(point, DVec::ZERO, is_solid).is_some()
}

struct Dig {
    start: DVec,
    /// The middle of the shape, from its origin.
    middle: DVec,
    /// The sizes of the colliders that the shape is in. Others of such a size are tiles of the same solid.
    sizes: Normals<DVec>,
}

fn size_of(collider: &Collider) -> DVec {
    to_f64(collider.shape().compute_local_aabb().extents())
}

impl Dig {
    fn new(slider: &mut WorldSlider, start: DVec) -> Self {
        let (colliders, mut sizes) = (slider.sweep.queries().colliders, Normals::new());
        slider.touching(start, |contact| {
            let size = size_of(&colliders[contact.tag.collider]);
            if contact.gap < 0.0 && !sizes.as_slice().contains(&size) {
                sizes.push(size);
            }
        });
        Self { start, middle: slider.sweep.shape().bounds().center(), sizes }
    }

    /// Whether the middle is in open air after `motion`, and has crossed nothing but the solid that it was in.
    fn is_open(&self, slider: &mut WorldSlider, motion: DVec) -> bool {
        let (from, colliders) = (self.start + self.middle, slider.sweep.queries().colliders);
        let is_wall = |obstacle: &Obstacle| {
            is_solid(obstacle)
                && !self.sizes.as_slice().contains(&size_of(&colliders[obstacle.handle]))
        };
        !is_in_solid(slider, from + motion)
            && (motion == DVec::ZERO
                || slider.sweep.ray(from, motion, is_wall).is_none()
                    && !slider.sweep.crosses_sheet(from, motion, is_solid))
    }

    fn nearest_open_place(&self, slider: &mut WorldSlider, deepest: &WorldContact) -> Option<DVec> {
        let (up, horizontal_motion) = (slider.rules.up, STRIDE * slider.sweep.max_segment());
        let axes = likely_axes(slider, deepest);
        let headings = || axes.as_slice().iter().flat_map(|&axis| [axis, -axis]);
        let is_open = |slider: &mut WorldSlider, heading: DVec, strides: u32| {
            self.is_open(slider, heading * (horizontal_motion * f64::from(strides)))
        };
        let least = (0..=MOST_STRIDES)
            .find(|&strides| headings().any(|heading| is_open(slider, heading, strides)))?;
        let places = headings().filter_map(|heading| {
            // Under a floor there is open air too.
            let most = if heading.dot(up) < -slider.rules.floor_cos {
                least
            } else {
                least + NEARLY_NEAREST
            };
            let strides = (least..=most).find(|&strides| is_open(slider, heading, strides))?;
            self.come_out(slider, heading, horizontal_motion * f64::from(strides))
        });
        places.min_by(|a, b| a.distance(self.start).total_cmp(&b.distance(self.start)))
    }

    /// Where the shape is free along `heading`, if its middle is in open air after `depth`. From
    /// there on that crosses no surface.
    fn come_out(&self, slider: &mut WorldSlider, heading: DVec, mut depth: f64) -> Option<DVec> {
        let (shape, skin) = (slider.sweep.shape(), slider.rules.skin);
        let behind = shape.extent(-heading) + self.middle.dot(heading) + skin;
        if slider.sweep.moving().is_new && heading == slider.rules.up {
            depth = depth.max(MEANT_AS_GROUND * (shape.extent(heading) + shape.extent(-heading)));
        }
        let open = self.start + heading * depth;
        [0.0, 0.5, 1.0].into_iter().find_map(|fraction| {
            slider.position = open + heading * (fraction * behind);
            if recover(slider) == Recovery::Stuck
                || slider.sweep.ray(open + self.middle, slider.position - open, is_solid).is_some()
            {
                return None;
            }
            let back = heading * (self.start - slider.position).dot(heading).min(0.0);
            let hit = slider.during(Phase::Recover, |slider| slider.cast(slider.position, back));
            Some(slider.position + back * hit.map_or(0.0, |hit| hit.fraction))
        })
    }
}

/// Up, the axes of the collider, which are those of its tiles, and its own way out.
fn likely_axes(slider: &WorldSlider, deepest: &WorldContact) -> Normals<DVec> {
    let collider = &slider.sweep.queries().colliders[deepest.tag.collider];
    let own = pose_to_f64(collider.position()).axes.0.map(|axis| to_f64(to_real(axis)));
    let mut axes = Normals::new();
    axes.push(slider.rules.up);
    for axis in own.into_iter().chain([deepest.normal]) {
        let axis = slider.sweep.rules().keep_to_plane(axis).direction(DVec::NOISE);
        let is_new =
            |axis: &DVec| axes.as_slice().iter().all(|old| old.dot(*axis).abs() < SAME_DIRECTION);
        axis.filter(is_new).inspect(|&axis| axes.push(axis));
    }
    axes
}
