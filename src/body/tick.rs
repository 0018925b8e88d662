//! One move, computed without changing anything.

use super::dim::{narrow, widen};
use super::geometry::Wide;
use super::glue::{OneWays, Policy, Ride, Scene, SweptShape, WorldContact};
use super::platform::Carried;
use super::rapier::prelude::*;
use super::state::{Memory, Surface};
use super::{Bump, CharacterBody};
use crate::slide::footing::{Footing, Stance};
use crate::slide::glide::Glide;
use crate::slide::grounded::Grounded;
use crate::slide::recover::{self, Recovery};
use crate::slide::slider::{Rules, Side, Slider};
use crate::slide::support;
use crate::slide::vector::Maths;
use crate::{Error, MotionMode, cap};

pub(super) type BodySlider<'m, 's> = Slider<'m, Wide, Scene<'s>>;

/// The times and the velocity of one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tick {
    pub velocity: Wide,
    pub gravity: Vector,
    pub dt: f64,
    /// The length of the coming step.
    pub world_dt: f64,
}

/// The part of a body's memory that decides how it sees the world.
pub(super) struct Start {
    position: Wide,
    underfoot: Option<ColliderHandle>,
    wall: Option<ColliderHandle>,
    crusher: Option<Surface>,
    has_moved: bool,
}

impl From<&Memory> for Start {
    #[inline(always)]
    fn from(memory: &Memory) -> Self {
        let underfoot = memory.floor.map(|floor| floor.collider);
        Self {
            position: memory.position,
            underfoot,
            wall: memory.wall.map(|wall| wall.collider),
            crusher: memory.crusher,
            has_moved: memory.has_moved,
        }
    }
}

impl CharacterBody {
    /// Lends `run` a move that starts where `memory` says, through the world as this body sees it.
    #[inline(always)]
    pub(super) fn in_motion<R>(
        &self,
        queries: &QueryPipeline,
        shape: &SweptShape,
        start: &Start,
        tick: &Tick,
        bumps: &mut Vec<Bump>,
        run: impl FnOnce(&mut BodySlider) -> R,
    ) -> Result<R, Error> {
        let (settings, limits, surfaces) = (&self.settings, &self.limits, &self.filters.surfaces);
        let outer = queries.filter.predicate;
        let blocks = |handle, collider: &Collider| {
            self.is_blocked_by(handle, collider)
                && outer.is_none_or(|outer| outer(handle, collider))
        };
        let queries = queries.with_filter(queries.filter.predicate(&blocks));
        let accepts = |touch: &WorldContact| self.accepts(touch);
        let one_ways =
            (!settings.one_way_mask.is_empty() || !surfaces.is_empty()).then(|| OneWays {
                mask: settings.one_way_mask,
                surfaces,
                top_cos: limits.floor_cos,
                wish: tick.velocity * tick.dt,
            });
        let policy = Policy {
            yields_to_dynamic: !start.has_moved,
            pushed: start.wall,
            peers: settings.body_mask,
            plane: self.space.normal(),
            one_ways,
            crusher: start
                .crusher
                .map(|crusher| (crusher.collider, widen(crusher.normal).normalize())),
            accepts: self.filters.hits.is_some().then_some(&accepts),
            ..Policy::new(limits.up, limits.skin, tick.world_dt)
        };
        let keep_to_plane = |normal| cap::in_plane(normal, self.space.normal()?);
        let rules = Rules {
            up: limits.up,
            skin: limits.skin,
            floor_cos: if self.walks() { limits.floor_cos } else { f64::INFINITY },
            max_slides: settings.max_slides,
            constrain_normal: self.space.normal().is_some().then_some(&keep_to_plane),
        };
        Scene::with(&queries, shape, &policy, start.position, |scene| {
            bumps.clear();
            scene.underfoot = start.underfoot;
            run(&mut Slider::new(scene, rules, start.position, &mut |bump| bumps.push(*bump)))
        })
    }

    #[inline]
    fn walks(&self) -> bool {
        self.settings.motion_mode == MotionMode::Grounded
    }

