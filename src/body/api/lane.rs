//! Taking a planar body from one plane to another.
#![allow(dead_code, reason = "the other movers have no plane to change")]

use super::character::CharacterBody;
use super::dim::{to_f64, to_real};
use super::geometry::DVec;
use super::phases::{Depenetration, free_and_probe};
use super::queries::View;
use super::rapier::prelude::*;
use super::space::Space;
use super::state::BodyState;
use super::world::{WorldMut, WorldSlider};
use crate::slide::{Glide, GroundContacts, Maths, Pace, WalkSettings, Walker, depth};
use crate::{Error, error};

/// A way across that is turned aside, by a slope or along a wall, gets this many goes.
const MOST_LEGS: u32 = 16;

impl CharacterBody {
    /// Takes the character to the nearest place in `space`, with its coordinates' meaning turned along.
    pub(crate) fn change_space(&mut self, world: &mut WorldMut, space: Space) -> Result<(), Error> {
        let config = self.settings.config(&space)?;
        let before = self.settle_in(world)?;
        let (mut state, mut target) = (before, space.project_point(before.position));
        to_real(target).checked("plane")?;
        if before.has_moved && target.distance(before.position) > DVec::NOISE * config.skin {
            error::reach("the way to the plane", target.distance(before.position), config.skin)?;
            target = self
                .look(&View::of(world), None, &before, |slider, outset| {
                    slider.rules.constrain_normal = None;
                    slider.sweep.leave_plane();
                    let reached = self.cross(slider, &space, outset.carry, &mut state);
                    reached
                        .filter(|&place| space.project_point(place).distance(place) < config.skin)
                })?
                .map(|place| space.project_point(place))
                .ok_or(Error::NoRoom)?;
        }

        let turned = |vector: &mut Vector| {
            *vector = to_real(space.vector_to_world(self.space.vector_from_world(to_f64(*vector))));
        };
        let BodyState {
            wall, ceiling, last_motion, inherited, last_velocity, slip, momentum, ..
        } = &mut state;
        let normals = [wall, ceiling].into_iter().flatten().map(|surface| &mut surface.normal);
        normals
            .chain([last_motion, inherited, last_velocity, slip, &mut momentum.velocity])
            .for_each(turned);
        if let Some((floor, old)) = state.floor.as_mut().zip(before.floor) {
            floor.normal = old.normal;
            turned(&mut floor.normal);
        }
        (self.space, self.config) = (space, config);
        self.commit_with_jump(world, state, target - before.position);
        Ok(())
    }

    /// Goes towards `space` as the body moves, and notes its floor there. Returns where it got to, less
    /// the `carry` that it began with, unless it is buried.
    fn cross(
        &self,
        slider: &mut WorldSlider,
        space: &Space,
        carry: DVec,
        state: &mut BodyState,
    ) -> Option<DVec> {
        let (walk, mut ground) =
            (WalkSettings { pace: Pace::Constant, ..self.config.walk }, GroundContacts::none());
        let mut floor = None;
        let walks = self.config.walks && state.floor.is_some();
        for _ in 0..MOST_LEGS {
            let place = slider.position - carry;
            let motion = space.project_point(place) - place;
            if motion.length() < depth::SLACK * slider.rules.skin {
                break;
            }
            if let Depenetration::Buried(_) = free_and_probe(slider, &mut ground) {
                return None;
            }
            if walks && !slider.rules.is_rising(motion) {
                let (ground_state, mut walked) = (state.ground_state(&ground), Walker::new(&walk));
                walked.run(slider, &mut ground, ground_state, motion);
                floor = Some(walked.floor);
            } else {
                slider.slide(motion, slider.rules.max_slides, &mut Glide::new(false));
            }
        }
        if let Some(floor) = floor {
            state.stand_on(floor.as_ref(), &slider.rules);
            state.foothold.iter_mut().for_each(|foothold| foothold.point -= to_real(carry));
        }
        Some(slider.position - carry)
    }
}
