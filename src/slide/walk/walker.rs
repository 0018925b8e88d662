//! The slide of a body that has feet: along floors, up steps, and through the air.

use super::assists::Assists;
use super::corner::{MAX_NUDGES, find_detour};
use super::ground::{GroundContacts, GroundState, crease_floor, stands_on, tread_normal};
use super::landing::hold_on_steep;
use super::ledge::LedgeGuard;
use super::planes::Normals;
use super::prelude::*;
use super::rules::{Side, goes_along};
use super::settings::WalkSettings;
use super::slider::{Flow, Response};
use super::steer::{Steering, motion_in_air};
use super::step::try_step;
use super::sweep::{Hit, Touch};
use super::tread::has_tread;

/// The outcome of [`slide_on_foot`].
pub(crate) struct Walked<V: SlideVector, T> {
    /// Where the slide began, what it was asked for, and where it ended.
    pub from: V,
    pub desired: V,
    pub end: V,
    pub is_rising: bool,
    /// Whether the body was on a floor after its last move, and was not asked to go up.
    pub may_snap: bool,
    /// The last floor that it walked on, and whether it ran into any.
    pub last_floor: Option<Contact<V, T>>,
    pub met_floor: bool,
    pub stairs: Stairs,
    pub fall: Fall<V, T>,
    pub brakes: Brakes<V>,
    /// If ledges stop the body, the lowest that its origin would rest on the ground that it has seen.
    pub guarded_height: Option<f64>,
}

/// The steps that a slide has climbed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stairs {
    /// The height that they gave in all, and on the edge that the body is on.
    pub height: f64,
    height_on_edge: f64,
    /// Whether the move began part of the way up a slanted riser.
    pub began_on_riser: bool,
    /// Whether the last thing that happened was a step, which ends on its floor.
    pub ends_on_step: bool,
}

/// What a body with no floor has met on its way down.
pub(crate) struct Fall<V: SlideVector, T> {
    /// Where it last met something.
    pub landed_at: Option<V>,
    /// Of the steep faces, the one that bears most.
    pub supporting: Option<Contact<V, T>>,
    /// Whether any of them leans, so that the fall goes down it.
    has_met_slope: bool,
    /// Whether the body has walked off its floor and up a wall.
    pub climbs_wall: bool,
    /// Whether gravity slid it down something.
    pub has_slipped: bool,
}

/// The surfaces that take from the velocity.
pub(crate) struct Brakes<V> {
    walls: Normals<V>,
    /// The ceiling that stopped a rise.
    ceiling: Option<V>,
}

impl<V: SlideVector> Brakes<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { walls: Normals::new(), ceiling: None }
    }

    /// Takes note of a wall that stopped the body.
    #[inline]
    pub fn meet_wall<T>(
        &mut self,
        rules: &Rules<V>,
        settings: &WalkSettings,
        wall: &Contact<V, T>,
    ) {
        if settings.wall_cancels_velocity {
            rules.brake(wall).inspect(|&wall| self.walls.push(wall));
        }
    }

    /// What they leave of `velocity`, after a move that `stops_fall` or not.
    #[inline(always)]
    pub fn apply(
        &self,
        rules: &Rules<V>,
        settings: &WalkSettings,
        stops_fall: bool,
        mut velocity: V,
    ) -> V {
        if let Some(ceiling) = self.ceiling {
            let blocked = if settings.slide_on_ceiling { ceiling } else { -rules.up };
            velocity = velocity - blocked.times(velocity.dot(blocked).min(0.0));
        }
        match (stops_fall, self.walls.is_empty()) {
            (true, true) => velocity.without(rules.up),
            (true, false) => {
                self.walls.mapped(|wall| rules.upright(wall)).clip(velocity.without(rules.up))
            }
            (false, _) => motion_in_air(rules, settings, &self.walls, |_| false, velocity),
        }
    }
}