    /// Takes `memory` through one move, fills `bumps`, and returns the new velocity.
    #[inline]
    pub(super) fn advance(
        &self,
        queries: &QueryPipeline,
        memory: &mut Memory,
        tick: &Tick,
        bumps: &mut Vec<Bump>,
    ) -> Result<Wide, Error> {
        let presence = self.presence(queries.bodies)?;
        if *presence.next_position() != memory.pose() {
            *memory = self.memory_at(presence)?;
        }
        let shape = SweptShape::attached(presence.colliders(), queries.colliders, memory.rotation);
        let (start, mut carried) = (Start::from(&*memory), Carried::default());
        let mut velocity = tick.velocity;
        self.in_motion(queries, &shape, &start, tick, bumps, |slider| {
            if let Some(platform) = &memory.platform {
                carried = self.carried(slider.sweep, platform, memory.platform_velocity, tick);
            }
            carried.longest_jump = slider.sweep.mover_reach();
            let gait = &self.limits.gait;
            slider.sweep.prepare(tick.velocity * tick.dt, gait.step_height, gait.snap_depth());
            memory.is_dropping = memory.is_dropping && slider.sweep.begin_drop();
            slider.sweep.meet_movers();
            Ride::take(slider);
            velocity = self.travel(slider, memory, tick, &carried);
            memory.position = self.space.project_point(slider.position);
            memory.last_motion = narrow(slider.last_motion);
        })?;
        crate::error::finite("position", narrow(memory.position).is_finite())?;

        let last = |side| {
            bumps
                .iter()
                .rfind(|bump| bump.side == side)
                .map(|bump| Surface::new(&bump.contact, bump.contact.normal))
        };
        (memory.wall, memory.ceiling) = (last(Side::Wall), last(Side::Ceiling));
        (memory.previous_position, memory.has_moved) = (start.position, true);
        memory.gravity = tick.gravity;
        (memory.dt, memory.world_dt) = (tick.dt as Real, tick.world_dt as Real);
        if memory.floor.is_some() {
            (memory.time_since_floor, memory.is_dropping) = (Some(0.0), false);
        } else {
            memory.time_since_floor = memory.time_since_floor.map(|time| time + memory.dt);
        }
        let inherited = self.board(queries, memory, &carried, tick);
        memory.landing_speed = (start.underfoot.is_none() && memory.floor.is_some()).then(|| {
            (widen(memory.platform_velocity) - tick.velocity).dot(self.limits.up).max(0.0) as Real
        });
        Ok(velocity + inherited)
    }

    /// Recovers from overlaps and makes the body's own motion.
    #[inline]
    fn travel(
        &self,
        slider: &mut BodySlider,
        memory: &mut Memory,
        tick: &Tick,
        carried: &Carried,
    ) -> Wide {
        let mut footing = Footing::NONE;
        memory.crusher = None;
        match footing.recover_and_feel(slider) {
            Some(Recovery { crusher: Some(crusher), .. }) => {
                memory.crusher = Some(Surface::new(&crusher, crusher.normal))
            }
            Some(Recovery { stuck: true, .. }) if !memory.has_moved => {
                let height =
                    slider.sweep.extent(self.limits.up) + slider.sweep.extent(-self.limits.up);
                recover::rise_out(slider, height);
                footing.feel(slider);
            }
            _ => {}
        }

        let mut velocity = tick.velocity;
        if !self.walks() {
            let mut glide = Glide::new(self.settings.wall_cancels_velocity)
                .stopping_within(self.limits.head_on_cos);
            slider.slide(velocity * tick.dt, self.settings.max_slides, &mut glide);
            (memory.floor, memory.stepped) = (None, 0.0);
            return glide.velocity(velocity);
        }
        // A lift that catches up with a body that is still rising has been landed on.
        if let Some(floor) =
            footing.floor.as_ref().filter(|floor| floor.moving && !carried.is_riding)
            && slider.sweep.shift_of(floor.tag.collider).dot(floor.normal)
                > velocity.dot(floor.normal) * tick.world_dt
            && velocity.dot(self.limits.up) > 0.0
        {
            velocity = velocity.without(self.limits.up);
        }
        let stance = memory.stance();
        let (from, start) = (slider.position, footing.floor.as_ref().or(footing.edge.as_ref()));
        let start = start
            .filter(|_| stance != Stance::Air)
            .map(|floor| (support::tread(&slider.rules, floor), floor.is_edge()));
        let mut walked = Grounded::new(&self.limits.gait);
        walked.run(slider, &mut footing, stance, velocity * tick.dt);
        memory.stand_on(walked.floor.as_ref(), &slider.rules);
        let stairs = start.zip(walked.floor.as_ref()).and_then(|(start, end)| {
            support::stair_height(&slider.rules, start, end, slider.position - from)
        });
        memory.stepped = stairs.unwrap_or(walked.stepped) as Real;
        walked.velocity(&slider.rules, velocity)
    }
}
