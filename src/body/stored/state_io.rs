//! Storing and loading [`State`].

use super::api::{Origin, State};
use super::prelude::*;
use super::presence::EventMode;
use super::space::{Coordinates, Space};
use super::state::{
    BodyState, Contacts, Crush, DropState, Easing, Foothold, LastMove, Launch, Load, PlatformState,
    PresenceState, SlopeState, Surface, Unstepped,
};
use super::world::{Anchor, Dropped, Grip, Holder, checked_rotation};
use super::{moves_io, v1, v2, v3};
use crate::error;
use crate::version::{self, Version};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state @ BodyState { last_move, contacts, presence, slope, drop, .. } = &self.state;
        let (platform, more) =
            state.platform.anchor.map(|anchor| store_anchor(&anchor, state)).unzip();
        let (jump, moves) = moves_io::store(&self.moves);
        let since_v3 = Some(v3::State {
            is_on_one_way: contacts.is_on_one_way,
            struck_by: contacts.struck_by,
            launch: state.launch.map(|Launch { across, rise }| (across, rise)),
            displacement: state.displacement,
            turned_from: state.easing.turned_from,
            stair_lag: state.easing.lag,
            undriven_for: state.undriven_for,
            moves,
        });
        let since_v2 =
            Some(v2::State {
                origin: self.origin.map(|Origin { handle, space, owns_groups, mode }| v2::Origin {
                    handle,
                    plane: space.to_stored(),
                    owns_groups,
                    sensor_events: mode != EventMode::Nothing,
                    solid_events: mode != EventMode::Sensors,
                }),
                platform: more,
                carry: last_move.carry,
                inherited: state.platform.inherited,
                last_velocity: state.platform.last_velocity,
                unstepped: presence.unstepped.map(|unstepped| (unstepped.presence, unstepped.time)),
                own_dominance: presence.own_dominance,
                former_rotation: state.former_rotation,
                stuck_in: state.crush.stuck_in,
                dropped: drop.dropped.map(|Dropped { collider, point, normal, rise }| {
                    v2::Dropped { collider, point, normal, rise }
                }),
                slip: slope.slip,
                foothold: contacts.foothold.map(|Foothold { point, subshape }| (point, subshape)),
                momentum: slope.momentum,
                lift: slope.lift,
                walked_off: contacts.walked_off,
                jump,
            });
        let surface = |surface: Option<Surface>| {
            surface.map(|Surface { collider, normal }| v1::Surface { collider, normal })
        };
        let state = v1::Memory {
            position: state.position.into(),
            previous_position: last_move.from.into(),
            rotation: state.rotation,
            last_motion: last_move.last_motion,
            gravity: state.gravity,
            dt: last_move.dt,
            step_length: last_move.world_dt,
            floor: surface(contacts.floor),
            wall: surface(contacts.wall),
            ceiling: surface(contacts.ceiling),
            crusher: surface(state.crush.pusher),
            platform,
            platform_velocity: state.platform.velocity,
            platform_spin: state.platform.spin,
            time_since_floor: contacts.time_since_floor,
            landing_speed: state.platform.landing_speed,
            stepped: contacts.stepped,
            is_perched: contacts.is_on_edge,
            is_dropping: drop.is_asked,
            has_moved: last_move.exists,
            census: v1::Census::default(),
        };
        v1::State {
            version: Version::CURRENT,
            velocity: self.velocity,
            memory: state,
            since_v2,
            since_v3,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored: v1::State<v2::State, v3::State> = version::deserialize(deserializer)?;
        let added = stored.version.added_in(2, stored.since_v2)?.unwrap_or_default();
        let third = stored.version.added_in(3, stored.since_v3)?;
        let third = third.unwrap_or_else(|| moves_io::migrate(added.jump, stored.memory.dt));
        load(stored.velocity, stored.memory, added, third).map_err(de::Error::custom)
    }
}

