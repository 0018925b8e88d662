//! Boarding, riding and leaving platforms and belts, and what that does to `velocity`.

use super::config::Config;
use super::phases::{Carrier, Frame};
use super::prelude::*;
use super::state::{BodyState, Contacts, Load, PlatformState};
use super::velocity::closing_speed;
use super::world::{
    Anchor, BodyClass, Grip, Holder, Ride, WorldCollision, WorldContact, WorldSlider,
};
use crate::PlatformOnLeave;
use crate::slide::{Normals, Side, WalkSettings};

/// A body as a move finds it, and how it stands to platforms.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub config: &'a Config,
    pub walk: &'a WalkSettings,
    pub state: &'a BodyState,
    pub carrier: Carrier<'a>,
    /// The velocity that it sets out with: relative to its platform, or else through the world.
    pub velocity: DVec,
    /// The velocity of the belt that it is on.
    pub belt: DVec,
    /// What it still has of the velocity of a platform that it left.
    pub inherited: DVec,
}

impl<'a> Start<'a> {
    /// For a body that the game has given `velocity`.
    #[inline(always)]
    pub fn new(
        config: &'a Config,
        queries: &QueryPipeline,
        state: &'a BodyState,
        velocity: DVec,
    ) -> Self {
        let (anchor, Contacts { floor, walked_off, .. }) =
            (state.platform.anchor.as_ref(), &state.contacts);
        let inherited = still_inherited(config, &state.platform, velocity);
        let belt = anchor.map_or(DVec::ZERO, |anchor| belt_of(config, queries, anchor));
        let carrier = match anchor {
            // Its walk goes on, and must not be cut short as a free flight is.
            Some(Anchor { grip: Grip::Left, .. }) | None if walked_off.is_some() => Carrier::Still,
            Some(Anchor { grip: Grip::Left, .. }) => Carrier::Airborne { left: anchor, inherited },
            Some(anchor) if belt == DVec::ZERO && floor.is_some() && anchor.is_still(queries) => {
                Carrier::Still
            }
            Some(anchor) => Carrier::Riding { anchor, belt },
            None if floor.is_some() => Carrier::Still,
            None if state.last_move.exists => Carrier::Airborne { left: None, inherited },
            None => Carrier::Placed { layers: config.settings.platform_floor_layers },
        };
        let velocity = velocity + kept_apart(config, inherited);
        let walk = match state.launch {
            Some(_) => &config.launched_walk,
            None if state.undriven_for == Some(0.0) => &config.driven_walk,
            None => &config.walk,
        };
        Self { config, walk, state, carrier, velocity, belt, inherited }
    }

    /// Whether a move that ends on `floor` began on it too, and that is at rest.
    #[inline(always)]
    pub fn stays_on(&self, floor: ColliderHandle) -> bool {
        let PlatformState { anchor, velocity, .. } = &self.state.platform;
        matches!(self.carrier, Carrier::Still)
            && anchor.as_ref().is_some_and(|anchor| anchor.holder == Holder::Collider(floor))
            && *velocity == Vector::ZERO
    }

    /// The velocity at which a platform carries the body in `frame`, if one does.
    pub fn platform_velocity(&self, frame: &Frame) -> Option<DVec> {
        frame
            .ridden()
            .map(|ride| self.config.space.project(to_f64(ride.anchor.velocity)) + self.belt)
    }
}

/// Finds what carries the body after a move that ended on `floor`. Takes its `velocity` in the frame of that
/// move, and returns it for the next one.
#[inline(always)]
pub(crate) fn board(
    slider: &WorldSlider,
    start @ Start { config, state: before, .. }: &Start,
    frame: &Frame,
    (contacts, floor): (&Contacts, Option<&WorldContact>),
    velocity: DVec,
) -> (PlatformState, DVec) {
    // Most moves begin and end on one floor that is at rest.
    if let Some(floor) = contacts.floor.filter(|floor| start.stays_on(floor.collider)) {
        let mut platform = before.platform;
        platform.stay_on(&floor);
        return (platform, velocity);
    }
    let held = holder(slider, config, (frame.ridden(), start.inherited), (contacts, floor));
    change_platform(slider, start, frame, (contacts, held), velocity + frame.air_velocity)
}

