//! Taking a planar body from one plane to another.
#![allow(dead_code, reason = "the other movers have no plane to change")]

use super::CharacterBody;
use super::dim::{narrow, widen};
use super::direct::View;
use super::geometry::Wide;
use super::glue::{Plight, WorldMut, WorldSlider, free_and_feel};
use super::memory::Memory;
use super::rapier::prelude::*;
use super::space::Space;
use crate::slide::footing::Footing;
use crate::slide::gait::{Gait, Pace};
use crate::slide::glide::Glide;
use crate::slide::grounded::Grounded;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;
use crate::{Error, error};

/// A way across that is turned aside, by a slope or along a wall, gets this many goes.
const MOST_LEGS: u32 = 16;

impl CharacterBody {
    /// Takes the character to the nearest place in `space`, with its coordinates' meaning turned along.
    pub(in super::super) fn change_space(
        &mut self,
        world: &mut WorldMut,
        space: Space,
    ) -> Result<(), Error> {
        let limits = self.settings.limits(&space)?;
        let before = self.settle_in(world)?;
        let (mut memory, mut target) = (before, space.project_point(before.position));
        narrow(target).checked("plane")?;
        if before.has_moved && target.distance(before.position) > Wide::NOISE * limits.skin {
            error::reach("the way to the plane", target.distance(before.position), limits.skin)?;
            target = self
                .look(&View::of(world), None, &before, |slider, outset| {
                    slider.rules.constrain_normal = None;
                    slider.sweep.leave_plane();
                    let reached = self.cross(slider, &space, outset.carry, &mut memory);
                    reached
                        .filter(|&place| space.project_point(place).distance(place) < limits.skin)
                })?
                .map(|place| space.project_point(place))
                .ok_or(Error::NoRoom)?;
        }

        let turned = |vector: &mut Vector| {
            *vector = narrow(space.vector_to_world(self.space.vector_from_world(widen(*vector))));
        };
        let Memory { wall, ceiling, last_motion, inherited, last_velocity, slip, momentum, .. } =
            &mut memory;
        let normals = [wall, ceiling].into_iter().flatten().map(|surface| &mut surface.normal);
        normals
            .chain([last_motion, inherited, last_velocity, slip, &mut momentum.velocity])
            .for_each(turned);
        if let Some((floor, old)) = memory.floor.as_mut().zip(before.floor) {
            floor.normal = old.normal;
            turned(&mut floor.normal);
        }
        (self.space, self.limits) = (space, limits);
        self.commit_with_jump(world, memory, target - before.position);
        Ok(())
    }

    /// Goes towards `space` as the body moves, and notes its floor there. Returns where it got to, less
    /// the `carry` that it began with, unless it is buried.
    fn cross(
        &self,
        slider: &mut WorldSlider,
        space: &Space,
        carry: Wide,
        memory: &mut Memory,
    ) -> Option<Wide> {
        let (gait, mut footing) =
            (Gait { pace: Pace::Constant, ..self.limits.gait }, Footing::none());
        let mut floor = None;
        let walks = self.limits.walks && memory.floor.is_some();
        for _ in 0..MOST_LEGS {
            let place = slider.position - carry;
            let way = space.project_point(place) - place;
            if way.length() < depth::SLACK * slider.rules.skin {
                break;
            }
            if let Plight::Buried(_) = free_and_feel(slider, &mut footing) {
                return None;
            }
            if walks && !slider.rules.is_rising(way) {
                let (stance, mut walked) = (memory.stance(&footing), Grounded::new(&gait));
                walked.run(slider, &mut footing, stance, way);
                floor = Some(walked.floor);
            } else {
                slider.slide(way, slider.rules.max_slides, &mut Glide::new(false));
            }
        }
        if let Some(floor) = floor {
            memory.stand_on(floor.as_ref(), &slider.rules);
            memory.foothold.iter_mut().for_each(|foothold| foothold.point -= narrow(carry));
        }
        Some(slider.position - carry)
    }
}
