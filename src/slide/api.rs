//! The core's entry points.

use super::depenetrate::push_out;
use super::float::Glide;
use super::prelude::*;
use super::rules::{NormalConstraint, Side};
use super::slope::limit_cosine;
use super::walk::{
    GroundContacts, GroundState, Snapped, Support, WalkSettings, slide_on_foot, snap,
};
use crate::{Error, error};
use std::fmt;

/// Settings for [`collide_and_slide`], [`snap_to_floor`] and [`walk`].
///
/// Start from [`Default`] and change fields. Default lengths are in metres.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct SlideOptions<'a, V: SlideVector> {
    /// The most sweeps that one move slides along, from 1 to 1000. Default 6.
    pub max_slides: u32,
    /// The steepest floor, in radians from up. Default 45°.
    pub floor_max_angle: V::Scalar,
    /// The gap kept from every surface, in world units. Default 0.02.
    pub skin: V::Scalar,
    /// Whether a wall takes the blocked part out of the velocity, as in Godot. Default `false`.
    pub wall_cancels_velocity: bool,
    /// For [`walk`]: how far down it follows a floor, in world units. Default 0.1.
    pub floor_snap_length: V::Scalar,
    /// For [`walk`]: the highest step it climbs, in world units. Default 0, off.
    pub step_height: V::Scalar,
    /// For [`walk`]: the narrowest tread that it steps onto, in world units. Default `None`: a
    /// quarter of `step_height`.
    pub min_step_width: Option<V::Scalar>,
    /// Adjusts each normal that the sweep reports, or declares the hit clear with `None`. The
    /// result need not be of unit length. Default `None`.
    pub constrain_normal: Option<&'a dyn Fn(V) -> Option<V>>,
}

impl<V: SlideVector> Default for SlideOptions<'_, V> {
    fn default() -> Self {
        Self {
            max_slides: 6,
            floor_max_angle: V::Scalar::from_f64(std::f64::consts::FRAC_PI_4),
            skin: V::Scalar::from_f64(0.02),
            wall_cancels_velocity: false,
            floor_snap_length: V::Scalar::from_f64(0.1),
            step_height: V::Scalar::from_f64(0.0),
            min_step_width: None,
            constrain_normal: None,
        }
    }
}

impl<V: SlideVector> fmt::Debug for SlideOptions<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SlideOptions")
            .field("max_slides", &self.max_slides)
            .field("floor_max_angle", &self.floor_max_angle)
            .field("skin", &self.skin)
            .field("wall_cancels_velocity", &self.wall_cancels_velocity)
            .field("floor_snap_length", &self.floor_snap_length)
            .field("step_height", &self.step_height)
            .field("min_step_width", &self.min_step_width)
            .finish_non_exhaustive()
    }
}

impl<'a, V: SlideVector> SlideOptions<'a, V> {
    fn rules(&self, up: V) -> Result<Rules<'a, V>, Error> {
        Ok(Rules {
            up: up.checked_direction("up")?,
            skin: error::positive("skin", self.skin.to_f64())?,
            floor_cos: limit_cosine(error::slope(
                "floor_max_angle",
                self.floor_max_angle.to_f64(),
            )?),
            max_slides: error::count("max_slides", self.max_slides)?,
            constraint: self.constrain_normal.map(NormalConstraint::Custom),
        })
    }
}

/// The outcome of [`collide_and_slide`] or [`walk`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlideResult<V: SlideVector, T = ()> {
    /// Where the shape ended.
    pub position: V,
    /// The velocity to keep for the next tick, in world units per second.
    pub velocity: V,
    /// The floor that the shape ended on.
    pub floor: Option<Contact<V, T>>,
    /// The last wall met.
    pub wall: Option<Contact<V, T>>,
    /// The last ceiling met.
    pub ceiling: Option<Contact<V, T>>,
}

impl<V: SlideVector, T: Copy> SlideResult<V, T> {
    fn unmoved(position: V, velocity: V) -> Self {
        Self { position, velocity, floor: None, wall: None, ceiling: None }
    }

    /// Where `slider` is, with the last surface of each side that it met.
    fn of<S: Sweep<V, Tag = T>>(slider: &Slider<V, S>, velocity: V) -> Self {
        let [floor, wall, ceiling] =
            [Side::Floor, Side::Wall, Side::Ceiling].map(|side| slider.last_met(side).copied());
        Self { position: slider.position, velocity, floor, wall, ceiling }
    }
}

