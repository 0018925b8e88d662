//! Levels of very many small pieces.

use crate::common::dim3::*;
use crate::common::{near, pairs};
use rapier_slide::Error;

const DT: f32 = 1.0 / 60.0;

/// The corners of the profile along x: a floor, a ramp of 1 in 2, a stair of 0.2 and a wall.
const PROFILE: [[f32; 2]; 7] =
    [[-1.0, 0.0], [1.0, 0.0], [2.0, 0.5], [3.0, 0.5], [3.0, 0.7], [4.0, 0.7], [4.0, 3.0]];

/// A mesh along `profile`, from z = -1 to 1, in triangles no larger than `cell`.
fn mesh(profile: &[[f32; 2]], cell: f32) -> ColliderBuilder {
    let cut = |from: Vector, to: Vector| {
        let parts = (from.distance(to) / cell).ceil();
        (0..parts as u32).map(move |part| from.lerp(to, part as f32 / parts))
    };
    let corners: Vec<_> = profile.iter().map(|&[x, y]| Vector::new(x, y, 0.0)).collect();
    let line: Vec<_> = corners
        .windows(2)
        .flat_map(|side| cut(side[0], side[1]))
        .chain(corners.last().copied())
        .collect();
    let across: Vec<_> = cut(-Vector::Z, Vector::Z).chain([Vector::Z]).collect();
    let points = across.iter().flat_map(|&z| line.iter().map(move |&point| point + z)).collect();
    let row = line.len() as u32;
    let cells = (0..row * (across.len() as u32 - 1)).filter(|index| index % row != row - 1);
    let faces = cells.flat_map(|i| [[i, i + row, i + 1], [i + 1, i + row, i + row + 1]]);
    ColliderBuilder::trimesh(points, faces.collect()).unwrap()
}

fn shapes() -> [SharedShape; 4] {
    let ring = (0..16).map(|i| {
        Rotation::from_rotation_y(0.785 * i as f32) * Vector::X * 0.3
            + Vector::Y * if i < 8 { 0.9 } else { -0.9 }
    });
    [
        SharedShape::capsule_y(0.6, 0.3),
        SharedShape::cuboid(0.3, 0.9, 0.3),
        SharedShape::cylinder(0.9, 0.3),
        SharedShape::convex_hull(&ring.collect::<Vec<_>>()).unwrap(),
    ]
}

#[test]
fn a_fine_mesh_is_walked_as_the_coarse_one_of_the_same_shape() {
    for (index, (yaw, train)) in pairs([0, 1, 2, 3], [(0.0, 0.0), (0.7, 0.0), (0.7, 20.0)]) {
        let turn = Rotation::from_rotation_y(yaw);
        let [coarse, fine] = [9.0, 0.05].map(|cell| {
            let s = &mut Stage::new(1.0, 1.0);
            let level = s.mover(KINEMATIC_TYPES[1], mesh(&PROFILE, cell).rotation(Vector::Y * yaw));
            let builder = s.builder(shapes()[index].clone(), 0.0, 0.0).rotation(turn);
            let mut body = builder.step_height(0.3).build(&mut s.world).unwrap();
            s.drive(level, train, 0.0);
            let mut tick = |_| {
                body.velocity = (turn * Vector::new(4.0, 0.0, 0.1)).with_y(body.velocity.y);
                s.coast(&mut body);
                s.world.step();
                assert!(body.is_on_floor());
                turn.inverse() * (body.translation() - s.world.bodies[level].translation())
            };
            (0..80).map(&mut tick).collect::<Vec<_>>()
        });
        for (tick, (coarse, fine)) in coarse.iter().zip(&fine).enumerate() {
            assert!(
                coarse.distance(*fine) < 0.002,
                "shape {index}, yaw {yaw}, train {train}, tick {tick}: {coarse} and {fine}"
            );
        }
        near(fine[79].x, 4.0 - 0.3 - SKIN, 0.002);
        near(fine[79].y, 0.7 + 0.9 + SKIN, 0.002);
    }
}

#[test]
fn a_fast_fall_lands_on_a_fine_mesh_and_a_half_buried_body_comes_out_of_it() {
    for (index, height) in pairs([0, 1, 2, 3], [5.0, -0.8]) {
        let s = &mut Stage::new(1.0, 1.0);
        s.add(mesh(&PROFILE[..2], 0.025));
        let builder = s.builder(shapes()[index].clone(), 0.0, height);
        let mut body = builder.build(&mut s.world).unwrap();
        s.fly(&mut body, 0.0, -100.0, 4);
        assert!(body.is_on_floor());
        near(body.translation().distance(Vector::Y * (0.9 + SKIN)), 0.0, 1.0e-4);
    }
}

