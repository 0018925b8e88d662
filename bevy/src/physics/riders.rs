//! What the floor does for an upgraded controller, which remembers nothing itself.
//!
//! bevy_rapier's own controller is not carried by a platform that is moved by its `Transform`, so many games add that motion to
//! `translation`. Others leave it to us. Only the orders can tell which kind a game is.

use super::bevy_rapier::prelude::*;
use super::clock::Run;
use super::context::ContextItem;
use super::placement::{carry, carrying};
use super::platforms::Platforms;
use super::rapier::prelude as raw;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

/// An order holds its floor's motion if it is within this fraction of that, as a game's is that lags by a frame.
const SAME_MOTION: f32 = 0.1;
/// A game that leaves a rider standing on a moving floor for this many seconds does not carry it.
const SURELY_IDLE: f32 = 0.1;

#[derive(Resource, Default)]
pub struct Riders(EntityHashMap<Rider>);

#[derive(Default)]
pub struct Rider {
    /// Its floor, and the pose of the body or collider that carries that.
    floor: Option<(raw::ColliderHandle, raw::Pose)>,
    /// The seconds that the present order is for.
    span: f32,
    /// The horizontal velocity of its last order on a floor that stood still, or in the air.
    walk: Vect,
    is_carried_by_game: bool,
    idle_for: f32,
}

/// How the floor moves at its rider.
#[derive(Default)]
pub struct Deck {
    /// How far it goes in the time that an order is for.
    pub in_run: Vect,
    /// How far it has been put since the last move, if it is nothing that the step moves.
    pub by_hand: Vect,
}

impl Riders {
    pub fn of(&mut self, controller: Entity) -> &mut Rider {
        self.0.entry(controller).or_default()
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Entity) -> bool) {
        self.0.retain(|entity, _| is_kept(entity));
    }
}

impl Rider {
    /// The motion of its floor at `place`, in a `run` for `delta` seconds of the game's time.
    pub fn deck(
        &mut self,
        place: Vect,
        platforms: &Platforms,
        (context, run, delta): (&ContextItem, &Run, f32),
    ) -> Deck {
        self.span = delta;
        let found =
            self.floor.and_then(|(floor, before)| Some((floor, before, carrying(floor, context)?)));
        let Some((floor, before, (entity, now))) = found else { return Deck::default() };
        let body = context.colliders.colliders[floor]
            .parent()
            .and_then(|body| context.bodies.bodies.get(body));
        let (by_hand, by_step) = match body.filter(|body| !body.is_fixed()) {
            Some(body) if body.body_type() == raw::RigidBodyType::KinematicPositionBased => {
                (Vect::ZERO, carry(place, &now, body.next_position()))
            }
            Some(body) => (Vect::ZERO, body.velocity_at_point(place) * run.nominal),
            // One that was put further than a metre left its rider behind.
            None => (
                Some(carry(place, &before, &now))
                    .filter(|way| way.length() < context.length_unit())
                    .unwrap_or_default(),
                Vect::ZERO,
            ),
        };
        Deck {
            in_run: platforms
                .velocity_at(entity, place)
                .map_or(by_hand + by_step, |velocity| velocity * delta),
            by_hand,
        }
    }

    /// The part of an `order` by which the game itself carries the rider on a floor that goes by `deck`.
    pub fn carried_by_game(&mut self, order: Vect, deck: Vect, up: Vect) -> Vect {
        let horizontal = |way: Vect| way - up * way.dot(up);
        let (across, rise, slack) = (horizontal(order), order.dot(up), SAME_MOTION * deck.length());
        if deck == Vect::ZERO || self.span == 0.0 {
            self.walk = if self.span > 0.0 { across / self.span } else { self.walk };
            return Vect::ZERO;
        }
        // Gravity and the game's press on the floor hide all but a rise.
        let (holds_deck, is_idle) = if horizontal(deck).length() > slack {
            let own = across - horizontal(deck);
            (
                own.length().min(own.distance(self.walk * self.span)) <= slack,
                across.length() <= slack,
            )
        } else {
            (rise > 0.0 && rise <= deck.dot(up) + slack, rise <= 0.0 && deck.dot(up) > 0.0)
        };
        if self.idle_for < SURELY_IDLE {
            self.idle_for = if is_idle { self.idle_for + self.span } else { 0.0 };
            self.is_carried_by_game =
                holds_deck || self.is_carried_by_game && self.idle_for < SURELY_IDLE;
        }
        if self.is_carried_by_game { deck } else { Vect::ZERO }
    }

    pub fn stand_on(&mut self, floor: Option<raw::ColliderHandle>, context: &ContextItem) {
        self.floor = floor.and_then(|floor| Some((floor, carrying(floor, context)?.1)));
    }
}
