//! Unity's `Rigidbody2D.Slide`, for any 2D body.

use super::dim;
use super::phases::{Carrier, DropRequest, carry, depenetrate, find_frame};
use super::prelude::*;
use super::world::{
    Clock, Filter, Mover, OneWays, OwnColliders, OwnGroups, Scratch, Surfaces, WorldContact,
    WorldMut, WorldSlider, WorldSweep,
};
use crate::error;
use crate::slide::{Glide, LIMIT_SLACK, Rules, checked_motion, limit_cosine};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

/// What [`slide`] does with the position that it works out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SlideApply {
    /// Puts the body there at once, for queries too. Its velocity is left alone. The default.
    #[default]
    Now,
    /// Has the next step take the body there. Only for position-based kinematic bodies.
    #[doc(alias = "useSimulationMove")]
    NextStep,
    /// Only returns it.
    #[doc(alias = "useNoMove")]
    Never,
}

/// How [`slide`] moves a body. Start from [`Default`], which is in metres, or from
/// [`scaled`](Self::scaled), and change fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlideMovement {
    /// The most sweeps that the velocity gets, from 1 to 1000. Default 3.
    pub max_iterations: u32,
    /// The steepest surface to slide along, in radians from `surface_up`, up to π. Default 90°,
    /// which takes in walls but not ceilings.
    pub surface_slide_angle: Real,
    /// Gravity slips the body along a surface that is steeper than this, in radians from
    /// `surface_up`, if no velocity was asked for. Default 90°.
    pub gravity_slip_angle: Real,
    /// What the angles are measured from. With zero, every surface slides and slips. Default +Y.
    pub surface_up: Vector,
    /// The direction and reach, in world units, of the search for a surface to stay on after each
    /// iteration. Zero turns it off. Default (0, -1).
    pub surface_anchor: Vector,
    /// A velocity, in world units per second, that is swept once after the slide. It never
    /// builds up. Default (0, -9.81).
    pub gravity: Vector,
    /// The gap kept from every surface, in world units. Default 0.02.
    pub skin: Real,
    /// What is done with the result. Default [`SlideApply::Now`].
    pub apply: SlideApply,
    /// Where the slide starts, in world units. Default `None`: where the body is.
    pub start_position: Option<Vector>,
    /// The groups that block. Default `None`: each collider's own groups decide.
    pub layer_mask: Option<Group>,
    /// The groups of one-way platforms, which block only from the side of `surface_up`. A collider
    /// that is in every group, as it is by default, stays solid. Default: none.
    pub one_way_mask: Group,
    /// The one collider to sweep. Default `None`: all of the body's.
    pub selected_collider: Option<ColliderHandle>,
    /// Whether the body's sensors are swept too, unless a collider is selected. Default `false`.
    #[doc(alias = "useAttachedTriggers")]
    pub use_attached_sensors: bool,
}

impl SlideMovement {
    /// The defaults for a world with `length_unit` units to the metre.
    pub fn scaled(length_unit: Real) -> Self {
        Self {
            max_iterations: 3,
            surface_slide_angle: FRAC_PI_2 as Real,
            gravity_slip_angle: FRAC_PI_2 as Real,
            surface_up: Vector::Y,
            surface_anchor: Vector::new(0.0, -length_unit),
            gravity: Vector::new(0.0, -9.81 * length_unit),
            skin: 0.02 * length_unit,
            apply: SlideApply::Now,
            start_position: None,
            layer_mask: None,
            one_way_mask: Group::NONE,
            selected_collider: None,
            use_attached_sensors: false,
        }
    }
}

impl Default for SlideMovement {
    fn default() -> Self {
        Self::scaled(1.0)
    }
}

/// A surface that [`slide`] met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlideHit {
    /// What it was.
    pub collider: ColliderHandle,
    /// Its segment, cell or part; 0 for a plain shape.
    pub subshape: u32,
    /// The nearest point of it, in world units.
    pub point: Vector,
    /// The unit direction from there to the body.
    pub normal: Vector,
}

impl SlideHit {
    fn new(contact: &WorldContact) -> Self {
        Self {
            collider: contact.tag.collider,
            subshape: contact.tag.subshapes[0],
            point: to_real(contact.point.unwrap_or_default()),
            normal: to_real(contact.normal),
        }
    }
}

