//! Boarding, riding and leaving platforms and belts, and what that does to `velocity`.

use super::character::CharacterBody;
use super::dim::{to_f64, to_real};
use super::geometry::DVec;
use super::phases::{Carrier, Outset};
use super::rapier::prelude::*;
use super::state::{BodyState, Load, Spot};
use super::world::{Anchor, Grip, Holder, WorldContact, WorldSweep};
use crate::PlatformOnLeave;
use crate::slide::Maths;

/// What a move did, as far as platforms go.
pub(crate) struct Moved<'a> {
    pub outset: &'a Outset,
    /// The floor that it ended on, or else the last wall that it met.
    pub held_by: Option<Spot>,
    /// The velocity of the belt that it began on.
    pub belt: DVec,
    /// What it still had of the velocity of a platform that it left.
    pub inherited: DVec,
    /// The velocity that it set out with, in the world if it was in the air.
    pub asked: DVec,
}

impl CharacterBody {
    /// What the character knows of its frame when a move starts.
    #[inline(always)]
    pub(crate) fn carrier<'a>(
        &self,
        queries: &QueryPipeline,
        state: &'a BodyState,
        inherited: DVec,
        belt: DVec,
    ) -> Carrier<'a> {
        match &state.anchor {
            // Its walk goes on, and must not be cut short as a free flight is.
            Some(Anchor { grip: Grip::Left, .. }) | None if state.walked_off.is_some() => {
                Carrier::Still
            }
            Some(anchor) if anchor.grip == Grip::Left => {
                Carrier::Airborne { left: Some(anchor), inherited }
            }
            Some(anchor)
                if belt == DVec::ZERO && state.floor.is_some() && anchor.is_still(queries) =>
            {
                Carrier::Still
            }
            Some(anchor) => Carrier::Riding { anchor, belt },
            None if state.floor.is_some() => Carrier::Still,
            None if state.has_moved => Carrier::Airborne { left: None, inherited },
            None => Carrier::Placed { layers: self.settings.platform_floor_layers },
        }
    }

    /// The velocity of the belt that holds the character.
    #[inline]
    pub(crate) fn belt_under(&self, queries: &QueryPipeline, state: &BodyState) -> DVec {
        state.anchor.as_ref().map_or(DVec::ZERO, |anchor| self.belt_of(queries, anchor))
    }

    #[inline]
    fn belt_of(&self, queries: &QueryPipeline, anchor: &Anchor) -> DVec {
        let (Holder::Collider(handle), Grip::Held) = (anchor.holder, anchor.grip) else {
            return DVec::ZERO;
        };
        let belt = self
            .filters
            .surfaces
            .conveyor(handle)
            .and_then(|belt| Some(queries.colliders.get(handle)?.rotation() * belt));
        belt.map_or(DVec::ZERO, |belt| {
            self.space.project(to_f64(belt)).without(to_f64(anchor.normal))
        })
    }

    /// What is left of the velocity that a platform gave, once the game has made it `velocity`.
    #[inline]
    pub(crate) fn still_inherited(&self, state: &BodyState, velocity: DVec) -> DVec {
        let inherited = to_f64(state.inherited);
        if inherited == DVec::ZERO || self.keeps_frame() {
            return inherited;
        }
        let change = velocity - to_f64(state.last_velocity);
        self.shortened(inherited, |heading, speed| speed + change.dot(heading))
    }

    /// The part of `inherited` that the character moves with, but that is not in its `velocity`.
    #[inline]
    pub(crate) fn kept_apart(&self, inherited: DVec) -> DVec {
        if self.keeps_frame() { inherited } else { DVec::ZERO }
    }

    #[inline]
    fn keeps_frame(&self) -> bool {
        self.settings.platform_on_leave == PlatformOnLeave::KeepFrame
    }

    /// The part of `velocity` that gravity leaves alone. A floating body has no up.
    fn horizontal(&self, velocity: DVec) -> DVec {
        if self.config.walks { velocity.without(self.config.up) } else { velocity }
    }

    /// `inherited`, with its horizontal speed cut to what `most` gives for its heading and speed.
    fn shortened(&self, inherited: DVec, most: impl FnOnce(DVec, f64) -> f64) -> DVec {
        let horizontal = self.horizontal(inherited);
        let (heading, speed) = (horizontal.normalize(), horizontal.length());
        inherited - heading * (speed - most(heading, speed).clamp(0.0, speed))
    }

    /// Notes what carries the character from here on. Takes its `velocity` in the frame that it was
    /// given in, and returns it for the next move.
    #[inline(never)]
    pub(crate) fn board(
        &self,
        sweep: &WorldSweep,
        before: &BodyState,
        after: &mut BodyState,
        moved: &Moved,
        mut velocity: DVec,
    ) -> DVec {
        let ridden = moved.outset.ridden();
        let was_carried = ridden.is_some() || before.floor.is_some();
        let last = ridden.map_or(DVec::ZERO, |ride| {
            self.space.project(to_f64(ride.anchor.velocity)) + moved.belt
        });
        let held = self.holder(sweep, after, moved);
        let now = held.map_or(DVec::ZERO, |(anchor, _)| {
            self.space.project(to_f64(anchor.velocity)) + self.belt_of(sweep.queries(), &anchor)
        });
        let mut inherited = DVec::ZERO;

        if after.floor.is_some() || held.is_some() {
            if before.floor.is_none() && after.floor.is_some() {
                after.landing_speed =
                    Some((now - last - moved.asked).dot(self.config.up).max(0.0) as Real);
            }
            if !was_carried {
                velocity = self.taken_back(
                    velocity,
                    moved.inherited,
                    now,
                    after.floor.is_some() && moved.outset.frame_velocity != DVec::ZERO,
                );
            }
            after.anchor = held.map(|(anchor, _)| anchor);
        } else {
            inherited = if was_carried { self.given_on_leaving(last) } else { moved.inherited };
            if was_carried {
                velocity += inherited;
            } else if self.horizontal(velocity - moved.asked).length()
                > DVec::NOISE * inherited.length()
            {
                // What a wall took is no longer the platform's, unless the wall goes with that.
                let wall = moved.outset.frame_velocity;
                inherited = self.shortened(inherited, |heading, _| {
                    velocity.dot(heading).max(wall.dot(heading))
                });
            }
            velocity = velocity - self.kept_apart(inherited);
            let left = moved.outset.ride.as_ref().filter(|ride| {
                ride.anchor.velocity != Vector::ZERO || ride.anchor.grip == Grip::Left
            });
            after.anchor = left.map(|ride| Anchor { grip: Grip::Left, foot: None, ..ride.anchor });
        }

        let is_same_body = |(anchor, _): (Anchor, _)| {
            ridden.is_some_and(|ride| ride.is_on(sweep.queries(), anchor.holder))
        };
        if held.is_none() {
            after.load = Load::default();
        } else if !held.is_some_and(is_same_body) && !after.is_on_floor_of(before) {
            after.load = Load { weight: 0.0, sinking: -now.dot(self.config.up) as Real };
        }
        after.platform_velocity = to_real(now + self.kept_apart(inherited));
        after.platform_spin = held.map_or(AngVector::default(), |(_, spin)| spin);
        after.inherited = to_real(inherited);
        after.last_velocity =
            if inherited == DVec::ZERO { Vector::ZERO } else { to_real(velocity) };
        velocity
    }

    /// Boards the `floor` that a character with no platform was snapped to between moves.
    pub(crate) fn board_by_snap(
        &self,
        sweep: &WorldSweep,
        state: &mut BodyState,
        floor: Option<&WorldContact>,
        velocity: &mut DVec,
    ) {
        let moved = Moved {
            outset: &Outset::default(),

            held_by: floor.map(Spot::of),
            belt: DVec::ZERO,
            inherited: DVec::ZERO,
            asked: *velocity,
        };
        state.anchor = self.holder(sweep, state, &moved).map(|(anchor, _)| anchor);
        let platform =
            state.anchor.map_or(DVec::ZERO, |anchor| self.space.project(to_f64(anchor.velocity)));
        let inherited = to_f64(std::mem::take(&mut state.inherited));
        // The velocity of a character that was just put there is relative to its floor already.
        if state.has_moved {
            *velocity =
                self.taken_back(*velocity + self.kept_apart(inherited), inherited, platform, false);
        }
        state.platform_velocity = to_real(platform);
    }

    /// What carries the character after the move, with its spin.
    fn holder(
        &self,
        sweep: &WorldSweep,
        after: &BodyState,
        moved: &Moved,
    ) -> Option<(Anchor, AngVector)> {
        let ridden = moved.outset.ridden();
        if let Some(ride) = ridden.filter(|ride| ride.anchor.grip == Grip::Attached) {
            return Some((ride.anchor, ride.spin));
        }
        let (surface, layers) = match after.floor {
            Some(floor) => (Some(floor), self.settings.platform_floor_layers),
            None => (after.wall, self.settings.platform_wall_layers),
        };
        let carries = |contact: &Spot| {
            sweep.queries().colliders[contact.collider]
                .collision_groups()
                .memberships
                .intersects(layers)
        };
        let Some((contact, surface)) = moved.held_by.filter(carries).zip(surface) else {
            // A body that stays on ledges is still on its platform while it drops from one to the next.
            let stays = |ride: &&_| {
                after.floor.is_none()
                    && (self.keeps_frame() || after.walked_off.is_some())
                    && sweep.is_above(ride, after.position)
            };
            return ridden.filter(stays).map(|ride| (ride.anchor, ride.spin));
        };
        let holder = Holder::Collider(contact.collider);
        match ridden.filter(|ride| ride.is_on(sweep.queries(), holder)) {
            Some(ride) => {
                Some((ride.anchor.moved_to(holder, surface.normal, sweep.queries())?, ride.spin))
            }
            None => sweep.anchor_on(
                (contact.collider, contact.class),
                contact.point,
                to_f64(surface.normal),
                ridden.map_or(moved.inherited, |ride| to_f64(ride.anchor.velocity)),
            ),
        }
    }

    /// What `platform_on_leave` keeps of a platform's `velocity`.
    fn given_on_leaving(&self, velocity: DVec) -> DVec {
        match self.settings.platform_on_leave {
            PlatformOnLeave::AddVelocity | PlatformOnLeave::KeepFrame => velocity,
            PlatformOnLeave::AddUpwardVelocity => {
                velocity - self.config.up * velocity.dot(self.config.up).min(0.0)
            }
            PlatformOnLeave::DoNothing => DVec::ZERO,
        }
    }

    /// The `velocity` through the world of a character that comes out of the air, as seen from its
    /// new `platform`. That takes back what the character has of its velocity, and no more.
    fn taken_back(
        &self,
        velocity: DVec,
        inherited: DVec,
        platform: DVec,
        lands_in_frame: bool,
    ) -> DVec {
        let velocity = if lands_in_frame { velocity.without(self.config.up) } else { velocity };
        let (inherited, platform) = (self.horizontal(inherited), self.horizontal(platform));
        if self.keeps_frame() && inherited != DVec::ZERO {
            return velocity - inherited;
        }
        let heading = platform.normalize();
        velocity
            - heading
                * velocity.dot(heading).max(inherited.dot(heading)).clamp(0.0, platform.length())
    }
}
