//! 2D rooms in `rapier2d`.

use super::Report;
use crate::form::Form;
use crate::room::Room;
use crate::{Q, V};
use rapier_slide::dim2::{SlideApply, SlideMovement, slide};
use rapier_slide::{
    CharacterBody2D as Body,
    dim2::{Surfaces, control},
};
use rapier2d::prelude::*;
pub use world::World;

#[path = "world.rs"]
mod world;

const SLIDE: Option<world::Slide> = Some(slide_body);
const LOCKED: LockedAxes = LockedAxes::empty();

use {narrow as coordinates, widen as from_coordinates};

pub(super) fn narrow(v: V) -> Vector {
    Vector::new(v.x as f32, v.y as f32)
}

pub(super) fn widen(v: Vector) -> V {
    V::new(v.x.into(), v.y.into(), 0.0)
}

pub(super) fn pose((at, turn): (V, Q)) -> Pose {
    Pose::new(narrow(at), turn.to_scaled_axis().z as f32)
}

pub(super) fn turn(rotation: Rotation) -> Q {
    Q::from_rotation_z(rotation.angle().into())
}

fn shape(form: &Form) -> SharedShape {
    let all = |points: &[V]| points.iter().copied().map(narrow).collect::<Vec<_>>();
    match form {
        Form::Capsule(0.0, r) => SharedShape::ball(*r as f32),
        Form::Capsule(h, r) => SharedShape::capsule_y(*h as f32, *r as f32),
        Form::Cylinder(..) => unreachable!("2D has no cylinders"),
        Form::Cuboid(half) => SharedShape::new(Cuboid::new(narrow(*half))),
        Form::Hull(points) => SharedShape::convex_hull(&all(points)).unwrap(),
        Form::Mesh(facets) => {
            let indices = (0..facets.len() as u32).map(|i| [2 * i, 2 * i + 1]).collect();
            SharedShape::polyline(all(&facets.concat()), Some(indices))
        }
        Form::Field(heights, scale) => SharedShape::heightfield(heights.clone(), narrow(*scale)),
        Form::Compound(parts) => {
            let part = |(part, at): &(Form, V)| (pose((*at, Q::IDENTITY)), shape(part));
            SharedShape::compound(parts.iter().map(part).collect())
        }
        Form::Voxels(size, cells) => {
            let cells: Vec<_> = all(cells).iter().map(|cell| cell.as_ivec2()).collect();
            SharedShape::voxels(Vector::splat(*size as f32), &cells)
        }
    }
}

fn oriented(mut line: SharedShape) -> SharedShape {
    line.make_mut()
        .as_polyline_mut()
        .unwrap()
        .set_flags(rapier2d::parry::shape::PolylineFlags::ORIENTED);
    line
}

pub fn facets(form: &Form) -> Vec<Vec<V>> {
    let shape = shape(form);
    match shape.as_convex_polygon() {
        Some(hull) => vec![hull.points().iter().copied().map(widen).collect()],
        None => shape
            .as_heightfield()
            .unwrap()
            .segments()
            .map(|s| vec![widen(s.a), widen(s.b)])
            .collect(),
    }
}

/// The level part of `velocity` is the slide, and the rest its gravity.
fn slide_body(
    world: &mut PhysicsWorld,
    body: RigidBodyHandle,
    room: &Room,
    velocity: V,
) -> Result<Report, rapier_slide::Error> {
    let (walker, up, dt) = (&room.walkers[0], room.up(), world.integration_parameters.dt);
    let (run, mut movement) = (velocity.reject_from(up), SlideMovement::default());
    movement.skin = walker.skin as f32;
    movement.one_way_mask = world::ONE_WAY;
    movement.surface_up = narrow(up);
    movement.surface_anchor = narrow(up * -walker.snap);
    movement.gravity_slip_angle = walker.max_angle as f32;
    // Dry runs with fewer iterations tell where it went.
    let mut dry_run = |iterations| {
        let mut dry = movement;
        dry.max_iterations = iterations;
        dry.gravity = Vector::ZERO;
        dry.apply = SlideApply::Never;
        slide(&mut *world, body, narrow(run), dt, &dry).map(|results| widen(results.position))
    };
    let via = (1..=movement.max_iterations).map(&mut dry_run).collect::<Result<_, _>>()?;
    movement.gravity = narrow(velocity - run);
    movement.apply = SlideApply::NextStep;
    let results = slide(world, body, narrow(run), dt, &movement)?;
    let velocity = if results.surface_hit.is_some() { run } else { velocity };
    Ok(Report { at: widen(results.position), velocity, via, ..Report::default() })
}
