//! The bodies that run into a character, and the shove of a heavy one.
//!
//! A driven body is swept like any other, and so is among the move's collisions. A dynamic one is taken to stay
//! put, since any contact may stop it. So each that is coming gets a cast of its own, by relative motion.

use super::phases::Frame;
use super::platform::Start;
use super::prelude::*;
use super::world::{
    BodyClass, Obstacle, Scope, Span, WorldContact, WorldSlider, WorldSweep, for_each_in,
    magnitude, mass_at, pieces, present_pose,
};
use crate::slide::{Cast, Normals, Phase, Side};
use arrayvec::ArrayVec;

/// A body that comes at less than this many skins a second only leans on the character.
const LEAST_SPEED: f64 = 10.0;
/// No more bodies than this strike in one move.
const MOST_STRIKES: usize = 16;

/// A body that runs into the character in the coming physics step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub contact: WorldContact,
    /// How fast the two close, and the impulse along the normal that ends that.
    pub speed: f64,
    pub impulse: f64,
    /// Whether it was not doing so in the last move already.
    pub is_new: bool,
    pub shove: Option<Shove>,
}

/// What a heavy body does to a character that gives way to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shove {
    pub body: RigidBodyHandle,
    pub direction: DVec,
    /// The speed through the world that both go on with.
    speed: f64,
    /// How far along `direction` the character must end the move, to stay ahead.
    least_place: f64,
}

/// A dynamic collider that may strike, its point that is nearest to the character, and how the character moves as seen from that.
type Coming = (ColliderHandle, DVec, DVec);

/// The strikes of one move.
pub(crate) struct Strikes {
    pub all: ArrayVec<Strike, MOST_STRIKES>,
    /// The velocity of the character's platform, and its own, through the world.
    platform: DVec,
    velocity: DVec,
}

impl Strikes {
    #[inline(always)]
    pub fn new(start: &Start, frame: &Frame) -> Self {
        let ridden = start.platform_velocity(frame);
        let velocity = ridden.unwrap_or_default() + start.velocity;
        Self { all: ArrayVec::new(), platform: ridden.unwrap_or(start.inherited), velocity }
    }

    /// Adds the dynamic bodies that are about to run into a character that has not yet left its place.
    #[inline(always)]
    pub fn foresee(&mut self, slider: &mut WorldSlider, start: &Start) {
        if slider.sweep.surroundings().has_moving_body && slider.sweep.clock().elapsed > 0.0 {
            self.add_dynamic(slider, start);
        }
    }

    #[inline(never)]
    fn add_dynamic(&mut self, slider: &mut WorldSlider, start: &Start) {
        let ridden = slider.sweep.prediction().reference.filter(|reference| reference.is_ridden);
        // Where the character is in the world as the last physics step left it.
        let place =
            slider.position + ridden.map_or(DVec::ZERO, |ridden| ridden.went - ridden.ahead);
        for (handle, point, motion) in
            self.coming(slider.sweep, place, ridden.and_then(|ridden| ridden.body))
        {
            let is_other = |near: &Obstacle| near.handle != handle;
            let scope = Scope { span: Span::Now, ..Scope::ignoring(&is_other) };
            let cast = Cast::new(place, motion, slider.rules.skin, Phase::Carry);
            if let Some(mut hit) = slider.sweep.cast_in(&scope, &cast)
                && slider.rules.vet(&mut hit.contact)
            {
                let contact = WorldContact { point: Some(point), ..hit.contact };
                self.all.extend(self.of_dynamic(
                    slider,
                    start,
                    contact,
                    place + motion * hit.fraction,
                ));
            }
        }
    }

    /// The dynamic colliders, but those of the `ridden` body, whose boxes will meet that of the character at `place`.
    fn coming(
        &self,
        sweep: &WorldSweep,
        place: DVec,
        ridden: Option<RigidBodyHandle>,
    ) -> ArrayVec<Coming, MOST_STRIKES> {
        let (queries, prediction, skin) =
            (sweep.queries(), sweep.prediction(), sweep.filter().skin);
        let (bounds, mut coming) =
            (prediction.bounds.moved(place), ArrayVec::<Coming, MOST_STRIKES>::new());
        let around = pieces::to_aabb(&bounds.padded(prediction.limits.closing));
        for_each_in(queries, around, |handle, collider| {
            let parent = collider.parent().filter(|&parent| ridden != Some(parent));
            let body = parent.and_then(|parent| queries.bodies.get(parent));
            let Some(body) = body.filter(|body| body.is_dynamic() && body.is_moving()) else {
                return;
            };
            let pose = present_pose(collider, Some(body));
            let other = pieces::to_bounds(&collider.shape().compute_aabb(&pose));
            let swing = magnitude(body.angvel())
                * (other.center().distance(to_f64(body.center_of_mass()))
                    + other.half_extents().length());
            if to_f64(body.linvel()).distance(self.platform) + swing <= LEAST_SPEED * skin {
                return;
            }
            let point = collider.shape().project_point(&pose, to_real(bounds.center()), true).point;
            let velocity = to_f64(body.velocity_at_point(point));
            let motion =
                sweep.filter().keep_to_plane(self.velocity - velocity) * prediction.clock.span();
            if (velocity - self.platform).dot(bounds.center() - to_f64(point)) > 0.0
                && bounds.padded(skin).meets_along(motion, &other)
                && sweep.admits(handle)
            {
                // In the order of the handles, which a replay has too.
                let rank = coming.partition_point(|(known, ..)| {
                    known.into_raw_parts() < handle.into_raw_parts()
                });
                if rank < MOST_STRIKES {
                    coming.truncate(MOST_STRIKES - 1);
                    coming.insert(rank, (handle, to_f64(point), motion));
                }
            }
        });
        coming
    }

