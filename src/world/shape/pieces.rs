//! Breaks Rapier's shapes into convex pieces.

use super::dim;
use super::geometry::{Convex, DPose, Geometry, Primitive, Separation};
use super::prelude::*;
use super::rapier::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use super::rapier::parry::query::QueryDispatcher;
use super::rapier::parry::shape::{Cuboid, Triangle, TypedShape};
use std::cell::Cell;

/// Room for more pieces than this is given back after a query.
pub(crate) const KEPT_PIECES: usize = 4096;

/// Rules out pieces of a shape that has many, more closely than a box does.
pub(crate) trait Cull {
    /// A box around all that it keeps.
    fn bounds(&self) -> Bounds;
    /// Whether it may keep anything in a box that is in the frame `pose`.
    fn keeps_box(&self, pose: &DPose, local: &Bounds) -> bool;
    fn keeps_triangle(&self, corners: &[DVec; 3]) -> bool;
}

/// Which pieces of a shape are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    /// Those that may reach into this box.
    pub bounds: Bounds,
    /// Where the swept shape starts. Only one that starts among them can meet the inner cells of voxels.
    pub start: Bounds,
    pub culler: Option<&'a dyn Cull>,
    /// The numbers of the only subshapes that are wanted, in rising order.
    pub only: Option<&'a [u32]>,
    pub allowance: Option<&'a Allowance>,
}

impl Region<'_> {
    pub fn new(bounds: Bounds, start: Bounds) -> Self {
        Self { bounds, start, culler: None, only: None, allowance: None }
    }

    pub fn all_of(bounds: Bounds) -> Self {
        Self::new(bounds, bounds)
    }

    #[inline(always)]
    fn wants(&self, subshape: u32) -> bool {
        self.only.is_none_or(|only| only.binary_search(&subshape).is_ok())
    }

    /// Counts one more piece, and returns whether it is allowed.
    #[inline(always)]
    fn takes_one(&self) -> bool {
        self.allowance.is_none_or(Allowance::take_one)
    }

    /// Visits the leaves of a `bvh` at `pose` that may be in the region, which is `local` there. Unless it
    /// `culls_leaves` by their boxes, the caller does so more closely.
    #[inline(always)]
    fn leaves(
        &self,
        bvh: &Bvh,
        (pose, local): (&DPose, &Aabb),
        culls_leaves: bool,
        mut visit: impl FnMut(u32),
    ) {
        if let Some(only) = self.only {
            return only.iter().copied().for_each(visit);
        }
        bvh.traverse_indexed(
            None,
            #[inline(always)]
            |node, _| {
                let is_culled =
                    |culler: &dyn Cull| !culler.keeps_box(pose, &to_bounds(&node.aabb()));
                if !meets(node, local)
                    || (culls_leaves || !node.is_leaf()) && self.culler.is_some_and(is_culled)
                {
                    return TraversalAction::Prune;
                }
                match node.leaf_data() {
                    Some(_) if !self.takes_one() => return TraversalAction::EarlyExit,
                    Some(id) => visit(id),
                    None => {}
                }
                TraversalAction::Continue
            },
        );
    }
}

/// How many pieces of shapes that have many may still be looked at. A search ends when it runs out.
pub(crate) struct Allowance(Cell<Option<usize>>);

impl Allowance {
    pub fn new(pieces: usize) -> Self {
        Self(Cell::new(Some(pieces)))
    }

    #[inline(always)]
    fn take_one(&self) -> bool {
        self.0.set(self.0.get().and_then(|left| left.checked_sub(1)));
        !self.has_run_out()
    }

    pub fn has_run_out(&self) -> bool {
        self.0.get().is_none()
    }
}

/// How two shapes lie, of which one is custom, with the subshape of each. `own` is in the frame of `other`.
pub(crate) fn custom_separation(
    dispatcher: &dyn QueryDispatcher,
    (pose, other): (&Pose, &dyn Shape),
    (relative, own): (&Pose, &dyn Shape),
    reach: f64,
) -> Option<(Separation, [u32; 2])> {
    let found = dispatcher.contact(relative, other, own, reach as Real).ok()??;
    let normal = to_f64(pose.rotation * found.normal1).try_normalize()?;
    Some((
        Separation { gap: found.dist.into(), normal, point: to_f64(pose * found.point1) },
        [found.subshape1, found.subshape2],
    ))
}

/// The smallest of Rapier's boxes that surely holds `bounds`.
#[inline(always)]
pub(crate) fn to_aabb(bounds: &Bounds) -> Aabb {
    let (mins, maxs) = (to_real(bounds.min), to_real(bounds.max));
    Aabb { mins: mins - mins.abs() * Real::EPSILON, maxs: maxs + maxs.abs() * Real::EPSILON }
}

#[inline(always)]
pub(crate) fn widened(aabb: Aabb, by: f64) -> Aabb {
    Aabb { mins: aabb.mins - by as Real, maxs: aabb.maxs + by as Real }
}

#[inline(always)]
pub(crate) fn to_bounds(aabb: &Aabb) -> Bounds {
    Bounds { min: to_f64(aabb.mins), max: to_f64(aabb.maxs) }
}

/// Whether `node` reaches into `aabb`. Parry's own test is a call, which costs more than the test.
#[inline(always)]
pub(crate) fn meets(node: &BvhNode, aabb: &Aabb) -> bool {
    let (mins, maxs) = (node.mins(), node.maxs());
    let overlaps = |axis: usize| mins[axis] <= aabb.maxs[axis] && maxs[axis] >= aabb.mins[axis];
    // Levels are wide and low, so the horizontal axes rule out most.
    overlaps(0) && overlaps(DIM - 1) && overlaps(1)
}