#[test]
fn a_move_among_too_many_pieces_fails_changes_nothing_and_keeps_no_memory() {
    let s = &mut Stage::new(1.0, 1.0);
    s.floor();
    let builder = s.builder(SharedShape::cuboid(0.4, 0.9, 0.9), 0.0, 0.0);
    let mut body = builder.build(&mut s.world).unwrap();
    s.hold(&mut body, 1.0, 3);
    // The sole covers 0.8 by 1.8 m, which is 115,200 of these triangles.
    let carpet = s.add(mesh(&[[-0.5, 0.0], [0.5, 0.0]], 0.005));
    s.world.step();
    body.velocity.y = -1.0;
    let (state, collisions) = (body.state(), body.get_slide_collision_count());
    let memory = allocation_counter::measure(|| {
        assert_eq!(body.move_and_slide(&mut s.world, DT), Err(Error::TooManyPieces));
    });
    assert!(memory.bytes_current < 100_000, "{memory:?}");
    assert!(
        body.state() == state && body.get_slide_collision_count() == collisions && collisions > 0
    );
    assert_eq!(body.move_and_collide(&mut s.world, Vector::X * 900.0), Err(Error::TooManyPieces));
    assert!(Error::TooManyPieces.to_string().contains("65536"));

    s.world.remove_collider(carpet);
    near(s.tick(&mut body, 6.0).x, 0.1, 1.0e-5);
}

#[test]
fn other_colliders_block_beside_a_fine_mesh() {
    let far_origin = Vector::new(0.6, 50.0, 0.0);
    let walls = [
        ColliderBuilder::new(SharedShape::halfspace(-Vector::X)).translation(far_origin),
        ColliderBuilder::cuboid(1.0, 99.0, 9.0).translation(far_origin + Vector::X),
        mesh(&[[0.6, -1.0], [0.6, 9.0]], 99.0),
    ];
    for wall in walls {
        let s = &mut Stage::new(1.0, 1.0);
        s.add(mesh(&PROFILE[..2], 0.05));
        s.add(wall);
        let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b);
        near(s.hold(&mut body, 3.0, 15).x, 0.6 - 0.3 - SKIN, 1.0e-4);
    }
}

#[test]
fn a_fine_height_field_holds_as_its_plane_does() {
    for shape in shapes() {
        let s = &mut Stage::new(1.0, 1.0);
        let heights = rapier::parry::utils::Array2::zeros(101, 101);
        s.add(ColliderBuilder::heightfield(heights, Vector::new(4.0, 1.0, 4.0)));
        let mut body = s.builder(shape, 0.0, 0.1).build(&mut s.world).unwrap();
        s.hold(&mut body, 3.0, 20);
        assert!(body.is_on_floor());
        near(body.translation().distance(Vector::new(1.0, 0.9 + SKIN, 0.0)), 0.0, 1.0e-4);
    }
}

#[test]
fn a_crowd_that_is_refused_for_its_last_member_has_not_moved() {
    let s = &mut Stage::new(1.0, 1.0);
    s.floor();
    s.add(mesh(&[[-0.5, 0.0], [0.5, 0.0]], 0.005).translation(Vector::new(10.0, 0.5, 0.0)));
    let cargo = s.crate_at(0.66, 0.0, 0.5, 5.0);
    let mut crowd = [(0.0, 0.0), (10.0, 0.5)].map(|(x, y)| {
        s.builder(SharedShape::cuboid(0.4, 0.9, 0.9), x, y).build(&mut s.world).unwrap()
    });
    crowd.iter_mut().for_each(|member| member.velocity = Vector::new(3.0, -1.0, 0.0));
    let before = crowd[0].state();
    let refusal = Body::move_and_slide_all(&mut crowd, &mut s.world, DT).unwrap_err();
    assert_eq!(refusal.error, Error::TooManyPieces);
    assert!(crowd[0].state() == before && s.velocity_of(cargo).x == 0.0);
    assert_eq!(s.world.bodies[crowd[0].handle()].next_position().translation.x, 0.0);
}