#[inline(never)]
fn change_platform(
    slider: &WorldSlider,
    start @ Start { config, state: before, .. }: &Start,
    frame: &Frame,
    (contacts, held): (&Contacts, Option<(Anchor, AngVector)>),
    velocity: DVec,
) -> (PlatformState, DVec) {
    let sweep = &*slider.sweep;
    let (had_floor, has_floor) = (before.contacts.floor.is_some(), contacts.floor.is_some());
    let last = start.platform_velocity(frame).or(had_floor.then_some(DVec::ZERO));
    if !has_floor && held.is_none() {
        return fly(slider, start, frame, last, velocity);
    }
    let (anchor, spin) = held.unzip();
    let now = anchor.map_or(DVec::ZERO, |anchor| {
        config.space.project(to_f64(anchor.velocity)) + belt_of(config, sweep.queries(), &anchor)
    });
    let stays_on = |anchor: Anchor| {
        frame.ridden().is_some_and(|ride| ride.is_on(sweep.queries(), anchor.holder))
            || has_floor && contacts.floor_collider() == before.contacts.floor_collider()
    };
    let falling = (now - last.unwrap_or_default() - start.velocity).dot(config.up).max(0.0);
    let platform = PlatformState {
        anchor,
        load: match anchor {
            Some(anchor) if stays_on(anchor) => before.platform.load,
            Some(_) => Load { weight: 0.0, sinking: -now.dot(config.up) as Real },
            None => Load::default(),
        },
        velocity: to_real(now),
        spin: spin.unwrap_or_default(),
        landing_speed: (has_floor && !had_floor).then(|| (falling * share_of_fall(slider)) as Real),
        ..PlatformState::default()
    };
    if last.is_some() {
        return (platform, velocity);
    }
    // On a floor, the upward speed is relative to that.
    let frame_rise = if has_floor { frame.air_velocity.dot(config.up) } else { 0.0 };
    let velocity = velocity - config.up * frame_rise;
    (platform, taken_back(config, velocity, start.inherited, now))
}

/// How much of a fall's speed the steep faces that it slid down on its way to the floor have let through.
fn share_of_fall(slider: &WorldSlider) -> f64 {
    let (mut faces, down) = (Normals::new(), -slider.rules.up);
    let before_floor = slider.collisions.iter().take_while(|met| met.side != Side::Floor);
    before_floor.for_each(|met| faces.push(met.contact.normal));
    faces.clip(down).dot(down)
}

/// For a move that ends in the air. `left` is the velocity of the floor or platform that it began on.
fn fly(
    slider: &WorldSlider,
    start @ Start { config, .. }: &Start,
    frame: &Frame,
    left: Option<DVec>,
    mut velocity: DVec,
) -> (PlatformState, DVec) {
    let mut inherited = left.map_or(start.inherited, |left| given_on_leaving(config, left));
    if left.is_some() {
        velocity += inherited;
    }
    if keeps_frame(config) {
        // The game cannot take from what is kept apart, so walls do, whether or not they take from `velocity`.
        let blocked = blocked_by_walls(slider, config, inherited);
        inherited = inherited - blocked;
        if left.is_some() || !start.walk.wall_cancels_velocity {
            velocity = velocity - blocked;
        }
    } else if left.is_none()
        && config.horizontal(velocity - start.velocity).length() > DVec::NOISE * inherited.length()
    {
        // What a wall took is no longer the platform's, unless the wall goes with that.
        let most = |heading: DVec, _| velocity.dot(heading).max(frame.air_velocity.dot(heading));
        inherited = shortened(config, inherited, most);
    }
    let velocity = velocity - kept_apart(config, inherited);
    let keeps_time =
        |ride: &&Ride| ride.anchor.velocity != Vector::ZERO || ride.anchor.grip == Grip::Left;
    let timer = frame.ride.as_ref().filter(keeps_time);
    let platform = PlatformState {
        anchor: timer.map(|ride| Anchor { grip: Grip::Left, foot: None, ..ride.anchor }),
        velocity: to_real(kept_apart(config, inherited)),
        inherited: to_real(inherited),
        last_velocity: if inherited == DVec::ZERO { Vector::ZERO } else { to_real(velocity) },
        ..PlatformState::default()
    };
    (platform, velocity)
}