/// The outcome of [`slide`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlideResults {
    /// Where the body's origin ends, in world units.
    pub position: Vector,
    /// The part of the velocity that was not used, in world units per second.
    pub remaining_velocity: Vector,
    /// How many sweeps the velocity took.
    pub iterations_used: u32,
    /// The last surface that the velocity ran into.
    pub slide_hit: Option<SlideHit>,
    /// The last surface that the anchor or gravity found.
    pub surface_hit: Option<SlideHit>,
}

/// A checked slide.
struct Request {
    desired: DVec,
    anchor: DVec,
    fall: DVec,
    up: Option<DVec>,
    slide_cos: f64,
    slip_cos: f64,
}

impl Request {
    fn new(velocity: Vector, dt: f64, movement: &SlideMovement, skin: f64) -> Result<Self, Error> {
        let cosine = |name, angle: Real| {
            error::angle(name, angle.into(), PI)
                .map(|angle| libm::cos((angle + LIMIT_SLACK).min(PI)))
        };
        let anchor = to_f64(movement.surface_anchor.checked("surface_anchor")?);
        let desired = checked_motion(to_f64(velocity), dt, skin)?;
        let fall = to_f64(movement.gravity.checked("gravity")?) * dt;
        error::reach("surface_anchor", anchor.length(), skin)?;
        error::reach("gravity * dt", fall.length(), skin)?;
        Ok(Self {
            desired,
            anchor,
            fall,
            up: to_f64(movement.surface_up.checked("surface_up")?).try_normalize(),
            slide_cos: cosine("surface_slide_angle", movement.surface_slide_angle)?,
            slip_cos: cosine("gravity_slip_angle", movement.gravity_slip_angle)?,
        })
    }

    /// Makes the move, and returns what is left of the desired motion.
    fn run(&self, slider: &mut WorldSlider, results: &mut SlideResults) -> DVec {
        let frame = find_frame(slider, Carrier::Still, DropRequest::No, [0.0; 2]);
        carry(slider, &frame);
        if depenetrate(slider, None).is_buried {
            return self.desired;
        }
        let (mut desired, mut glide) = (self.desired, Glide::new(false));
        while results.iterations_used < slider.rules.max_slides
            && !slider.rules.is_negligible(glide.allowed(desired))
        {
            results.iterations_used += 1;
            slider.collisions.clear();
            desired = slider.slide(desired, 1, &mut glide);
            let hit = slider.collisions.pop().map(|collision| collision.contact);
            results.slide_hit = hit.as_ref().map(SlideHit::new).or(results.slide_hit);
            if let Some(surface) = slider.cast(slider.position, self.anchor) {
                slider.position += self.anchor * surface.fraction;
                results.surface_hit = Some(SlideHit::new(&surface.contact));
            }
            if hit.zip(self.up).is_some_and(|(hit, up)| hit.normal.dot(up) < self.slide_cos) {
                break;
            }
        }
        if let Some(surface) = slider.advance(self.fall) {
            results.surface_hit = Some(SlideHit::new(&surface.contact));
            let normal = surface.contact.normal;
            if self.desired == DVec::ZERO && self.up.is_none_or(|up| normal.dot(up) < self.slip_cos)
            {
                slider.advance((self.fall * (1.0 - surface.fraction)).without(normal));
            }
        }
        desired
    }
}

fn own_colliders<'a>(
    handle: RigidBodyHandle,
    world: &'a WorldMut,
    movement: &'a SlideMovement,
) -> Result<OwnColliders<'a>, Error> {
    let body = world.bodies.get(handle).ok_or(Error::BodyRemoved)?;
    error::finite("the body's position", body.position().is_finite())?;
    if movement.apply == SlideApply::NextStep
        && body.body_type() != RigidBodyType::KinematicPositionBased
    {
        return Err(Error::CannotDefer);
    }
    let selected = movement.selected_collider.as_slice();
    if selected.iter().any(|collider| !body.colliders().contains(collider)) {
        return Err(Error::ColliderNotAttached);
    }
    let mut own_colliders = OwnColliders::of_body(body, world.colliders, *body.rotation());
    if !selected.is_empty() {
        own_colliders.attached = selected;
    }
    own_colliders.with_sensors = movement.use_attached_sensors || !selected.is_empty();
    own_colliders.groups =
        if movement.layer_mask.is_none() { OwnGroups::Own } else { OwnGroups::Unused };
    Ok(own_colliders)
}

