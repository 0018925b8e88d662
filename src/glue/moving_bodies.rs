//! Bodies that move: where the coming step leaves them, and how they meet the figure on the way.

use super::dim::{self, narrow, widen, widen_pose};
use super::gather::{Owner, Piece};
use super::geometry::{Approach, Frame, Primitive, Separation, Wide};
use super::rapier::prelude::*;
use super::scene::{Policy, Scene, Scratch, WorldContact};
use crate::Sweep;
use crate::slide::gait::Gait;
use crate::slide::glide::Glide;
use crate::slide::slider::{Rules, Slider};
use crate::slide::support::Support;
use crate::slide::tolerance::depth;
use crate::slide::vector::Maths;

/// What carries the figure this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub platform: Option<RigidBodyHandle>,
    pub carry: Wide,
    /// How fast it carried the figure last tick. `None` for a platform that other characters cannot
    /// be taken to share, such as one's head.
    pub shared_velocity: Option<Wide>,
}

impl Ride {
    pub const NONE: Self = Self { platform: None, carry: Wide::ZERO, shared_velocity: None };

    /// Sweeps the carry, so that a wall scrapes the rider off.
    pub fn take(slider: &mut Slider<Wide, Scene>) {
        let Self { platform, carry, .. } = slider.sweep.ride;
        if carry != Wide::ZERO {
            slider.sweep.passing = platform;
            slider.slide(
                carry,
                slider.rules.max_slides.max(3),
                &mut Glide::new(false).level_on_walls(),
            );
            (slider.sweep.passing, slider.last_motion) = (None, Wide::ZERO);
        }
    }
}

/// Where the coming step will leave `body`.
pub(crate) fn next_pose(body: &RigidBody, dt: f64, assumes_steady_motion: bool) -> Pose {
    let follows_target = body.body_type() == RigidBodyType::KinematicPositionBased
        && (body.next_position() != body.position() || !assumes_steady_motion);
    if follows_target || !body.is_moving() || body.is_sleeping() {
        return *body.next_position();
    }
    let (pose, dt) = (body.position(), dt as Real);
    let rotation = dim::turned(pose.rotation, body.angvel() * dt);
    let center = body.local_center_of_mass();
    let swing = pose.rotation * center - rotation * center;
    Pose::from_parts(pose.translation + (body.linvel() * dt + swing), rotation)
}

/// Where another character will be. One that has not moved yet is taken to share our platform, if
/// it kept up with that last tick.
pub(super) fn peer_pose(body: &RigidBody, ride: &Ride) -> Pose {
    let kept_up = |ours: Wide| widen(body.linvel()).dot(ours) >= ours.dot(ours) / 2.0;
    let rides_too =
        body.next_position() == body.position() && ride.shared_velocity.is_some_and(kept_up);
    body.next_position().append_translation(if rides_too {
        narrow(ride.carry)
    } else {
        Vector::ZERO
    })
}

/// How far the part of `body` that ends at `point` has come since the figure last looked.
pub(crate) fn shift(body: &RigidBody, next: &Frame, point: Wide, dt: f64) -> Wide {
    let now = widen_pose(body.position());
    if now == *next {
        // Its target is set after our move, so it is the last step that we have not seen.
        widen(body.velocity_at_point(narrow(point))) * dt
    } else {
        point - now.to_world(next.to_local(point))
    }
}