    /// The strike of a dynamic body whose `contact` would be with the character at `place`, if that body stood still.
    fn of_dynamic(
        &self,
        slider: &WorldSlider,
        start: &Start,
        contact: WorldContact,
        place: DVec,
    ) -> Option<Strike> {
        let (QueryPipeline { bodies, colliders, .. }, settings) =
            (slider.sweep.queries(), &start.config.settings);
        let (handle, point) = (colliders[contact.tag.collider].parent()?, to_real(contact.point?));
        let (body, own_mass) = (&bodies[handle], f64::from(settings.mass));
        let velocity = to_f64(body.velocity_at_point(point));
        let mass = f64::from(mass_at(body, point, to_real(contact.normal)));
        let mut strike =
            self.strike(start, contact, velocity, 1.0 / (1.0 / own_mass + 1.0 / mass))?;

        let is_standing = start.state.contacts.floor.is_some();
        let direction = match slider.rules.side(&contact) {
            Side::Wall if is_standing => slider.rules.upright(contact.normal),
            Side::Wall => Some(contact.normal),
            Side::Ceiling if !is_standing => Some(contact.normal),
            _ => None,
        };
        if let Some(direction) =
            direction.filter(|_| settings.shoved_by_heavy_bodies && mass > own_mass)
        {
            let clock = slider.sweep.clock();
            // Once the two go together, the body loses only what the character pushes back with.
            if !strike.is_new {
                strike.impulse = strike.impulse.min(f64::from(settings.max_push_force) * clock.dt);
            }
            let speed = velocity.dot(direction) - strike.impulse / mass;
            let least_place = place.dot(direction) + speed * clock.span();
            strike.shove = Some(Shove { body: handle, direction, speed, least_place });
        }
        Some(strike)
    }

    /// The strike of a surface that has `velocity`, if that comes at the character. `mass` is the reduced mass of the two.
    fn strike(
        &self,
        start: &Start,
        contact: WorldContact,
        velocity: DVec,
        mass: f64,
    ) -> Option<Strike> {
        let speed = (velocity - self.velocity).dot(contact.normal);
        let comes =
            (velocity - self.platform).dot(contact.normal) > LEAST_SPEED * start.config.skin;
        let is_new = !start.state.contacts.struck_by.contains(&Some(contact.tag.collider));
        let strike = Strike { contact, speed, impulse: mass * speed, is_new, shove: None };
        (comes && speed > 0.0 && (strike.impulse as Real).is_finite()).then_some(strike)
    }

    /// Adds the driven bodies among the move's collisions.
    #[inline]
    pub fn add_driven(&mut self, slider: &WorldSlider, start: &Start, frame: &Frame) {
        for met in
            slider.collisions.iter().filter(|met| frame.has_motion && met.side != Side::Floor)
        {
            let (contact, collider) = (met.contact, met.contact.tag.collider);
            let is_known = self.all.iter().any(|known| known.contact.tag.collider == collider);
            if contact.tag.class == BodyClass::Kinematic && !is_known && !self.all.is_full() {
                let velocity =
                    slider.sweep.velocity_at(collider, contact.point.unwrap_or_default());
                self.all.extend(self.strike(
                    start,
                    contact,
                    velocity,
                    start.config.settings.mass.into(),
                ));
            }
        }
    }

    fn shoves(&self) -> impl Iterator<Item = &Shove> {
        self.all.iter().filter_map(|strike| strike.shove.as_ref())
    }

    /// How far a character at `position` has yet to go, to be ahead of what shoves it.
    pub fn way_ahead(&self, position: DVec) -> DVec {
        self.shoves().fold(DVec::ZERO, |way, Shove { direction, least_place, .. }| {
            way + *direction * (least_place - (position + way).dot(*direction)).max(0.0)
        })
    }

    /// The `velocity` of a character on a `platform`, once it has the speed of what shoves it, as far as walls allow.
    pub fn shoved(&self, slider: &WorldSlider, velocity: DVec, platform: DVec) -> DVec {
        self.shoves().fold(velocity, |velocity, &Shove { direction, speed, .. }| {
            let mut walls = Normals::new();
            let met = slider.collisions.iter().filter(|met| met.side == Side::Wall);
            // A steep slope must not turn a shove upward.
            let rules = &slider.rules;
            let upright =
                |normal| if rules.has_floors() { rules.upright(normal) } else { Some(normal) };
            met.filter_map(|met| upright(met.contact.normal)).for_each(|normal| walls.push(normal));
            velocity
                + walls.clip(direction * (speed - (velocity + platform).dot(direction)).max(0.0))
        })
    }

    /// The first few colliders that strike.
    pub fn colliders<const N: usize>(&self) -> [Option<ColliderHandle>; N] {
        std::array::from_fn(|index| Some(self.all.get(index)?.contact.tag.collider))
    }
}
