//! The 2D mover in a 3D world. The other test files run their scenes on it too.

use crate::common;

use common::planar::*;
use common::{Vec2, between, dim2, near, near_xy, xy};
use rapier_slide::Error;

#[test]
fn a_plane_needs_two_finite_axes_that_differ() {
    for (x, y) in
        [(Vector::X, Vector::X * -2.0), (Vector::ZERO, Vector::Y), (Vector::X, Vector::ZERO)]
    {
        assert_eq!(Plane::new(Vector::ZERO, x, y), Err(Error::DegeneratePlane));
    }
    assert!(matches!(
        Plane::new(Vector::NAN, Vector::X, Vector::Y),
        Err(Error::NotFinite { name: "origin", .. })
    ));
}

#[test]
fn any_plane_takes_and_gives_2d_values() {
    each(|s| {
        s.floor();
        s.add(
            ColliderBuilder::new(SharedShape::halfspace(-Vector::Z))
                .translation(Vector::Z * 3.0 * s.unit),
        );
        let plane =
            Plane::new(Vector::X * 5.0 * s.unit, Vector::new(0.0, 1.0, 2.0 * s.flip), Vector::Y)
                .unwrap();
        let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.5, |b| b.plane(plane));
        near_xy(s.hold(&mut body, 4.0, 60), xy(2.69, -0.5), 0.0001);
        near_xy(s.direction(body.get_wall_normal().unwrap()), xy(-1.0, 0.0), 1.0e-6);
        near(
            (s.world.bodies[body.handle()].translation() / s.unit)
                .distance(Vector::new(5.0, 0.91, 2.69)),
            0.0,
            0.0001,
        );
        assert_eq!(plane.to_world(body.translation()), body.pose().translation);
    });
}

#[test]
fn a_slanted_wall_stops_the_body_and_does_not_turn_it() {
    each(|s| {
        s.floor();
        let normal = Vector::new(-0.6 * s.flip, 0.0, 0.8);
        s.add(
            ColliderBuilder::new(SharedShape::halfspace(normal)).translation(s.world_xy(2.0, 0.0)),
        );
        let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
        near(s.hold(&mut body, 4.0, 60).x, 2.0 - 0.31 / 0.6, 0.0001);
        assert_eq!(body.pose().translation.z, 0.0);
    });
}

#[test]
fn a_cap_is_clear_and_a_wall_behind_it_in_the_same_mesh_still_blocks() {
    each_of([(0.04_f32, 3.0), (0.04, 600.0), (0.06, 3.0)], |s, (in_plane, speed)| {
        // The cap closes in on the plane from z = 0.35, and the wall crosses the plane at x = 5.
        let slant = in_plane / (1.0 - in_plane * in_plane).sqrt();
        let corners = [
            [-1.0, -9.0, 0.35 + slant],
            [-1.0, 9.0, 0.35 + slant],
            [9.0, 0.0, 0.35 - 9.0 * slant],
            [5.0, -9.0, -5.0],
            [5.0, 9.0, -5.0],
            [5.0, 0.0, 5.0],
        ];
        let corners = corners.map(|[x, y, z]| s.world_xy(x, y) + Vector::Z * z * s.unit);
        s.add(ColliderBuilder::trimesh(corners.to_vec(), vec![[0, 1, 2], [3, 4, 5]]).unwrap());
        let mut body = s.spawn(Figure::Capsule, 0.0, -0.9);
        let stop = if in_plane < 0.05 { 4.69 } else { 0.35 / slant - 0.31 / in_plane };
        near(s.fly(&mut body, speed, 0.0, 120).x, stop, 0.001);
    });
}

