//! Taking hold of what a move has met.

use super::super::course::{self, Course};
use super::super::dim::narrow;
use super::super::geometry::Wide;
use super::super::obstacle::Kind;
use super::super::pieces;
use super::super::platform::{Anchor, Grip, Holder, Ride};
use super::super::rapier::prelude::*;
use super::WorldSweep;
use crate::slide::vector::Maths;

impl WorldSweep<'_> {
    /// Takes hold of a collider at `foot`, in the pose that the move met it in. Returns that
    /// with its spin. A loose body has yet to change the velocity of the character's `own` frame.
    #[inline]
    pub fn anchor_on(
        &self,
        (handle, kind): (ColliderHandle, Kind),
        foot: Wide,
        normal: Wide,
        own: Wide,
    ) -> Option<(Anchor, AngVector)> {
        let mut anchor = Anchor::new(Holder::Collider(handle), narrow(normal), self.queries)?;
        let collider = &self.queries.colliders[handle];
        let Some(body) =
            course::parent(collider, self.queries.bodies).filter(|_| kind != Kind::Level)
        else {
            return Some((anchor, AngVector::default()));
        };
        if let Some((end, ..)) =
            self.moving.whole_move(self.queries, (handle, collider), Some(body), kind)
        {
            anchor.pose = Some(end);
        }
        let velocity =
            if self.moving.is_loose(body, foot) { own } else { self.velocity_at(handle, foot) };
        anchor.velocity = narrow(velocity);
        let spin = Course::of(body, &self.moving.clock)
            .filter(|_| velocity != Wide::ZERO)
            .map(|course| course.angvel);
        Some((anchor, spin.unwrap_or_default()))
    }

    /// Takes hold of `body` for good, at the instant that the character's position belongs to.
    pub fn anchor_to(&self, body: RigidBodyHandle) -> Option<Anchor> {
        let mut anchor = Anchor::new(Holder::Body(body), narrow(self.rules.up), self.queries)?;
        anchor.grip = Grip::Attached;
        if let Some(course) = Course::of(&self.queries.bodies[body], &self.moving.clock) {
            // A character that trails its platform trails what keeps up with that.
            let lag = self
                .moving
                .reference
                .filter(|reference| reference.is_ridden && reference.is_matched_by(course.linvel));
            anchor.pose =
                Some(course.end.append_translation(narrow(
                    lag.map_or(Wide::ZERO, |reference| -reference.went),
                )));
            anchor.velocity = narrow(course.velocity_at(self.moving.origin));
        }
        Some(anchor)
    }

    /// Whether the shape at `position` is over the collider that it rode.
    pub fn is_above(&self, ride: &Ride, position: Wide) -> bool {
        let Some(collider) =
            ride.reference.collider.and_then(|handle| self.queries.colliders.get(handle))
        else {
            return false;
        };
        let deck = pieces::to_bounds(
            &collider.shape().compute_aabb(&(ride.reference.end * course::offset(collider))),
        );
        let height = position.distance(deck.center()) + deck.half_extents().length();
        !height.is_finite()
            || self.shape.bounds().moved(position).meets_along(self.rules.up * -height, &deck)
    }
}