/// Checks each field on its way in.
fn load(
    velocity: Coordinates,
    stored: v1::Memory,
    added: v2::State,
    third: v3::State,
) -> Result<State, Error> {
    let place = |name, point: [f64; 3]| to_real(point.into()).checked(name).map(|_| point.into());
    let surface = |surface: Option<v1::Surface>| surface.map(load_surface).transpose();
    let amount = |name, value: Real| error::not_negative(name, value.into()).map(|_| value);
    let world_dt = amount("step_length", stored.step_length)?;
    error::finite("platform_spin", stored.platform_spin.is_finite())?;
    error::finite("stepped", stored.stepped.is_finite())?;
    let load = |&v1::Platform { weight, sinking, .. }: &_| Load { weight, sinking };
    let load = stored.platform.as_ref().map(load).unwrap_or_default();
    error::finite("platform", (load.weight + load.sinking).is_finite())?;
    let unstepped = |(at, time): (Vector, Real)| {
        Ok(Unstepped { presence: at.checked("unstepped")?, time: amount("unstepped", time)? })
    };
    let foothold = |(point, subshape): (Vector, u32)| {
        point.checked("foothold").map(|point| Foothold { point, subshape })
    };
    let launch = |(across, rise): (Vector, Option<Real>)| {
        error::finite("launch", across.is_finite() && rise.is_none_or(Real::is_finite))
            .map(|()| Launch { across, rise })
    };
    error::finite("stair_lag", third.stair_lag.iter().all(|lag| lag.is_finite()))?;
    let anchor = stored.platform.map(|platform| load_anchor(platform, added.platform, world_dt));

    let maybe = |name, value: Option<Real>| value.map(|value| amount(name, value)).transpose();
    let state = BodyState {
        position: place("position", stored.position)?,
        rotation: checked_rotation(stored.rotation)?,
        former_rotation: added.former_rotation.map(checked_rotation).transpose()?,
        gravity: stored.gravity.checked("gravity")?,
        last_move: LastMove {
            exists: stored.has_moved,
            from: place("previous_position", stored.previous_position)?,
            last_motion: stored.last_motion.checked("last_motion")?,
            carry: added.carry.checked("carry")?,
            dt: amount("dt", stored.dt)?,
            world_dt,
        },
        contacts: Contacts {
            floor: surface(stored.floor)?,
            foothold: added.foothold.map(foothold).transpose()?,
            is_on_edge: stored.is_perched,
            is_on_one_way: third.is_on_one_way,
            struck_by: third.struck_by,
            wall: surface(stored.wall)?,
            ceiling: surface(stored.ceiling)?,
            time_since_floor: maybe("time_since_floor", stored.time_since_floor)?,
            stepped: stored.stepped,
            walked_off: maybe("walked_off", added.walked_off)?,
        },
        crush: Crush { pusher: surface(stored.crusher)?, stuck_in: added.stuck_in },
        platform: PlatformState {
            anchor: anchor.transpose()?,
            load,
            velocity: stored.platform_velocity.checked("platform_velocity")?,
            spin: stored.platform_spin,
            inherited: added.inherited.checked("inherited")?,
            last_velocity: added.last_velocity.checked("last_velocity")?,
            landing_speed: maybe("landing_speed", stored.landing_speed)?,
        },
        slope: SlopeState {
            slip: added.slip.checked("slip")?,
            momentum: added.momentum.checked("momentum")?,
            lift: amount("lift", added.lift)?,
        },
        drop: DropState {
            is_asked: stored.is_dropping,
            dropped: added.dropped.map(load_dropped).transpose()?,
        },
        presence: PresenceState {
            unstepped: added.unstepped.map(unstepped).transpose()?,
            own_dominance: added.own_dominance,
        },
        launch: third.launch.map(launch).transpose()?,
        displacement: third.displacement.checked("displacement")?,
        easing: Easing {
            turned_from: third.turned_from.map(checked_rotation).transpose()?,
            lag: third.stair_lag,
        },
        undriven_for: maybe("undriven_for", third.undriven_for)?,
    };
    let origin = |v2::Origin { handle, plane, owns_groups, sensor_events, solid_events }| {
        let mode = EventMode::new(sensor_events, solid_events);
        Space::from_stored(plane).map(|space| Origin { handle, space, owns_groups, mode })
    };
    let origin = added.origin.map(origin).transpose()?;
    let moves = moves_io::load(added.jump, third.moves)?;
    Ok(State { velocity: velocity.checked("velocity")?, state, moves, origin })
}