/// The outcome of [`snap_to_floor`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snap<V: SlideVector, T = ()> {
    /// Where the shape rests on the floor.
    pub position: V,
    /// The floor, with its normal.
    pub floor: Contact<V, T>,
}

/// `velocity * dt`, if that is a move that can be made.
#[inline(always)]
pub(crate) fn checked_motion<V: SlideVector>(velocity: V, dt: f64, skin: f64) -> Result<V, Error> {
    let (motion, limit) = (velocity.times(dt), skin * error::MAX_MOVE_IN_SKINS);
    if dt > 0.0 && motion.length_squared() < limit * limit {
        Ok(motion)
    } else {
        closely_checked_motion(velocity, dt, skin)
    }
}

#[cold]
fn closely_checked_motion<V: SlideVector>(velocity: V, dt: f64, skin: f64) -> Result<V, Error> {
    let motion = velocity.checked("velocity")?.times(error::not_negative("dt", dt)?);
    error::reach("velocity * dt", motion.length(), skin).map(|_| motion)
}

/// Moves a shape by `velocity * dt` and slides it along what it meets.
///
/// A floor or ceiling takes the blocked part out of the velocity; by default a wall does not.
/// A sweep that lists [contacts](Sweep::contacts) is first moved out of any overlap. `dt` is in
/// seconds, and 0 is a pause. This is plain sliding, so gravity slides the shape down any slope:
/// [`walk`] is the version with feet.
///
/// # Errors
/// Non-finite input, a negative `dt`, a zero `up`, an option out of range, or too long a move.
///
/// # Example
/// ```
/// use nalgebra::Vector2;
/// use rapier_slide::{SlideOptions, collide_and_slide};
///
/// // A point above the ground y = 0.
/// let mut ground = |from: Vector2<f32>, to: Vector2<f32>, _remaining| {
///     (to.y < 0.0).then(|| (from.y / (from.y - to.y), Vector2::y()))
/// };
/// let (start, velocity) = (Vector2::new(0.0, 1.0), Vector2::new(3.0, -4.0));
/// let moved =
///     collide_and_slide(&mut ground, start, velocity, 1.0, Vector2::y(), &SlideOptions::default())?;
/// assert!((moved.position - Vector2::new(3.0, 0.02)).norm() < 1e-5);
/// assert!(moved.floor.is_some() && moved.velocity == Vector2::new(3.0, 0.0));
/// # Ok::<(), rapier_slide::Error>(())
/// ```
pub fn collide_and_slide<V: SlideVector, S: Sweep<V>>(
    sweep: &mut S,
    position: V,
    velocity: V,
    dt: V::Scalar,
    up: V,
    options: &SlideOptions<V>,
) -> Result<SlideResult<V, S::Tag>, Error> {
    let rules = options.rules(up)?;
    let desired = checked_motion(velocity, dt.to_f64(), rules.skin)?;
    let position = position.checked("position")?;
    if dt.to_f64() == 0.0 {
        return Ok(SlideResult::unmoved(position, velocity));
    }
    let slider = &mut Slider::new(sweep, rules, position);
    push_out(slider);
    let mut glide = Glide::new(options.wall_cancels_velocity);
    slider.slide(desired, rules.max_slides, &mut glide);
    let result = SlideResult::of(slider, glide.velocity(velocity));
    let has_left_floor = glide.has_left_floor(slider);
    Ok(SlideResult { floor: result.floor.filter(|_| !has_left_floor), ..result })
}

