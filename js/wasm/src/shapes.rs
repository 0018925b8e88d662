//! Copying the shapes of rapier.js.

use crate::fault::{Fault, Result};
use crate::shadow::Shadow;
use crate::space::rapier::parry::shape::{Polyline, PolylineFlags};
use crate::space::*;

impl Shadow {
    pub fn take_shape(&mut self) -> Result<SharedShape> {
        self.shapes.pop().ok_or_else(unusable)
    }

    fn keep(&mut self, shape: Option<SharedShape>) -> Result<()> {
        let is_finite = |shape: &SharedShape| {
            let bounds = shape.compute_local_aabb();
            bounds.mins.is_finite() && bounds.maxs.is_finite()
        };
        self.shapes.push(shape.filter(is_finite).ok_or_else(unusable)?);
        Ok(())
    }
}

fn unusable() -> Fault {
    Fault::new(
        "UnsupportedShape",
        "a collider's shape is empty, flat or not finite, or has an index with no vertex",
    )
}

fn are_finite(points: &[Vector]) -> bool {
    !points.is_empty() && points.iter().all(|point| point.is_finite())
}

fn are_sound<const N: usize>(points: &[Vector], pieces: &[[u32; N]]) -> bool {
    are_finite(points) && pieces.as_flattened().iter().all(|&index| (index as usize) < points.len())
}

/// `shape`, with a `border` if it has one.
fn rounded<S: Shape>(inner_shape: S, border: Option<Real>) -> Option<SharedShape>
where
    RoundShape<S>: Shape,
{
    Some(match border {
        Some(border_radius) => SharedShape::new(RoundShape { inner_shape, border_radius }),
        None => SharedShape::new(inner_shape),
    })
}

exports! {
    fn shape_ball(shadow, radius: Real) -> Result<()> {
        shadow.keep(Some(SharedShape::ball(radius)))
    }

    fn shape_cuboid(shadow, half_extents: Vector, border: Option<Real>) -> Result<()> {
        shadow.keep(rounded(Cuboid::new(half_extents), border))
    }

    fn shape_capsule(shadow, half_height: Real, radius: Real) -> Result<()> {
        shadow.keep(Some(SharedShape::capsule_y(half_height, radius)))
    }

    #[cfg(feature = "dim3")]
    fn shape_cylinder(shadow, half_height: Real, radius: Real, border: Option<Real>) -> Result<()> {
        shadow.keep(rounded(Cylinder { half_height, radius }, border))
    }

    #[cfg(feature = "dim3")]
    fn shape_cone(shadow, half_height: Real, radius: Real, border: Option<Real>) -> Result<()> {
        shadow.keep(rounded(Cone { half_height, radius }, border))
    }

    fn shape_segment(shadow, a: Vector, b: Vector) -> Result<()> {
        shadow.keep(Some(SharedShape::segment(a, b)))
    }

    fn shape_triangle(shadow, a: Vector, b: Vector, c: Vector, border: Option<Real>) -> Result<()> {
        shadow.keep(rounded(Triangle::new(a, b, c), border))
    }

    fn shape_halfspace(shadow, normal: Vector) -> Result<()> {
        shadow.keep(normal.try_normalize().map(SharedShape::halfspace))
    }

    fn shape_hull(shadow, points: Vec<Vector>, border: Option<Real>) -> Result<()> {
        let hull = (are_finite(&points) && points.len() >= 3).then(|| match border {
            Some(border) => SharedShape::round_convex_hull(&points, border),
            None => SharedShape::convex_hull(&points),
        });
        shadow.keep(hull.flatten())
    }

    fn shape_polyline(shadow, points: Vec<Vector>, segments: Vec<[u32; 2]>, flags: u8) -> Result<()> {
        let line = (are_sound(&points, &segments) && points.len() > 1).then(|| {
            let segments = Some(segments).filter(|segments| !segments.is_empty());
            SharedShape::new(Polyline::with_flags(points, segments, PolylineFlags::from_bits_truncate(flags)))
        });
        shadow.keep(line)
    }

    fn shape_trimesh(shadow, points: Vec<Vector>, triangles: Vec<[u32; 3]>, flags: u16) -> Result<()> {
        let mesh = are_sound(&points, &triangles)
            .then(|| SharedShape::trimesh_with_flags(points, triangles, TriMeshFlags::from_bits_truncate(flags)).ok());
        shadow.keep(mesh.flatten())
    }

    fn shape_heightfield(shadow, heights: Vec<Real>, scale: Vector, rows: usize, flags: u8) -> Result<()> {
        shadow.keep(heightfield(heights, scale, rows, flags))
    }

    fn shape_voxels(shadow, size: Vector, cells: Vec<[i32; DIM]>) -> Result<()> {
        let cells: Vec<_> = cells.into_iter().map(IVector::from_array).collect();
        shadow.keep((!cells.is_empty()).then(|| SharedShape::voxels(size, &cells)))
    }

    /// Joins the shapes that were sent last, one for each pose.
    fn shape_compound(shadow, poses: Vec<Pose>) -> Result<()> {
        let first = shadow.shapes.len().checked_sub(poses.len()).ok_or_else(unusable)?;
        let parts: Vec<_> = poses.into_iter().zip(shadow.shapes.drain(first..)).collect();
        let is_sound = parts.iter().all(|(pose, part)| pose.is_finite() && part.as_composite_shape().is_none());
        shadow.keep((is_sound && !parts.is_empty()).then(|| SharedShape::compound(parts)))
    }

    /// How far the shape that was sent last reaches from its origin.
    fn shape_radius(shadow) -> Result<Real> {
        let bounds = shadow.shapes.last().ok_or_else(unusable)?.compute_local_aabb();
        Ok(bounds.mins.abs().max(bounds.maxs.abs()).length())
    }
}
