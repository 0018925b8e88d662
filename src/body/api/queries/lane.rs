//! Taking a planar body from one plane to another.
#![allow(dead_code, reason = "the other movers have no plane to change")]

use super::character::CharacterBody;
use super::config::Config;
use super::look::View;
use super::phases::depenetrate;
use super::prelude::*;
use super::space::Space;
use super::state::{BodyState, Contacts};
use super::world::{WorldMut, WorldSlider};
use crate::error;
use crate::slide::{Glide, Pace, WalkSettings, depth, slide_on_foot, snap};

/// A way across that is turned aside, by a slope or along a wall, gets this many goes.
const MOST_LEGS: u32 = 16;

impl CharacterBody {
    /// Takes the character to the nearest place in `space`, with its coordinates' meaning turned along.
    pub(crate) fn change_space(&mut self, world: &mut WorldMut, space: Space) -> Result<(), Error> {
        let (skin, old_space) = (Config::new(self.config.settings, space)?.skin, self.config.space);
        let before = self.settle_in(world)?;
        let (mut state, mut target) = (before, space.project_point(before.position));
        to_real(target).checked("plane")?;
        if before.last_move.exists && target.distance(before.position) > DVec::NOISE * skin {
            error::reach("the way to the plane", target.distance(before.position), skin)?;
            let view = View::of(world);
            let mut mover = self.onlooker(&view, &before);
            mover.filter.plane = None;
            let reached = self.look_as(&mover, &view, &before, |slider, frame| {
                cross(slider, &self.config, &space, frame.displacement, &mut state.contacts)
            })?;
            let arrived =
                reached.filter(|&place| space.project_point(place).distance(place) < skin);
            target = space.project_point(arrived.ok_or(Error::NoRoom)?);
        }

        let turned = |vector: &mut Vector| {
            *vector = to_real(space.vector_to_world(old_space.vector_from_world(to_f64(*vector))));
        };
        let BodyState { contacts, last_move, platform, slope, launch, displacement, .. } =
            &mut state;
        let normals = [&mut contacts.wall, &mut contacts.ceiling]
            .into_iter()
            .flatten()
            .map(|surface| &mut surface.normal);
        normals
            .chain([
                &mut last_move.last_motion,
                &mut platform.inherited,
                &mut platform.last_velocity,
            ])
            .chain([&mut slope.slip, &mut slope.momentum, displacement])
            .chain(launch.as_mut().map(|launch| &mut launch.across))
            .for_each(turned);
        if let Some((floor, old)) = contacts.floor.as_mut().zip(before.contacts.floor) {
            floor.normal = old.normal;
            turned(&mut floor.normal);
        }
        self.config.change(self.config.settings, space)?;
        self.commit_with_jump(world, state, target - before.position);
        Ok(())
    }
}

/// Goes towards `space` as the body moves, and notes its floor there in `contacts`. Returns where it got
/// to, less the `carry` that it began with, unless it is buried.
fn cross(
    slider: &mut WorldSlider,
    config: &Config,
    space: &Space,
    carry: DVec,
    contacts: &mut Contacts,
) -> Option<DVec> {
    let (walk, before) = (WalkSettings { pace: Pace::Constant, ..config.walk }, *contacts);
    for _ in 0..MOST_LEGS {
        let place = slider.position - carry;
        let motion = space.project_point(place) - place;
        if motion.length() < depth::SLACK * slider.rules.skin {
            break;
        }
        let ground = Some(depenetrate(slider, None)).filter(|found| !found.is_buried)?.ground;
        if config.walks && before.floor.is_some() && !slider.rules.is_rising(motion) {
            let walked = slide_on_foot(
                slider,
                (&walk, None),
                (&ground, before.ground_state(&ground)),
                motion,
            );
            let floor = snap(slider, &walk, &ground, &walked).floor;
            contacts.stand_on(floor.as_ref(), &slider.rules);
            contacts.shift(-to_real(carry));
        } else {
            slider.slide(motion, slider.rules.max_slides, &mut Glide::new(false));
        }
    }
    Some(slider.position - carry)
}
