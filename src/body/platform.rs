//! Boarding, riding and leaving platforms and belts, and what that does to `velocity`.

use super::CharacterBody;
use super::dim::{narrow, widen};
use super::geometry::Wide;
use super::glue::{Anchor, Bearing, Grip, Holder, Outset, WorldContact, WorldSweep};
use super::memory::{Load, Memory, Spot};
use super::rapier::prelude::*;
use crate::PlatformOnLeave;
use crate::slide::vector::Maths;

/// What a move did, as far as platforms go.
pub(super) struct Moved<'a> {
    pub outset: &'a Outset,
    /// The floor that it ended on, or else the last wall that it met.
    pub held_by: Option<Spot>,
    /// The velocity of the belt that it began on.
    pub belt: Wide,
    /// What it still had of the velocity of a platform that it left.
    pub inherited: Wide,
    /// The velocity that it set out with, in the world if it was in the air.
    pub asked: Wide,
}

impl CharacterBody {
    /// What the character knows of its frame when a move starts.
    #[inline(always)]
    pub(super) fn bearing<'a>(
        &self,
        queries: &QueryPipeline,
        memory: &'a Memory,
        inherited: Wide,
        belt: Wide,
    ) -> Bearing<'a> {
        match &memory.anchor {
            // Its walk goes on, and must not be cut short as a free flight is.
            Some(Anchor { grip: Grip::Left, .. }) | None if memory.walked_off.is_some() => {
                Bearing::Still
            }
            Some(anchor) if anchor.grip == Grip::Left => {
                Bearing::Airborne { left: Some(anchor), inherited }
            }
            Some(anchor)
                if belt == Wide::ZERO && memory.floor.is_some() && anchor.is_still(queries) =>
            {
                Bearing::Still
            }
            Some(anchor) => Bearing::Riding { anchor, belt },
            None if memory.floor.is_some() => Bearing::Still,
            None if memory.has_moved => Bearing::Airborne { left: None, inherited },
            None => Bearing::Placed { layers: self.settings.platform_floor_layers },
        }
    }

    /// The velocity of the belt that holds the character.
    #[inline]
    pub(super) fn belt_under(&self, queries: &QueryPipeline, memory: &Memory) -> Wide {
        memory.anchor.as_ref().map_or(Wide::ZERO, |anchor| self.belt_of(queries, anchor))
    }

    #[inline]
    fn belt_of(&self, queries: &QueryPipeline, anchor: &Anchor) -> Wide {
        let (Holder::Collider(handle), Grip::Held) = (anchor.holder, anchor.grip) else {
            return Wide::ZERO;
        };
        let belt = self
            .filters
            .surfaces
            .conveyor(handle)
            .and_then(|belt| Some(queries.colliders.get(handle)?.rotation() * belt));
        belt.map_or(Wide::ZERO, |belt| {
            self.space.project(widen(belt)).without(widen(anchor.normal))
        })
    }

    /// What is left of the velocity that a platform gave, once the game has made it `velocity`.
    #[inline]
    pub(super) fn still_inherited(&self, memory: &Memory, velocity: Wide) -> Wide {
        let inherited = widen(memory.inherited);
        if inherited == Wide::ZERO || self.keeps_frame() {
            return inherited;
        }
        let change = velocity - widen(memory.last_velocity);
        self.shortened(inherited, |heading, speed| speed + change.dot(heading))
    }

    /// The part of `inherited` that the character moves with, but that is not in its `velocity`.
    #[inline]
    pub(super) fn kept_apart(&self, inherited: Wide) -> Wide {
        if self.keeps_frame() { inherited } else { Wide::ZERO }
    }

    #[inline]
    fn keeps_frame(&self) -> bool {
        self.settings.platform_on_leave == PlatformOnLeave::KeepFrame
    }

    /// The part of `velocity` that gravity leaves alone. A floating body has no up.
    fn level(&self, velocity: Wide) -> Wide {
        if self.limits.walks { velocity.without(self.limits.up) } else { velocity }
    }

    /// `inherited`, with its level speed cut to what `most` gives for its heading and speed.
    fn shortened(&self, inherited: Wide, most: impl FnOnce(Wide, f64) -> f64) -> Wide {
        let level = self.level(inherited);
        let (heading, speed) = (level.normalize(), level.length());
        inherited - heading * (speed - most(heading, speed).clamp(0.0, speed))
    }

    /// Notes what carries the character from here on. Takes its `velocity` in the frame that it was
    /// given in, and returns it for the next move.
    #[inline(never)]
    pub(super) fn board(
        &self,
        sweep: &WorldSweep,
        before: &Memory,
        after: &mut Memory,
        moved: &Moved,
        mut velocity: Wide,
    ) -> Wide {
        let ridden = moved.outset.ridden();
        let was_carried = ridden.is_some() || before.floor.is_some();
        let last = ridden.map_or(Wide::ZERO, |ride| {
            self.space.project(widen(ride.anchor.velocity)) + moved.belt
        });
        let held = self.holder(sweep, after, moved);
        let now = held.map_or(Wide::ZERO, |(anchor, _)| {
            self.space.project(widen(anchor.velocity)) + self.belt_of(sweep.queries(), &anchor)
        });
        let mut inherited = Wide::ZERO;

        if after.floor.is_some() || held.is_some() {
            if before.floor.is_none() && after.floor.is_some() {
                after.landing_speed =
                    Some((now - last - moved.asked).dot(self.limits.up).max(0.0) as Real);
            }
            if !was_carried {
                velocity = self.taken_back(
                    velocity,
                    moved.inherited,
                    now,
                    after.floor.is_some() && moved.outset.frame_velocity != Wide::ZERO,
                );
            }
            after.anchor = held.map(|(anchor, _)| anchor);
        } else {
            inherited = if was_carried { self.given_on_leaving(last) } else { moved.inherited };
            if was_carried {
                velocity += inherited;
            } else if self.level(velocity - moved.asked).length() > Wide::NOISE * inherited.length()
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
            after.load = Load { weight: 0.0, sinking: -now.dot(self.limits.up) as Real };
        }
        after.platform_velocity = narrow(now + self.kept_apart(inherited));
        after.platform_spin = held.map_or(AngVector::default(), |(_, spin)| spin);
        after.inherited = narrow(inherited);
        after.last_velocity = if inherited == Wide::ZERO { Vector::ZERO } else { narrow(velocity) };
        velocity
    }

    /// Boards the `floor` that a character with no platform was snapped to between moves.
    pub(super) fn board_by_snap(
        &self,
        sweep: &WorldSweep,
        memory: &mut Memory,
        floor: Option<&WorldContact>,
        velocity: &mut Wide,
    ) {
        let moved = Moved {
            outset: &Outset::default(),

            held_by: floor.map(Spot::of),
            belt: Wide::ZERO,
            inherited: Wide::ZERO,
            asked: *velocity,
        };
        memory.anchor = self.holder(sweep, memory, &moved).map(|(anchor, _)| anchor);
        let platform =
            memory.anchor.map_or(Wide::ZERO, |anchor| self.space.project(widen(anchor.velocity)));
        let inherited = widen(std::mem::take(&mut memory.inherited));
        // The velocity of a character that was just put there is relative to its floor already.
        if memory.has_moved {
            *velocity =
                self.taken_back(*velocity + self.kept_apart(inherited), inherited, platform, false);
        }
        memory.platform_velocity = narrow(platform);
    }

    /// What carries the character after the move, with its spin.
    fn holder(
        &self,
        sweep: &WorldSweep,
        after: &Memory,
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
                (contact.collider, contact.kind),
                contact.point,
                widen(surface.normal),
                ridden.map_or(moved.inherited, |ride| widen(ride.anchor.velocity)),
            ),
        }
    }

    /// What `platform_on_leave` keeps of a platform's `velocity`.
    fn given_on_leaving(&self, velocity: Wide) -> Wide {
        match self.settings.platform_on_leave {
            PlatformOnLeave::AddVelocity | PlatformOnLeave::KeepFrame => velocity,
            PlatformOnLeave::AddUpwardVelocity => {
                velocity - self.limits.up * velocity.dot(self.limits.up).min(0.0)
            }
            PlatformOnLeave::DoNothing => Wide::ZERO,
        }
    }

    /// The `velocity` through the world of a character that comes out of the air, as seen from its
    /// new `platform`. That takes back what the character has of its velocity, and no more.
    fn taken_back(
        &self,
        velocity: Wide,
        inherited: Wide,
        platform: Wide,
        lands_in_frame: bool,
    ) -> Wide {
        let velocity = if lands_in_frame { velocity.without(self.limits.up) } else { velocity };
        let (inherited, platform) = (self.level(inherited), self.level(platform));
        if self.keeps_frame() && inherited != Wide::ZERO {
            return velocity - inherited;
        }
        let heading = platform.normalize();
        velocity
            - heading
                * velocity.dot(heading).max(inherited.dot(heading)).clamp(0.0, platform.length())
    }
}
