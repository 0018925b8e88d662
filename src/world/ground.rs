//! Stateless helpers for asking about the ground.

use super::broad_phase;
use super::collider::{parent_body, present_pose};
use super::dim;
use super::filter::Surfaces;
use super::geometry::{Convex, Geometry};
use super::marker::is_singled_out;
use super::prelude::*;
use super::query::rays;
use super::shape::{Region, pieces};
use crate::error;
use crate::slide::limit_cosine;
pub use crate::{project_on_slope, slope_angle, slope_angle_from};

/// Points that are this many roundings apart are in the same place.
const SAME_PLACE: f64 = 8.0;

/// What else a [`cast`] takes into account. Start from [`Default`] and change fields.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct GroundOptions<'a> {
    /// Up, of any length. Default +Y.
    pub up: Vector,
    /// Which colliders count, on top of the pipeline's own filter. Default: all.
    pub filter: QueryFilter<'a>,
    /// Bodies that the character holds, which are not ground. Default: none.
    pub carried: &'a [RigidBodyHandle],
    /// The groups of one-way platforms, which are ground only at or below the feet. Default: none.
    pub one_way_mask: Group,
    /// One-ways with a side of their own. Default `None`.
    pub surfaces: Option<&'a Surfaces>,
    /// The steepest face of a one-way that is ground, in radians. Default 45°.
    pub floor_max_angle: Real,
}

impl Default for GroundOptions<'_> {
    fn default() -> Self {
        Self {
            up: Vector::Y,
            filter: QueryFilter::new(),
            carried: &[],
            one_way_mask: Group::NONE,
            surfaces: None,
            floor_max_angle: std::f64::consts::FRAC_PI_4 as Real,
        }
    }
}

impl std::fmt::Debug for GroundOptions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("GroundOptions")
            .field("up", &self.up)
            .field("carried", &self.carried)
            .finish_non_exhaustive()
    }
}

/// The ground that a [`cast`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundHit {
    /// What it is.
    pub collider: ColliderHandle,
    /// Its triangle, segment, cell or part; 0 for a plain shape.
    pub subshape: u32,
    /// How far below the feet it is, in world units; negative for ground above them.
    pub distance: Real,
    /// Where the ray met it, in world space.
    pub point: Vector,
    /// Its unit normal. Up, if the ray started inside it.
    pub normal: Vector,
}

/// Casts a ray down from `rise_dist + skin_width` above `feet` to `max_dist` below them.
///
/// Lengths are in world units. Sensors, disabled colliders and the colliders of `own_body` are
/// never ground. It sees the same edits to the world as a move does.
///
/// # Errors
/// Non-finite input, a negative length, a zero `up`, or an angle out of range.
///
/// # Example
#[doc = dim::example!(prelude)]
/// let (feet, options) = (Vector::Y * 0.25, ground::GroundOptions::default());
/// let hit = ground::cast(&world.query_pipeline(), feet, 0.02, 1.0, None, 0.5, &options).unwrap().unwrap();
/// assert!((hit.distance - 0.25).abs() < 1e-6);
/// assert_eq!(ground::slope_angle(hit.normal), 0.0);
/// ```
pub fn cast(
    queries: &QueryPipeline,
    feet: Vector,
    skin_width: Real,
    max_dist: Real,
    own_body: Option<RigidBodyHandle>,
    rise_dist: Real,
    options: &GroundOptions,
) -> Result<Option<GroundHit>, Error> {
    let up = to_real(to_f64(options.up).checked_direction("up")?);
    for (name, length) in
        [("skin_width", skin_width), ("max_dist", max_dist), ("rise_dist", rise_dist)]
    {
        error::not_negative(name, length.into())?;
    }
    let top_cos =
        limit_cosine(error::slope("floor_max_angle", options.floor_max_angle.into())?) as Real;
    let above = rise_dist + skin_width;
    let origin = (feet.checked("feet")? + up * above).checked("rise_dist")?;

    let ray_on = |handle: ColliderHandle, collider: &Collider| {
        let is_own = collider
            .parent()
            .is_some_and(|body| own_body == Some(body) || options.carried.contains(&body));
        if is_own || collider.is_sensor() || !options.filter.test(queries.bodies, handle, collider)
        {
            return None;
        }
        let pose = present_pose(collider, parent_body(collider, queries.bodies));
        let side = options.surfaces.and_then(|surfaces| surfaces.one_way_side(handle, &pose));
        let side = side
            .or(is_singled_out(collider.collision_groups(), options.one_way_mask).then_some(up));
        // Starting at the feet, the ray passes no one-way that the character is under.
        let above = if side.is_some() { skin_width } else { above };
        let ray = Ray::new(feet + up * above, -up);
        // A one-way that the feet are in is passed.
        let counts = |&(time, normal): &(Real, Vector)| {
            side.is_none_or(|side| normal.dot(side) > top_cos && (time > 0.0 || skin_width == 0.0))
        };
        let ((time, normal), subshape) =
            first_hit((collider.shape(), &pose), &ray, above + max_dist, side, counts)?;
        let distance = time - above;
        Some(GroundHit {
            collider: handle,
            subshape,
            distance,
            point: feet - up * distance,
            normal,
        })
    };
    let ends = [to_f64(origin), to_f64(feet - up * max_dist)];
    let line = Bounds { min: ends[0].min(ends[1]), max: ends[0].max(ends[1]) };
    let mut nearest: Option<GroundHit> = None;
    broad_phase::for_each_in(queries, pieces::to_aabb(&line), |handle, collider| {
        let is_nearer = |hit: &GroundHit| nearest.is_none_or(|other| hit.distance < other.distance);
        nearest = ray_on(handle, collider).filter(is_nearer).or(nearest);
    });
    Ok(nearest)
}