/// Finds a floor within `reach` (world units) straight below `position`.
///
/// The caller owns the gate: snap only if the body was on a floor last tick, is not now, and was
/// not asked to go up.
///
/// # Errors
/// Non-finite input, a negative or too long `reach`, a zero `up`, or an option out of range.
///
/// # Example
/// ```
/// use nalgebra::Vector2;
/// use rapier_slide::{SlideOptions, snap_to_floor};
///
/// let mut ground = |from: Vector2<f32>, to: Vector2<f32>, _remaining| {
///     (to.y < 0.0).then(|| (from.y / (from.y - to.y), Vector2::y()))
/// };
/// let start = Vector2::new(0.0, 0.1);
/// let snap = snap_to_floor(&mut ground, start, Vector2::y(), 0.1, &SlideOptions::default())?;
/// assert!((snap.unwrap().position.y - 0.02).abs() < 1e-5);
/// # Ok::<(), rapier_slide::Error>(())
/// ```
pub fn snap_to_floor<V: SlideVector, S: Sweep<V>>(
    sweep: &mut S,
    position: V,
    up: V,
    reach: V::Scalar,
    options: &SlideOptions<V>,
) -> Result<Option<Snap<V, S::Tag>>, Error> {
    let rules = options.rules(up)?;
    let reach = error::reach("reach", reach.to_f64(), rules.skin)?;

    let mut slider = Slider::new(sweep, rules, position.checked("position")?);
    let floor = slider
        .during(Phase::Snap, |slider| slider.advance(rules.up.times(-reach)))
        .map(|hit| hit.contact);
    // Coming down on an edge is no step onto it.
    let floor = floor
        .filter(|floor| Support::of(&rules, &Contact { steppable: true, ..*floor }).is_ground());
    Ok(floor.map(|floor| Snap { position: slider.position, floor }))
}

/// Moves a shape by `velocity * dt` as the character bodies do: it stands still on slopes, keeps
/// its heading, climbs stairs and snaps to the floor.
///
/// `was_on_floor` is whether the last call's result had a floor. Stairs and depenetration need
/// a [`Sweep`] with contacts, contact points and faces.
///
/// # Errors
/// As for [`collide_and_slide`].
///
/// # Example
/// ```
/// use nalgebra::Vector2;
/// use rapier_slide::{SlideOptions, walk};
///
/// // A point on a slope of 3 in 4.
/// let normal = Vector2::new(-0.6_f32, 0.8);
/// let mut slope = |from: Vector2<f32>, to: Vector2<f32>, _remaining| {
///     let (before, after) = (from.dot(&normal), to.dot(&normal));
///     (after < 0.0).then(|| (before / (before - after), normal))
/// };
/// let (start, gravity, up) = (normal * 0.02, Vector2::new(0.0, -5.0), Vector2::y());
/// let moved = walk(&mut slope, start, gravity, 0.1, up, true, &SlideOptions::default())?;
/// assert!(moved.floor.is_some() && (moved.position - start).norm() < 1e-5);
/// # Ok::<(), rapier_slide::Error>(())
/// ```
pub fn walk<V: SlideVector, S: Sweep<V>>(
    sweep: &mut S,
    position: V,
    velocity: V,
    dt: V::Scalar,
    up: V,
    was_on_floor: bool,
    options: &SlideOptions<V>,
) -> Result<SlideResult<V, S::Tag>, Error> {
    let rules = options.rules(up)?;
    let snap_length =
        error::reach("floor_snap_length", options.floor_snap_length.to_f64(), rules.skin)?;
    let step_height = error::reach("step_height", options.step_height.to_f64(), rules.skin)?;
    let mut settings = WalkSettings::new(&rules, snap_length, step_height);
    settings.wall_cancels_velocity = options.wall_cancels_velocity;
    if let Some(width) = options.min_step_width {
        settings.min_step_width = error::reach("min_step_width", width.to_f64(), rules.skin)?;
    }
    let desired = checked_motion(velocity, dt.to_f64(), rules.skin)?;
    let slider = &mut Slider::new(sweep, rules, position.checked("position")?);
    let mut ground = GroundContacts::probe(slider);
    if ground.is_pressed {
        push_out(slider);
        ground = GroundContacts::probe(slider);
    }
    // The caller cannot say which kind of floor it was, so an edge is taken on trust.
    let last_state = if was_on_floor { GroundState::Edge } else { GroundState::Air };
    let walked = slide_on_foot(slider, (&settings, None), (&ground, last_state), desired);
    let Snapped { floor, stops_fall } = snap(slider, &settings, &ground, &walked);
    if dt.to_f64() == 0.0 {
        let floor = floor.filter(|_| was_on_floor);
        return Ok(SlideResult { floor, ..SlideResult::unmoved(position, velocity) });
    }
    let velocity = walked.brakes.apply(&rules, &settings, stops_fall, velocity);
    Ok(SlideResult { floor, ..SlideResult::of(slider, velocity) })
}