fn load_surface(v1::Surface { collider, normal }: v1::Surface) -> Result<Surface, Error> {
    normal.checked_direction("normal").map(|_| Surface { collider, normal })
}

fn load_dropped(
    v2::Dropped { collider, point, normal, rise }: v2::Dropped,
) -> Result<Dropped, Error> {
    error::finite("dropped", point.is_finite() && rise.is_finite())?;
    normal.checked_direction("dropped").map(|_| Dropped { collider, point, normal, rise })
}

fn store_anchor(anchor: &Anchor, state: &BodyState) -> (v1::Platform, v2::Platform) {
    let parts = |pose: Pose| (pose.translation, pose.rotation);
    let (collider, body) = match anchor.holder {
        Holder::Collider(collider) => (collider, None),
        Holder::Body(body) => (ColliderHandle::invalid(), Some(body)),
    };
    let platform = v1::Platform {
        surface: v1::Surface { collider, normal: anchor.normal },
        anchor: parts(anchor.pose.unwrap_or_default()),
        expected: anchor.velocity * state.last_move.world_dt,
        weight: state.platform.load.weight,
        sinking: state.platform.load.sinking,
    };
    let more = v2::Platform {
        body,
        grip: match anchor.grip {
            Grip::Held => v2::Grip::Held,
            Grip::Attached => v2::Grip::Attached,
            Grip::Left => v2::Grip::Left,
        },
        has_anchor: anchor.pose.is_some(),
        offset: anchor.offset.map(parts),
        velocity: anchor.velocity,
        still_for: anchor.still_for,
        foot: anchor.foot,
    };
    (platform, more)
}

fn load_anchor(
    platform: v1::Platform,
    more: Option<v2::Platform>,
    world_dt: Real,
) -> Result<Anchor, Error> {
    let pose = |(translation, rotation): (Vector, Rotation)| {
        let translation = translation.checked("platform")?;
        checked_rotation(rotation).map(|rotation| Pose::from_parts(translation, rotation))
    };
    let (anchor, expected) = (pose(platform.anchor)?, platform.expected.checked("platform")?);
    let more = more.unwrap_or_else(|| migrate_platform(anchor, expected, world_dt));
    let Surface { collider, normal } = load_surface(platform.surface)?;
    error::not_negative("platform", more.still_for.into())?;
    error::finite("platform", more.foot.iter().flatten().all(|vector| vector.is_finite()))?;
    Ok(Anchor {
        holder: more.body.map_or(Holder::Collider(collider), Holder::Body),
        grip: match more.grip {
            v2::Grip::Held => Grip::Held,
            v2::Grip::Attached => Grip::Attached,
            v2::Grip::Left => Grip::Left,
        },
        normal,
        pose: more.has_anchor.then_some(anchor),
        offset: more.offset.map(pose).transpose()?,
        velocity: more.velocity.checked("platform")?,
        still_for: more.still_for,
        foot: more.foot,
    })
}

/// Version 1 kept a platform's last displacement, and the identity for a belt on a body that cannot move.
fn migrate_platform(anchor: Pose, expected: Vector, world_dt: Real) -> v2::Platform {
    let velocity = expected / world_dt;
    v2::Platform {
        body: None,
        grip: v2::Grip::Held,
        has_anchor: anchor != Pose::IDENTITY,
        offset: None,
        velocity: if velocity.is_finite() { velocity } else { Vector::ZERO },
        still_for: 0.0,
        foot: None,
    }
}