/// Slides a kinematic, fixed or dynamic body by `velocity * dt`, as Unity's `Rigidbody2D.Slide`
/// does. `velocity` is in world units per second and `dt` in seconds; a `dt` of 0 is a pause.
///
/// The body slides with no friction or bounce, and is anchored to a surface after each iteration.
/// Gravity is swept last.
///
/// # Errors
/// A non-finite or out-of-range value, a removed body, a body with no usable collider, a selected
/// collider that is not the body's, or [`SlideApply::NextStep`] for a body that cannot defer.
///
/// # Example
#[doc = dim::example!(prelude)]
/// let start = RigidBodyBuilder::kinematic_position_based().translation(Vector::new(0.0, 1.0));
/// let (body, _) = world.insert(start, ColliderBuilder::ball(0.5));
/// let results = slide(&mut world, body, Vector::X * 6.0, dt, &SlideMovement::default()).unwrap();
/// assert!((results.position - Vector::new(0.1, 0.52)).length() < 1e-5);
/// assert_eq!(world.bodies[body].translation(), results.position);
/// ```
#[doc(alias = "Rigidbody2D.Slide")]
pub fn slide<'w>(
    world: impl Into<WorldMut<'w>>,
    body: RigidBodyHandle,
    velocity: Vector,
    dt: Real,
    movement: &SlideMovement,
) -> Result<SlideResults, Error> {
    slide_in(world.into(), body, velocity, dt, movement)
}

fn slide_in(
    mut world: WorldMut,
    body: RigidBodyHandle,
    velocity: Vector,
    dt: Real,
    movement: &SlideMovement,
) -> Result<SlideResults, Error> {
    let (skin, dt) = (error::positive("skin", movement.skin.into())?, f64::from(dt));
    let max_slides = error::count("max_iterations", movement.max_iterations)?;
    let request = Request::new(velocity, dt, movement, skin)?;
    // Unlike a character, this body may be a polyline or a mesh.
    if let Err(error @ (Error::NoCollider | Error::NotFinite { .. })) =
        own_colliders(body, &world, movement)?.check()
    {
        return Err(error);
    }
    let pose = *world.bodies[body].position();
    let position = movement.start_position.unwrap_or(pose.translation).checked("start_position")?;
    let mut results = SlideResults {
        position,
        remaining_velocity: velocity,
        iterations_used: 0,
        slide_hit: None,
        surface_hit: None,
    };
    if dt == 0.0 {
        return Ok(results);
    }

    world.list_new_colliders();
    let in_mask = |_, collider: &Collider| {
        movement
            .layer_mask
            .is_none_or(|mask| collider.collision_groups().memberships.intersects(mask))
    };
    let (queries, surfaces, mask) =
        (world.query_pipeline(), &Surfaces::new(), movement.one_way_mask);
    let one_ways = OneWays { mask, surfaces, top_cos: limit_cosine(FRAC_PI_4), stair_height: 0.0 };
    let filter = Filter {
        one_ways: (!mask.is_empty()).then_some(one_ways),
        own_body: Some(body),
        collider_filter: Some(&in_mask),
        ..Filter::new(request.up.unwrap_or(DVec::Y), skin)
    };
    let (own_colliders, clock) =
        (own_colliders(body, &world, movement)?, Clock::new(dt, world.params));
    let mover = Mover {
        desired: request.desired,
        has_listed_new_colliders: true,
        ..Mover::new(own_colliders, filter, clock, to_f64(position))
    };
    let scratch = &mut Scratch::default();
    let sweep = &mut WorldSweep::new(scratch, &queries, &mover)?;
    let slider = &mut sweep.begin_move(Rules::<DVec>::NO_FLOORS, max_slides);
    results.remaining_velocity = to_real(request.run(slider, &mut results) / dt);
    results.position = to_real(slider.position);
    WorldSweep::end_move(slider)?;

    let pose = Pose::from_parts(results.position.checked("position")?, pose.rotation);
    match movement.apply {
        SlideApply::Now => {
            let pending = world.bodies[body].next_position().rotation;
            world.place(body, pose);
            world.bodies[body].set_next_kinematic_rotation(pending);
        }
        SlideApply::NextStep => world.bodies[body].set_next_kinematic_translation(pose.translation),
        SlideApply::Never => {}
    }
    Ok(results)
}