/// The part of a frame's `velocity` that goes into the walls that the move has met, as those move.
fn blocked_by_walls(slider: &WorldSlider, config: &Config, velocity: DVec) -> DVec {
    let is_firm_wall =
        |met: &&WorldCollision| met.side == Side::Wall && met.contact.tag.class.is_firm();
    let walls = slider.collisions.iter().filter(|_| velocity != DVec::ZERO).filter(is_firm_wall);
    let left = walls.fold(velocity, |left, WorldCollision { contact, .. }| {
        let normal = config.horizontal(contact.normal).direction(DVec::NOISE).unwrap_or_default();
        left + normal * closing_speed(slider, contact, left, normal).max(0.0)
    });
    velocity - left
}

/// Boards the `floor` that a body with no platform was snapped to between moves. Returns its new `velocity`.
pub(crate) fn board_by_snap(
    slider: &WorldSlider,
    config: &Config,
    state: &mut BodyState,
    floor: &WorldContact,
    velocity: DVec,
) -> DVec {
    let held = holder(slider, config, (None, DVec::ZERO), (&state.contacts, Some(floor)));
    let now = held.map_or(DVec::ZERO, |(anchor, _)| config.space.project(to_f64(anchor.velocity)));
    let inherited = to_f64(std::mem::take(&mut state.platform.inherited));
    (state.platform.anchor, state.platform.velocity) =
        (held.map(|(anchor, _)| anchor), to_real(now));
    // The velocity of a body that was just put there is relative to its floor already.
    if !state.last_move.exists {
        return velocity;
    }
    taken_back(config, velocity + kept_apart(config, inherited), inherited, now)
}

/// What carries a body that ends a move on `floor`, or else against its last wall, with the spin of that.
fn holder(
    slider: &WorldSlider,
    config: &Config,
    (ridden, inherited): (Option<&Ride>, DVec),
    (contacts, floor): (&Contacts, Option<&WorldContact>),
) -> Option<(Anchor, AngVector)> {
    let (sweep, queries) = (&*slider.sweep, slider.sweep.queries());
    if let Some(ride) = ridden.filter(|ride| ride.anchor.grip == Grip::Attached) {
        return Some((ride.anchor, ride.spin));
    }
    let (contact, surface, layers) = match floor {
        Some(_) => (floor, contacts.floor, config.settings.platform_floor_layers),
        None => (slider.last_met(Side::Wall), contacts.wall, config.settings.platform_wall_layers),
    };
    let carries = |contact: &&WorldContact| {
        queries.colliders[contact.tag.collider].collision_groups().memberships.intersects(layers)
    };
    let Some((contact, surface)) = contact.filter(carries).zip(surface) else {
        // A body that stays on ledges is still on its platform while it drops from one to the next.
        let stays = |ride: &&Ride| {
            floor.is_none()
                && (keeps_frame(config) && goes_along_with(slider, ride)
                    || contacts.walked_off.is_some())
                && sweep.is_above(ride, slider.position)
        };
        return ridden.filter(stays).map(|ride| (ride.anchor, ride.spin));
    };
    let holder = Holder::Collider(contact.tag.collider);
    match ridden.filter(|ride| ride.is_on(queries, holder)) {
        Some(ride) => Some((ride.anchor.moved_to(holder, surface.normal, queries)?, ride.spin)),
        None => sweep.anchor_on(
            (contact.tag.collider, contact.tag.class),
            contact.point.unwrap_or_default(),
            to_f64(surface.normal),
            ridden.map_or(inherited, |ride| to_f64(ride.anchor.velocity)),
        ),
    }
}