/// Slides a body that touches `ground` by `desired`, and climbs the steps that it meets.
pub(crate) fn slide_on_foot<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    (settings, assists): (&WalkSettings, Option<&Assists<V>>),
    (ground, last_state): (&GroundContacts<V, S::Tag>, GroundState),
    desired: V,
) -> Walked<V, S::Tag> {
    let (from, up, was_in_air) = (slider.position, slider.rules.up, last_state == GroundState::Air);
    let leaves = |floor| goes_along(desired, tread_normal(&slider.rules, floor));
    let is_rising = slider.rules.is_rising(desired)
        || settings.keeps_momentum && was_in_air && ground.floor.as_ref().is_some_and(leaves);
    let floor = match ground.floor {
        _ if is_rising => None,
        None if ground.leanings > 0 && !was_in_air => {
            hold_on_steep(slider, settings, ground, last_state, desired.without(up))
        }
        floor => floor,
    };
    let may_snap =
        !is_rising && !was_in_air && (last_state != GroundState::Unknown || floor.is_some());

    let presses_floor = floor.as_ref().filter(|floor| goes_along(desired, -floor.normal));
    presses_floor.inspect(|&&floor| slider.collide(floor, Side::Floor, desired));
    let sweeps =
        if presses_floor.is_some() && !settings.slides { 0 } else { slider.rules.max_slides };
    let mut walker = Walker {
        settings,
        assists,
        guard: assists.and_then(|assists| LedgeGuard::new(assists, settings, from.dot(up))),
        nudges: 0,
        foresight: 0.0,
        steering: Steering::new(settings, is_rising, floor),
        met_floor: false,
        stairs: Stairs {
            began_on_riser: floor.is_some() && ground.support().is_none(),
            ..Stairs::default()
        },
        fall: Fall {
            landed_at: None,
            supporting: None,
            has_met_slope: false,
            climbs_wall: false,
            has_slipped: false,
        },
        brakes: Brakes::new(),
    };
    slider.seeks_stairs = settings.steps_onto_one_ways && floor.is_some();
    let left = slider.slide(desired, sweeps, &mut walker);
    walker.fall_beside_ledge(slider, left);
    slider.seeks_stairs = false;

    let guarded_height = walker.active_guard().map(|guard| guard.lowest);
    let Walker { steering, met_floor, stairs, fall, brakes, .. } = walker;
    let (end, last_floor) = (slider.position, steering.walking_on);
    Walked {
        from,
        desired,
        end,
        is_rising,
        may_snap,
        last_floor,
        met_floor,
        stairs,
        fall,
        brakes,
        guarded_height,
    }
}