impl Scene<'_> {
    /// [`prepare`](Self::prepare) for a mover with no memory, which must first find its platform.
    #[inline]
    pub fn prepare_afresh(&mut self, wish: Wide, rules: &Rules<Wide>, gait: &Gait) {
        self.is_frozen = true;
        self.prepare(wish, gait.step_height, gait.snap_depth());
        self.is_frozen = false;
        if self.near.owners.iter().any(|owner| owner.is_kinematic) {
            self.is_frozen = true;
            self.ride = self.find_ride(wish, rules).unwrap_or(Ride::NONE);
            self.is_frozen = false;
            self.prepare(wish, gait.step_height, gait.snap_depth());
            self.meet_movers();
        }
    }

    fn find_ride(&mut self, wish: Wide, rules: &Rules<Wide>) -> Option<Ride> {
        // A lift that turned round after the last move is two of its steps from where it was expected.
        let lag = |owner: &Owner| 2.0 * owner.shift.dot(rules.up).abs();
        let most_lag = self.near.owners.iter().map(lag).fold(0.0, f64::max).min(self.mover_reach());
        let mut nearest: Option<WorldContact> = None;
        self.contacts(self.origin, depth::TOUCH * rules.skin + most_lag, &mut |touch| {
            let stands = Support::of(rules, touch).is_ground();
            if stands && nearest.is_none_or(|nearest| touch.gap < nearest.gap) {
                nearest = Some(*touch);
            }
        });
        let floor = nearest?;
        let owner = self
            .near
            .owners
            .iter()
            .find(|owner| owner.handle == floor.tag.collider && owner.is_kinematic)?;
        let body = self.queries.bodies.get(owner.body?)?;
        let hover = floor.gap - depth::TOUCH * rules.skin;
        if hover > 0.0 && (hover > lag(owner) || rules.is_rising(wish)) {
            return None;
        }
        let carry =
            self.carry(body.position(), &next_pose(body, self.policy.dt, true), floor.normal);
        let sink = if hover > 0.0 { floor.gap - rules.skin } else { 0.0 };
        // A platform that is sent far away in one step leaves its rider behind.
        let surprise = carry.length().min(carry.distance(owner.shift));
        let is_stale = body.next_position() == body.position()
            && body.body_type() == RigidBodyType::KinematicPositionBased
            && carry.length() > 2.0 * self.hop;
        (surprise <= self.mover_reach() && !is_stale).then_some(Ride {
            platform: owner.body,
            carry: carry - floor.normal * sink,
            shared_velocity: None,
        })
    }

    /// How far a nearby collider moves this tick.
    pub fn shift_of(&self, collider: ColliderHandle) -> Wide {
        self.near
            .owners
            .iter()
            .find(|owner| owner.handle == collider)
            .map_or(Wide::ZERO, |owner| owner.shift)
    }

    /// How far a platform's change of pose carries a figure that stands on `normal`.
    ///
    /// The figure stays upright, so it pivots about its foot and keeps its gap along the normal.
    pub fn carry(&self, from: &Pose, to: &Pose, normal: Wide) -> Wide {
        if from.rotation == to.rotation {
            return widen(to.translation) - widen(from.translation);
        }
        let (from, to, up) = (widen_pose(from), widen_pose(to), self.policy.up);
        let roundness = self.near.parts.iter().map(|part| part.convex.radius).fold(0.0, f64::max);
        let foot = up * (roundness - self.extent(-up));
        let pivot = self.origin + foot;
        let turned = to.axes * from.axes.to_local(normal);
        let stand_off = |normal: Wide| self.extent(-normal) + foot.dot(normal);
        to.to_world(from.to_local(pivot)) - pivot + turned * (stand_off(turned) - stand_off(normal))
    }

    /// Turns each piece that runs into the figure this tick into the plane that it strikes with.
    /// Judged by overlap alone, a fast or thin one would push the wrong way, or pass through.
    #[inline]
    pub fn meet_movers(&mut self) {
        if !self.near.owners.iter().any(|owner| owner.is_crusher || owner.shift != Wide::ZERO)
            || !self.region.contains(&self.bounds.moved(self.origin))
        {
            return;
        }
        for index in 0..self.near.owners.len() {
            let owner = &self.near.owners[index];
            if let Some((_, normal)) = self.policy.crusher.filter(|_| owner.is_crusher) {
                self.keep_pressing(index, normal);
            } else if owner.shift != Wide::ZERO
                && let Some((piece, normal)) = self.first_strike(index)
            {
                self.flatten(piece, normal);
            }
        }
    }

    fn flatten(&mut self, index: usize, normal: Wide) {
        let Piece { convex, owner, part, subshape, .. } = self.near.pieces[index];
        let point = self.near.geometry.support(&convex.inner, normal) + normal * convex.radius;
        self.near.pieces[index] =
            Piece::new(Primitive::HalfSpace { point, normal }.into(), owner, part, subshape);
        self.near.pieces[index].is_solid = true;
    }

    /// However deep a crusher goes, the way out stays the side that it came from.
    fn keep_pressing(&mut self, owner: usize, normal: Wide) {
        for index in 0..self.near.pieces.len() {
            let Scratch { geometry, parts, pieces, .. } = &mut *self.near;
            let piece = &mut pieces[index];
            if piece.owner == owner
                && !matches!(piece.convex.inner, Primitive::HalfSpace { .. })
                && piece.separation(geometry, &parts[piece.part].convex, self.origin).gap < 0.0
            {
                self.flatten(index, normal);
            }
        }
    }

    /// Casts the figure by its motion relative to `owner`, and returns the piece that it sinks into.
    fn first_strike(&self, owner: usize) -> Option<(usize, Wide)> {
        let Scratch { geometry, parts, owners, pieces, .. } = &*self.near;
        let (shift, skin) = (owners[owner].shift, self.policy.skin);
        let (from, motion) = (self.origin + shift, self.ride.carry - shift);
        let length = motion.length();
        if length <= depth::SLACK * skin || length > 2.0 * self.mover_reach() {
            return None;
        }
        let one_way = owners[owner].one_way.zip(self.policy.one_ways);
        // A solid that only comes into the skin needs no help.
        let graze = if one_way.is_some() { self.approach.graze } else { 0.01 * skin };
        let approach = Approach { graze, ..self.approach };
        let (mut first, mut limit) = (None, 1.0);
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.owner == owner) {
            let after = |share: f64| {
                geometry.separation(&parts[piece.part].convex, from + motion * share, &piece.convex)
            };
            let start = after(0.0);
            let Some((share, seen)) = approach.first_contact(start, (motion, length), limit, after)
            else {
                continue;
            };
            let strikes = start.gap > -depth::SLACK * skin
                && one_way.is_none_or(|(_, one_ways)| {
                    (shift - one_ways.wish).dot(seen.normal) > 0.0
                        && self.judge(index, from + motion * share, &seen, None).is_some()
                });
            if strikes {
                (first, limit) = (Some((index, seen.normal)), share);
            }
        }
        first
    }

    /// The way out of another character, which is never over its head.
    #[cold]
    pub(super) fn side_by_side(&self, piece: &Piece, at: Wide, seen: Separation) -> Separation {
        let (geometry, Policy { up, skin, plane, .. }) = (&self.near.geometry, *self.policy);
        let part = &self.near.parts[piece.part].convex;
        let level = |way: Wide| {
            let way = plane.map_or(way, |plane| way.without(plane)).without(up);
            (way.length() > depth::SLACK * skin).then(|| way.normalize())
        };
        // Characters in the very same place each leave in a direction of their own.
        let scatter = || {
            let seed = self.near.owners[piece.owner].handle.into_raw_parts().0;
            let spread = |step: f64| (f64::from(seed + 1) * step).fract() - 0.5;
            Wide::new(spread(0.618_034), spread(0.414_214), spread(0.732_051)) * self.hop
        };
        let apart = at + geometry.center(&part.inner) - geometry.center(&piece.convex.inner);
        let Some(normal) =
            level(seen.normal * skin).or_else(|| level(apart)).or_else(|| level(scatter()))
        else {
            return seen;
        };
        let gap = at.dot(normal)
            - geometry.extent(part, -normal)
            - geometry.extent(&piece.convex, normal);
        Separation { gap, normal, ..seen }
    }
}