/// `shape` at `pose` as one piece, if it is a convex shape that Rapier ships.
#[inline(always)]
pub(crate) fn convex(shape: &TypedShape, pose: &DPose, geometry: &mut Geometry) -> Option<Convex> {
    let place = |point: Vector| pose.to_world(to_f64(point));
    let cuboid = |cuboid: &Cuboid| Primitive::cuboid(pose, to_f64(cuboid.half_extents));
    let mut triangle = |t: &Triangle| geometry.triangle([t.a, t.b, t.c].map(place));
    let (inner, radius) = match *shape {
        TypedShape::Ball(ball) => (Primitive::Segment(pose.origin, pose.origin), ball.radius),
        TypedShape::Capsule(c) => {
            (Primitive::Segment(place(c.segment.a), place(c.segment.b)), c.radius)
        }
        TypedShape::Segment(segment) => {
            (Primitive::Segment(place(segment.a), place(segment.b)), 0.0)
        }
        TypedShape::Cuboid(sharp) => (cuboid(sharp), 0.0),
        TypedShape::RoundCuboid(round) => (cuboid(&round.inner_shape), round.border_radius),
        TypedShape::Triangle(sharp) => (triangle(sharp), 0.0),
        TypedShape::RoundTriangle(round) => (triangle(&round.inner_shape), round.border_radius),
        TypedShape::HalfSpace(half_space) => {
            let normal = (pose.axes * to_f64(half_space.normal)).normalize();
            (Primitive::HalfSpace { point: pose.origin, normal }, 0.0)
        }
        _ => dim::convex(shape, pose, geometry)?,
    };
    Some(Convex { inner, radius: radius.into() })
}

/// Visits the pieces of `shape` at `pose` that may reach into `region`, each with the number of
/// its triangle, segment, cell or part. Returns `false` if it met a custom shape.
#[inline(always)]
pub(crate) fn visit(
    shape: &dyn Shape,
    pose: &DPose,
    region: &Region,
    geometry: &mut Geometry,
    visit: &mut impl FnMut(&Convex, u32),
) -> bool {
    let shape = shape.as_typed_shape();
    match &convex(&shape, pose, geometry) {
        Some(piece) => {
            visit(piece, 0);
            true
        }
        None => composite_pieces(&shape, pose, region, geometry, visit),
    }
}

fn composite_pieces(
    shape: &TypedShape,
    pose: &DPose,
    region: &Region,
    geometry: &mut Geometry,
    visit: &mut dyn FnMut(&Convex, u32),
) -> bool {
    let bounds = region.culler.map_or(region.bounds, Cull::bounds);
    let local = to_aabb(&bounds.seen_from(pose));
    let place = |point: Vector| pose.to_world(to_f64(point));
    match *shape {
        TypedShape::TriMesh(mesh) => {
            region.leaves(mesh.bvh(), (pose, &local), false, |id| {
                let Triangle { a, b, c } = mesh.triangle(id);
                let corners = [place(a), place(b), place(c)];
                if region.culler.is_none_or(|culler| culler.keeps_triangle(&corners)) {
                    visit(&geometry.triangle(corners).into(), id);
                }
            });
        }
        TypedShape::Polyline(line) => {
            region.leaves(line.bvh(), (pose, &local), true, |id| {
                let segment = line.segment(id);
                visit(&Primitive::Segment(place(segment.a), place(segment.b)).into(), id);
            });
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&local, &mut |id, cell| {
                let is_near =
                    |culler: &dyn Cull| culler.keeps_box(pose, &to_bounds(&cell.local_aabb()));
                if region.wants(id)
                    && region.culler.is_none_or(is_near)
                    && region.takes_one()
                    && let Some(piece) = convex(&cell.as_typed_shape(), pose, geometry)
                {
                    visit(&piece, id);
                }
            })
        }
        TypedShape::Voxels(voxels) => {
            let size = to_f64(voxels.voxel_size());
            let grid = voxels.local_aabb().loosened(size.max_element() as Real);
            let solid_in = |bounds: &Bounds| {
                let local = to_aabb(&bounds.seen_from(pose)).intersection(&grid);
                local
                    .into_iter()
                    .flat_map(|local| voxels.voxels_intersecting_local_aabb(&local))
                    .filter(|voxel| !voxel.state.is_empty())
            };
            let is_buried = region.only.is_some()
                || solid_in(&region.start).any(|voxel| voxel.state.free_faces().is_empty());
            for voxel in
                solid_in(&bounds).filter(|voxel| is_buried || !voxel.state.free_faces().is_empty())
            {
                // From the grid, so that neighbours meet exactly.
                let center = dim::cell_center(voxel.grid_coords) * size;
                let id = voxel.linear_id.flat_id() as u32;
                if !region.wants(id)
                    || region.culler.is_some_and(|culler| {
                        !culler.keeps_box(pose, &Bounds::around(center, size / 2.0))
                    })
                {
                    continue;
                }
                if !region.takes_one() {
                    break;
                }
                let origin = pose.to_world(center);
                visit(&Primitive::cuboid(&DPose { origin, ..*pose }, size / 2.0).into(), id);
            }
        }
        TypedShape::Compound(compound) => {
            let (mut is_known, whole_part) = (true, &Region { only: None, ..*region });
            region.leaves(compound.bvh(), (pose, &local), true, |id| {
                let (offset, part) = &compound.shapes()[id as usize];
                let pose = *pose * pose_to_f64(offset);
                is_known &= self::visit(&**part, &pose, whole_part, geometry, &mut |piece, _| {
                    visit(piece, id)
                });
            });
            return is_known;
        }
        _ => return false,
    }
    true
}