/// The state of the slide loop, for a body that has feet.
struct Walker<'a, V: SlideVector, T> {
    settings: &'a WalkSettings,
    assists: Option<&'a Assists<'a, V>>,
    guard: Option<LedgeGuard<'a, V, T>>,
    nudges: u32,
    /// How far the next cast must look, if that is further than it goes.
    foresight: f64,
    steering: Steering<'a, V, T>,
    met_floor: bool,
    stairs: Stairs,
    fall: Fall<V, T>,
    brakes: Brakes<V>,
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Walker<'_, V, S::Tag> {
    fn steer(&mut self, slider: &Slider<V, S>, desired: V) -> V {
        let motion = self.steering.steer(&slider.rules, desired);
        self.foresight = self.steering.foresight(&slider.rules, desired, motion);
        self.fall.has_slipped |= self.steering.slips(&slider.rules, desired, motion);
        motion
    }

    #[inline(always)]
    fn advance(&mut self, slider: &mut Slider<V, S>, motion: V) -> Option<Hit<V, S::Tag>> {
        let mut hit = slider.cast_further(motion, self.foresight);
        if let Some(guard) = self.active_guard() {
            hit = guard.first_ledge(slider, motion, hit.as_ref()).or(hit);
        }
        slider.go(motion, hit)
    }

    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: Contact<V, S::Tag>,
        remaining: V,
        desired: &mut V,
    ) -> Flow {
        let mut side = slider.rules.side(&contact);
        // A jump has no floor to walk along, so even a gentle edge would slow it.
        let is_in_the_way = side == Side::Wall
            || side == Side::Floor && contact.is_edge() && slider.rules.is_rising(*desired);
        if is_in_the_way && self.climb(slider, &contact, remaining, desired).is_some() {
            return if self.stairs.ends_on_step { Flow::Stop } else { Flow::Climbed };
        }
        if contact.touch == Touch::OneWayStair && side != Side::Floor {
            slider.seeks_stairs = false;
            return Flow::Climbed;
        }
        let is_falling = self.steering.walking_on.is_none() && !self.steering.is_rising;
        // A round foot that comes down on the edge of a stair meets it from the side, and yet lands.
        if side == Side::Wall
            && is_falling
            && stands_on(slider, &contact, self.settings.step_height)
            && has_tread(slider, &contact, self.settings.min_step_width)
        {
            side = Side::Floor;
        }
        if side != Side::Floor && self.round_corner(slider, &contact, *desired).is_some() {
            return Flow::Climbed;
        }
        slider.collide(contact, side, remaining);
        if is_falling {
            self.fall.landed_at = Some(slider.position);
        }
        self.slide_along(&slider.rules, contact, side, desired);
        if self.settings.slides { Flow::Slide } else { Flow::Stop }
    }
}

impl<'a, V: SlideVector, T: Copy> Walker<'a, V, T> {
    /// Has the rest of the move keep to a surface that stopped the body.
    fn slide_along(
        &mut self,
        rules: &Rules<V>,
        contact: Contact<V, T>,
        side: Side,
        desired: &mut V,
    ) {
        let (is_rising, steering) = (self.steering.is_rising, &mut self.steering);
        match contact.walkable {
            Some(_) if rules.is_floor(&contact) => steering.always_floors.push(contact.normal),
            Some(_) => steering.never_floors.push(contact.normal),
            None => {}
        }
        if side != Side::Floor || is_rising {
            steering.met.push(contact.normal);
        }
        if side == Side::Wall {
            self.brakes.meet_wall(rules, self.settings, &contact);
        }
        match side {
            Side::Floor => self.stand_on(contact),
            Side::Ceiling if is_rising => {
                self.brakes.ceiling = rules.brake(&contact);
                if !self.settings.slide_on_ceiling {
                    *desired = desired.without(rules.up);
                }
            }
            Side::Wall if !is_rising => self.meet_steep(rules, &contact, desired),
            _ => {}
        }
    }

    fn stand_on(&mut self, floor: Contact<V, T>) {
        self.met_floor = true;
        let steering = &mut self.steering;
        if !steering.is_rising {
            steering.tried = steering.tried.filter(|_| steering.walking_on.is_some());
            steering.floor_before = steering.walking_on.replace(floor);
        }
    }

    /// What a wall does to a body that is not rising, apart from blocking it.
    fn meet_steep(&mut self, rules: &Rules<V>, wall: &Contact<V, T>, desired: &mut V) {
        let (lean, horizontal) = (wall.normal.dot(rules.up), desired.without(rules.up));
        let leads_down = wall.walkable == Some(false) && !goes_along(horizontal, -wall.normal);
        if self.steering.walking_on.is_none() {
            self.fall.has_met_slope |= lean > LEAST_LEAN;
            if let Some(floor) =
                crease_floor(rules, &self.steering.met, &mut self.fall.supporting, *wall)
            {
                self.stand_on(floor);
            } else if lean > self.settings.slip_cos && wall.walkable.is_none() {
                *desired = horizontal;
            }
        } else if (!self.settings.block_on_wall || leads_down)
            && lean > LEAST_LEAN
            && let Some(floor) = self.steering.walking_on.take()
        {
            // The body may climb walls, or has come down onto what is no floor. So it leaves its floor,
            // and slides on both.
            self.steering.met.push(floor.normal);
            self.fall.supporting = Some(*wall);
            self.fall.climbs_wall = true;
        }
    }

