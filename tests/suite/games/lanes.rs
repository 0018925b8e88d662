//! A planar body that changes its plane.

use crate::common::{near, pairs, planar::*};
use rapier_slide::Error;

fn lane(s: &Stage, z: f32) -> Plane {
    Plane::new(Vector::Z * z * s.unit, Vector::X, Vector::Y).unwrap()
}

#[test]
fn a_change_of_lane_keeps_the_floor_the_speed_and_the_train() {
    each_of(pairs(FIGURES, [0.0, 0.3]), |s, (figure, bank): (_, f32)| {
        let deck = s.slab_collider([-30.0, 30.0], [-0.001, 0.0]).rotation(Vector::X * -bank);
        let train = s.mover(KINEMATIC_TYPES[1], deck);
        s.drive(train, 12.0, 0.0);
        let mut body = s.spawn(figure, 0.0, 0.08);
        assert!(body.apply_floor_snap(&mut s.world).unwrap());
        s.hold(&mut body, 3.0, 10);
        let (before, plane) = (s.at(&body), lane(s, 2.0));
        body.set_plane(&mut s.world, plane).unwrap();
        assert!(body.is_on_floor() && body.plane() == plane);
        near(s.at(&body).y - before.y, 2.0 * bank.tan(), 1.0e-3);
        near(s.hold(&mut body, 3.0, 20).x, 5.0, 1.0e-3);
        assert!(body.is_on_floor() && body.get_landing_speed().is_none());
        near(s.world.bodies[body.handle()].translation().z / s.unit, 2.0, 1.0e-5);
    });
}

#[test]
fn a_blocked_lane_is_refused_unless_the_body_was_just_teleported() {
    each_of([0.0, 3.0], |s, height| {
        s.floor();
        let fence = ColliderBuilder::cuboid(9.0 * s.unit, 9.0 * s.unit, 0.01 * s.unit);
        s.add(fence.translation(Vector::Z * s.unit));
        let mut body = s.spawn(Figure::Capsule, 0.0, height);
        s.tick(&mut body, 0.0);
        let (state, plane, here) = (body.state(), lane(s, 2.0), body.translation());
        assert_eq!(body.set_plane(&mut s.world, plane), Err(Error::NoRoom));
        assert_eq!(body.state(), state);
        body.teleport(&mut s.world, here).unwrap();
        body.set_plane(&mut s.world, plane).unwrap();
        near(body.pose().translation.z / s.unit, 2.0, 1.0e-5);
    });
}

#[test]
fn a_plane_that_turns_on_every_tick_takes_it_round_a_tower() {
    each_of(pairs([30, 240], [false, true]), |s, (hertz, keeps_momentum)| {
        s.set_rate(hertz);
        s.floor();
        s.add(
            ColliderBuilder::cylinder(9.0 * s.unit, 4.0 * s.unit)
                .translation(Vector::Z * -5.0 * s.unit),
        );
        let mut body =
            s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.floor_keeps_momentum(keeps_momentum));
        body.velocity = s.body_xy(5.0, 0.0);
        let center = Vector::Z * -5.0 * s.unit;
        for _ in 0..3 * hertz {
            let out = (body.pose().translation - center).with_y(0.0).normalize();
            let plane = Plane::new(center + out * 5.0 * s.unit, Vector::Y.cross(out), Vector::Y);
            body.set_plane(&mut s.world, plane.unwrap()).unwrap();
            s.coast(&mut body);
            s.world.step();
            assert!(body.is_on_floor_only());
        }
        // 15 m round a circle of 5 m.
        let expected = Vector::new(5.0 * 3.0_f32.sin() * s.flip, 0.91, 5.0 * 3.0_f32.cos() - 5.0);
        near((body.pose().translation / s.unit).distance(expected), 0.0, 0.02);
    });
}

#[test]
fn a_plane_that_is_too_far_is_refused() {
    let s = &mut Stage::new(1.0, 1.0);
    let mut body = s.spawn(Figure::Box, 0.0, 0.0);
    s.tick(&mut body, 0.0);
    let (state, plane) = (body.state(), lane(s, 1.0e30));
    assert!(matches!(body.set_plane(&mut s.world, plane), Err(Error::TooLong { .. })));
    assert_eq!(body.state(), state);
}