/// The time and the upward normal of the first hit of a downward `ray` that `counts`, with its subshape.
/// `side` is a one-way's.
fn first_hit(
    (shape, pose): (&dyn Shape, &Pose),
    ray: &Ray,
    length: Real,
    side: Option<Vector>,
    counts: impl Fn(&(Real, Vector)) -> bool,
) -> Option<((Real, Vector), u32)> {
    let up = -ray.dir;
    let upward = |time: Real, normal: Vector| match normal.dot(up) {
        _ if time == 0.0 => (time, up),
        lean if lean < 0.0 => (time, -normal),
        _ => (time, normal),
    };

    // Parry's own rays can miss a cylinder, or be centimetres off. So this goes piece by piece, and then one
    // that does not count hides none behind it either.
    let (from, motion) = (to_f64(ray.origin), to_f64(ray.dir) * f64::from(length));
    let rounding = f64::from(Real::EPSILON) * (from.abs().max_element() + motion.length());
    let mut geometry = Geometry::default();
    geometry.restart_with(rounding / rays::RADIUS);
    let region = Region::all_of(Bounds::around(from, DVec::splat(2.0 * rounding)).swept(motion));
    let mut convexes = Vec::new();
    if !pieces::visit(shape, &pose_to_f64(pose), &region, &mut geometry, &mut |piece, subshape| {
        convexes.push((*piece, subshape))
    }) {
        let custom = shape.cast_ray_and_get_normal(pose, ray, length, true)?;
        return Some(upward(custom.time_of_impact, custom.normal))
            .filter(&counts)
            .map(|hit| (hit, 0));
    }
    let is_back = |front: DVec| {
        dim::is_oriented(shape) && side.is_some_and(|side| front.dot(to_f64(side)) <= 0.0)
    };
    let hit_on = |(convex, subshape): &(Convex, u32)| {
        let (fraction, normal) = rays::at_convex(&geometry, convex, from, motion)?;
        // The ray has a radius, and so stops that far short along the normal.
        let short = rounding / normal.dot(to_f64(up)).abs().max(1.0 / SAME_PLACE);
        let time = if fraction > 0.0 { fraction * f64::from(length) + short } else { 0.0 };
        let hit = upward(time as Real, to_real(normal));
        // A face that another piece covers is inside the collider.
        let over = from + motion * fraction + to_f64(up) * (SAME_PLACE * rounding);
        let covers = |(other, _): &(Convex, u32)| {
            other.sheet_normal().is_none()
                && rays::at_convex(&geometry, other, over, DVec::ZERO).is_some()
        };
        (counts(&hit)
            && !convex.sheet_normal().is_some_and(is_back)
            && (fraction == 0.0 || !convexes.iter().any(covers)))
        .then_some((hit, *subshape))
    };
    // At a ledge the top and the cliff are met at once.
    let rank = |((time, normal), _): &((Real, Vector), u32)| {
        f64::from(*time) - SAME_PLACE * rounding * f64::from(normal.dot(up))
    };
    convexes.iter().filter_map(hit_on).min_by(|a, b| rank(a).total_cmp(&rank(b)))
}