    /// Steps onto `obstacle` if it can, and takes from `desired` what that used.
    fn climb<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        obstacle: &Contact<V, T>,
        remaining: V,
        desired: &mut V,
    ) -> Option<()> {
        let (up, walking_on) = (slider.rules.up, self.steering.walking_on);
        let floor = walking_on
            .or_else(|| self.assists?.floor_in_air(&slider.rules, slider.position, obstacle))?;
        let forward = (remaining.without(up), self.stairs.height_on_edge);
        let step = slider.during(Phase::Step, |slider| {
            try_step(slider, self.settings, &floor, obstacle, forward)
        })?;
        // Part of the way up a slanted riser, the floor at its foot has yet to be found.
        let is_on_top = step.floor.point != floor.point;
        if walking_on.is_none() && !is_on_top || self.would_pass_ledge(slider, step.position) {
            return None;
        }

        slider.collide(*obstacle, Side::Floor, remaining);
        let risen = (step.position - slider.position).dot(up);
        (slider.position, slider.last_motion) = (step.position, step.last_motion);
        if self.steering.is_rising {
            // The jump goes on, less the height that the step has given.
            let rise = (desired.dot(up) - risen).max(0.0);
            *desired = desired.without(up).times(1.0 - step.used) + up.times(rise);
        } else {
            *desired = desired.times(1.0 - step.used);
            self.steering.walking_on = Some(step.floor);
        }
        step.wall.inspect(|wall| slider.collide(*wall, slider.rules.side(wall), *desired));
        (self.steering.floor_before, self.steering.tried) = (None, None);
        self.stairs.height += risen;
        self.stairs.height_on_edge = step.risen;
        self.stairs.ends_on_step =
            !self.steering.is_rising && step.used > 1.0 - V::NOISE && is_on_top;
        Some(())
    }

    /// Nudges the body round the corner in `contact`, if it only clips that.
    fn round_corner<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: &Contact<V, T>,
        desired: V,
    ) -> Option<()> {
        let assists = self.assists.filter(|_| self.nudges < MAX_NUDGES)?;
        let detour =
            find_detour(slider, assists, contact, desired, self.steering.walking_on.is_some())?;
        let aside = slider.position + detour.side.times(detour.length);
        self.nudges += 1;
        if self.would_pass_ledge(slider, aside) {
            return None;
        }
        slider.position = aside;
        self.steering.met.push(detour.side);
        self.steering.tried = None;
        Some(())
    }

    /// What keeps the body from a drop. One that has jumped, or slides down a steep face, is past saving.
    fn active_guard(&mut self) -> Option<&mut LedgeGuard<'a, V, T>> {
        let guard = self.guard.as_mut().filter(|_| !self.steering.is_rising)?;
        guard.floor = self.steering.walking_on;
        let is_on_small_drop = guard.assists.walked_off.is_some() && !self.fall.has_met_slope;
        (guard.floor.is_some() || is_on_small_drop).then_some(guard)
    }

    fn would_pass_ledge<S: Sweep<V, Tag = T>>(&mut self, slider: &mut Slider<V, S>, to: V) -> bool {
        self.active_guard().is_some_and(|guard| guard.is_passed(slider, to))
    }

    /// Makes the fall that is `left` of the motion after a ledge, which is no surface and holds nothing up.
    fn fall_beside_ledge<S: Sweep<V, Tag = T>>(&mut self, slider: &mut Slider<V, S>, left: V) {
        let has_met_ledge = self.guard.as_ref().is_some_and(|guard| guard.ledge_offset.is_some());
        if has_met_ledge && self.steering.walking_on.is_none() {
            self.steering.tried = None;
            slider.slide(left - left.without(slider.rules.up), 1, self);
        }
    }
}
