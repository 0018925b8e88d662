//! Breaks Rapier's shapes into convex pieces.

use super::dim::{self, narrow, widen};
use super::geometry::{Bounds, Convex, Frame, Geometry, Primitive, Separation};
use super::rapier::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use super::rapier::parry::query::QueryDispatcher;
use super::rapier::parry::shape::{Cuboid, Triangle, TypedShape};
use super::rapier::prelude::*;

/// Which pieces of a shape are wanted.
#[derive(Clone, Copy)]
pub(super) struct Region {
    /// Those that may reach into this box.
    pub bounds: Bounds,
    /// Where the swept shape starts. Only one that starts among them can meet the inner cells of voxels.
    pub start: Bounds,
}

impl Region {
    pub fn all_of(bounds: Bounds) -> Self {
        Self { bounds, start: bounds }
    }
}

/// How two shapes lie, of which one is custom, with the subshape of each. `own` is in the frame of `other`.
pub(super) fn custom_separation(
    dispatcher: &dyn QueryDispatcher,
    (pose, other): (&Pose, &dyn Shape),
    (relative, own): (&Pose, &dyn Shape),
    reach: f64,
) -> Option<(Separation, [u32; 2])> {
    let found = dispatcher.contact(relative, other, own, reach as Real).ok()??;
    let normal = widen(pose.rotation * found.normal1).try_normalize()?;
    Some((
        Separation { gap: found.dist.into(), normal, point: widen(pose * found.point1) },
        [found.subshape1, found.subshape2],
    ))
}

/// The smallest of Rapier's boxes that surely holds `bounds`.
#[inline]
pub(super) fn to_aabb(bounds: &Bounds) -> Aabb {
    let (mins, maxs) = (narrow(bounds.min), narrow(bounds.max));
    Aabb { mins: mins - mins.abs() * Real::EPSILON, maxs: maxs + maxs.abs() * Real::EPSILON }
}

#[inline]
pub(super) fn to_bounds(aabb: &Aabb) -> Bounds {
    Bounds { min: widen(aabb.mins), max: widen(aabb.maxs) }
}

#[inline(always)]
pub(super) fn meets(node: &BvhNode, aabb: &Aabb) -> bool {
    (node.mins().cmple(aabb.maxs) & node.maxs().cmpge(aabb.mins)).all()
}

/// Visits the leaves of `bvh` that reach into `aabb`.
#[inline(always)]
fn leaves(bvh: &Bvh, aabb: &Aabb, mut visit: impl FnMut(u32)) {
    bvh.traverse(|node| {
        if !meets(node, aabb) {
            return TraversalAction::Prune;
        }
        node.leaf_data().into_iter().for_each(&mut visit);
        TraversalAction::Continue
    });
}

/// `shape` at `pose` as one piece, if it is a convex shape that Rapier ships.
#[inline(always)]
pub(super) fn convex(shape: &TypedShape, pose: &Frame, geometry: &mut Geometry) -> Option<Convex> {
    let place = |point: Vector| pose.to_world(widen(point));
    let cuboid = |cuboid: &Cuboid| Primitive::cuboid(pose, widen(cuboid.half_extents));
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
            let normal = (pose.axes * widen(half_space.normal)).normalize();
            (Primitive::HalfSpace { point: pose.origin, normal }, 0.0)
        }
        _ => dim::convex(shape, pose, geometry)?,
    };
    Some(Convex { inner, radius: radius.into() })
}

/// Visits the pieces of `shape` at `pose` that may reach into `region`, each with the number of
/// its triangle, segment, cell or part. Returns `false` if it met a custom shape.
#[inline(always)]
pub(super) fn visit(
    shape: &dyn Shape,
    pose: &Frame,
    region: &Region,
    geometry: &mut Geometry,
    visit: &mut impl FnMut(&Convex, u32),
) -> bool {
    let shape = shape.as_typed_shape();
    match convex(&shape, pose, geometry) {
        Some(piece) => {
            visit(&piece, 0);
            true
        }
        None => composite_pieces(&shape, pose, region, geometry, visit),
    }
}

fn composite_pieces(
    shape: &TypedShape,
    pose: &Frame,
    region: &Region,
    geometry: &mut Geometry,
    visit: &mut dyn FnMut(&Convex, u32),
) -> bool {
    let local = to_aabb(&region.bounds.seen_from(pose));
    let place = |point: Vector| pose.to_world(widen(point));
    match *shape {
        TypedShape::TriMesh(mesh) => {
            leaves(mesh.bvh(), &local, |id| {
                let Triangle { a, b, c } = mesh.triangle(id);
                visit(&geometry.triangle([place(a), place(b), place(c)]).into(), id);
            });
        }
        TypedShape::Polyline(line) => {
            leaves(line.bvh(), &local, |id| {
                let segment = line.segment(id);
                visit(&Primitive::Segment(place(segment.a), place(segment.b)).into(), id);
            });
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&local, &mut |id, cell| {
                if let Some(piece) = convex(&cell.as_typed_shape(), pose, geometry) {
                    visit(&piece, id);
                }
            })
        }
        TypedShape::Voxels(voxels) => {
            let size = widen(voxels.voxel_size());
            let grid = voxels.local_aabb().loosened(size.max_element() as Real);
            let solid_in = |bounds: &Bounds| {
                let local = to_aabb(&bounds.seen_from(pose)).intersection(&grid);
                local
                    .into_iter()
                    .flat_map(|local| voxels.voxels_intersecting_local_aabb(&local))
                    .filter(|voxel| !voxel.state.is_empty())
            };
            let is_buried =
                solid_in(&region.start).any(|voxel| voxel.state.free_faces().is_empty());
            for voxel in solid_in(&region.bounds) {
                if is_buried || !voxel.state.free_faces().is_empty() {
                    // From the grid, so that neighbours meet exactly.
                    let center = dim::cell_center(voxel.grid_coords) * size;
                    let center = pose.to_world(center);
                    visit(
                        &Primitive::cuboid(&Frame { origin: center, ..*pose }, size / 2.0).into(),
                        voxel.linear_id.flat_id() as u32,
                    );
                }
            }
        }
        TypedShape::Compound(compound) => {
            return compound.bvh().intersect_aabb(&local).all(|id| {
                let (offset, part) = &compound.shapes()[id as usize];
                let pose = *pose * dim::widen_pose(offset);
                self::visit(&**part, &pose, region, geometry, &mut |piece, _| visit(piece, id))
            });
        }
        _ => return false,
    }
    true
}