/// Whether a body in the air goes on with its platform. A crate or a paddle would whip a jump about, and
/// static geometry would scrape the body along.
fn goes_along_with(slider: &WorldSlider, ride: &Ride) -> bool {
    let classifier = &slider.sweep.prediction().classifier;
    let body = ride.reference.body.and_then(|body| slider.sweep.queries().bodies.get(body));
    ride.reference.is_sure
        && body.is_none_or(|body| classifier.is_unmoved_by_jump(body))
        && !classifier.is_tipping(ride.spin, ride.anchor.velocity, 2.0 * classifier.half_size)
        && slider.collisions.iter().all(|met| met.contact.tag.class != BodyClass::Static)
}

/// The velocity of the belt that `anchor` holds on to.
#[inline]
fn belt_of(config: &Config, queries: &QueryPipeline, anchor: &Anchor) -> DVec {
    let (Holder::Collider(handle), Grip::Held) = (anchor.holder, anchor.grip) else {
        return DVec::ZERO;
    };
    let local = config.filters.surfaces.conveyor(handle);
    let belt = local.and_then(|belt| Some(queries.colliders.get(handle)?.rotation() * belt));
    belt.map_or(DVec::ZERO, |belt| {
        config.space.project(to_f64(belt)).without(to_f64(anchor.normal))
    })
}

/// What is left of the velocity that a platform gave, once the game has made the body's `velocity`.
#[inline(always)]
pub(crate) fn still_inherited(config: &Config, platform: &PlatformState, velocity: DVec) -> DVec {
    let inherited = to_f64(platform.inherited);
    if inherited == DVec::ZERO || keeps_frame(config) {
        return inherited;
    }
    let change = velocity - to_f64(platform.last_velocity);
    shortened(config, inherited, |heading, speed| speed + change.dot(heading))
}

/// The part of `inherited` that the body moves with, but that is not in its `velocity`.
pub(crate) fn kept_apart(config: &Config, inherited: DVec) -> DVec {
    if keeps_frame(config) { inherited } else { DVec::ZERO }
}

fn keeps_frame(config: &Config) -> bool {
    config.settings.platform_on_leave == PlatformOnLeave::KeepFrame
}

/// `inherited`, with its horizontal speed cut to what `most` gives for its heading and speed.
fn shortened(config: &Config, inherited: DVec, most: impl FnOnce(DVec, f64) -> f64) -> DVec {
    let horizontal = config.horizontal(inherited);
    let (heading, speed) = (horizontal.normalize(), horizontal.length());
    inherited - heading * (speed - most(heading, speed).clamp(0.0, speed))
}

/// What `platform_on_leave` keeps of a platform's `velocity`.
fn given_on_leaving(config: &Config, velocity: DVec) -> DVec {
    match config.settings.platform_on_leave {
        PlatformOnLeave::AddVelocity | PlatformOnLeave::KeepFrame => velocity,
        PlatformOnLeave::AddUpwardVelocity => {
            velocity - config.up * velocity.dot(config.up).min(0.0)
        }
        PlatformOnLeave::DoNothing => DVec::ZERO,
    }
}

/// The `velocity` through the world of a body that comes out of the air, as seen from its new
/// `platform`. That takes back what the body has of its velocity, and no more.
fn taken_back(config: &Config, velocity: DVec, inherited: DVec, platform: DVec) -> DVec {
    let (inherited, platform) = (config.horizontal(inherited), config.horizontal(platform));
    if keeps_frame(config) && inherited != DVec::ZERO {
        return velocity - inherited;
    }
    let heading = platform.normalize();
    velocity
        - heading * velocity.dot(heading).max(inherited.dot(heading)).clamp(0.0, platform.length())
}