#[test]
fn it_never_leaves_its_plane() {
    for unit in [1.0, 32.0] {
        let (s, rng) = (&mut Stage::new(unit, 1.0), &mut fastrand::Rng::with_seed(5));
        let (along, origin) = (Vector::new(0.8, 0.0, 0.6), Vector::new(1.0, 0.0, -2.0) * unit);
        s.add(
            ColliderBuilder::new(SharedShape::halfspace(Vector::new(0.1, 1.0, -0.2).normalize()))
                .translation(origin),
        );
        for _ in 0..30 {
            let mut random = || {
                Vector::new(
                    between(rng, -1.0, 1.0),
                    between(rng, -1.0, 1.0),
                    between(rng, -1.0, 1.0),
                )
            };
            let place =
                origin + (along * random().x * 12.0 + random() * 0.4 - Vector::Y * 0.4) * unit;
            s.add(
                ColliderBuilder::new(s.block(1.0, 1.0)).translation(place).rotation(random() * 2.0),
            );
        }
        let table = s.mover(KINEMATIC_TYPES[1], ColliderBuilder::cylinder(0.7 * unit, 3.0 * unit));
        s.spin(table, Vector::Y);
        let plane = Plane::new(origin, along, Vector::Y).unwrap();
        let mut body =
            s.spawn_with(Figure::Capsule, 0.0, 1.0, |b| b.plane(plane).step_height(0.3 * unit));
        let (mut speed, mut travelled, mut rides) = (0.0, 0.0, 0);
        for tick in 0..100_000 {
            if tick % 40 == 0 {
                speed = between(rng, -6.0, 6.0) - 0.5 * s.at(&body).x;
                (body.is_on_floor() && rng.bool()).then(|| s.jump(&mut body, 5.0));
            }
            travelled += s.tick(&mut body, speed).length();
            rides += u32::from(body.get_platform_velocity() != Vec2::ZERO);
            near(
                (s.world.bodies[body.handle()].translation() - origin).dot(along.cross(Vector::Y))
                    / unit,
                0.0,
                0.00001,
            );
        }
        assert!(
            travelled > 2000.0 && rides > 2000,
            "{travelled} m, {rides} ticks on the turntable"
        );
    }
}

#[test]
fn on_an_extruded_level_it_follows_the_2d_body() {
    each_of(0..10, |s, seed| {
        let (flat, rng) =
            (&mut dim2::Stage::new(s.unit, s.flip), &mut fastrand::Rng::with_seed(seed));
        let outline: Vec<_> = (-15..=15)
            .flat_map(|x| [[x as f32; 2]; 2])
            .map(|[x, _]| [x, if x.abs() < 2.0 { 0.0 } else { between(rng, -0.4, 0.4) }])
            .collect();
        s.sheet(&outline);
        flat.sheet(&outline);
        for x in [-8.0, -4.0, 5.0] {
            let rock = [[x, 2.0], [x + 1.0, 2.6], [x - 0.5, 3.0]];
            s.solid(&rock);
            flat.solid(&rock);
        }
        let (step, index) = (0.3 * s.unit, seed as usize % 2);
        let mut body = s.spawn_with(FIGURES[index], 0.0, 0.0, |b| b.step_height(step));
        let mut control = flat.spawn_with(dim2::FIGURES[index], 0.0, 0.0, |b| b.step_height(step));
        let mut speed = 0.0;
        for tick in 0..1200 {
            if tick % 40 == 0 {
                speed = between(rng, -7.0, 7.0) - 0.5 * s.at(&body).x;
                (body.is_on_floor() && rng.bool())
                    .then(|| (s.jump(&mut body, 6.0), flat.jump(&mut control, 6.0)));
            }
            s.tick(&mut body, speed);
            flat.tick(&mut control, speed);
            near_xy(s.at(&body), flat.at(&control), 0.001);
            assert_eq!(body.is_on_floor(), control.is_on_floor());
        }
    });
}

#[test]
fn a_3d_body_with_a_plane_normal_moves_as_the_planar_one_does() {
    use crate::common::{dim3, planar};
    let (s, t) = (&mut dim3::Stage::new(1.0, 1.0), &mut planar::Stage::new(1.0, 1.0));
    for world in [&mut s.world, &mut t.world] {
        use dim3::*;
        world.insert_collider(
            ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5),
            None,
        );
        world.insert_collider(
            ColliderBuilder::ball(2.0).translation(Vector::new(4.0, -1.6, 0.7)),
            None,
        );
        world.insert_collider(
            ColliderBuilder::cuboid(0.5, 5.0, 5.0)
                .translation(Vector::X * 8.0)
                .rotation(Vector::Y * 0.6),
            None,
        );
    }
    let (mut free, mut flat) =
        (s.spawn(dim3::Figure::Capsule, 0.0, 0.0), t.spawn(planar::Figure::Capsule, 0.0, 0.0));
    assert!(free.set_plane_normal(Some(dim3::Vector::Y)).is_err());
    free.set_plane_normal(Some(dim3::Vector::Z * 2.0)).unwrap();
    for _ in 0..200 {
        free.velocity.z = 1.0;
        s.tick(&mut free, 4.0);
        t.tick(&mut flat, 4.0);
        assert_eq!(free.translation(), flat.translation().extend(0.0));
    }
    assert!(free.is_on_wall());
}
