//! Taking hold of what a move has met.

use super::collider::{ColliderRef, offset_on_body};
use super::motion::{Anchor, Grip, Holder, PredictedMotion, Ride};
use super::obstacle::BodyClass;
use super::prelude::*;
use super::shape::pieces;
use super::sweep::WorldSweep;

impl WorldSweep<'_> {
    /// Takes hold of a collider at `foot`, in the pose that the move met it in. Returns that
    /// with its spin. A loose body has yet to change the velocity of the character's `own` frame.
    pub fn anchor_on(
        &self,
        (handle, class): (ColliderHandle, BodyClass),
        foot: DVec,
        normal: DVec,
        own: DVec,
    ) -> Option<(Anchor, AngVector)> {
        let mut anchor = Anchor::new(Holder::Collider(handle), to_real(normal), self.queries())?;
        let other = ColliderRef::get(self.queries(), handle)?;
        let Some(body) = other.body.filter(|_| class != BodyClass::Static) else {
            return Some((anchor, AngVector::default()));
        };
        if let Some((end, ..)) = self.prediction().whole_move(self.queries(), other, class) {
            anchor.pose = Some(end);
        }
        let velocity = if self.prediction().classifier.can_carry(body, foot) {
            self.velocity_at(handle, foot)
        } else {
            own
        };
        anchor.velocity = to_real(velocity);
        let spin = PredictedMotion::of(body, &self.prediction().clock)
            .filter(|_| velocity != DVec::ZERO)
            .map(|predicted| predicted.angvel);
        Some((anchor, spin.unwrap_or_default()))
    }

    /// Takes hold of `holder` for good, at the instant that the character's position belongs to.
    pub fn anchor_to(&self, holder: Holder) -> Option<Anchor> {
        let mut anchor = Anchor::new(holder, to_real(self.filter().up), self.queries())?;
        anchor.grip = Grip::Attached;
        if let Holder::Body(body) = holder
            && let Some(predicted) =
                PredictedMotion::of(&self.queries().bodies[body], &self.prediction().clock)
        {
            // A character that trails its platform trails what keeps up with that.
            let lag = self.prediction().reference.filter(|reference| {
                reference.is_ridden && reference.is_matched_by(predicted.linvel)
            });
            anchor.pose =
                Some(predicted.end.append_translation(to_real(
                    lag.map_or(DVec::ZERO, |reference| -reference.went),
                )));
            anchor.velocity = to_real(predicted.velocity_at(self.prediction().origin));
        }
        Some(anchor)
    }

    /// Whether the shape at `position` is over the collider that it rode.
    pub fn is_above(&self, ride: &Ride, position: DVec) -> bool {
        let Some(collider) =
            ride.reference.collider.and_then(|handle| self.queries().colliders.get(handle))
        else {
            return false;
        };
        let deck = pieces::to_bounds(
            &collider.shape().compute_aabb(&(ride.reference.end * offset_on_body(collider))),
        );
        let height = position.distance(deck.center()) + deck.half_extents().length();
        !height.is_finite()
            || self.shape().bounds().moved(position).meets_along(self.filter().up * -height, &deck)
    }
}
