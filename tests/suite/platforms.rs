//! Riding, leaving and being crushed by moving bodies.

use crate::common;

common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::PlatformOnLeave;

        fn kinds_and_figures() -> impl Iterator<Item = (RigidBodyType, Figure)> {
            KINEMATIC_TYPES.into_iter().flat_map(|kind| FIGURES.map(|figure| (kind, figure)))
        }

        #[test]
        fn a_rider_keeps_its_place_after_every_step() {
            each_of(kinds_and_figures(), |s, (kind, figure)| {
                let lift = s.platform(kind, [-2.0, 2.0], [-0.2, 0.0]);
                let mut bodies = [0.0, 1.0].map(|x| s.spawn(figure, x, 0.0));
                bodies.iter_mut().for_each(|body| _ = s.stride(body, 0.0));
                for tick in 0..1200 {
                    let velocity = xy(
                        5.0 * (tick as f32 / 20.0).sin(),
                        if tick / 120 % 2 == 0 { 2.0 } else { -2.0 },
                    );
                    s.drive(lift, velocity.x, velocity.y);
                    s.stride(&mut bodies[0], 0.0);
                    s.fly(&mut bodies[1], 0.0, 0.0, 1);
                    for (body, x) in bodies.iter().zip([0.0, 1.0]) {
                        near_xy(
                            s.place_of(body.handle()) - s.place_of(lift),
                            xy(x, figure.height() / 2.0 + SKIN),
                            0.0001,
                        );
                        near_xy(s.metres(body.get_platform_velocity()), velocity, 0.001);
                        assert!(body.is_on_floor_only() && body.velocity == Coordinates::ZERO);
                    }
                }
            });
        }

        #[test]
        fn a_target_that_is_set_after_the_move_is_trailed_by_one_tick() {
            each_of(FIGURES, |s, figure| {
                let lift = s.platform(KINEMATIC_TYPES[0], [-2.0, 2.0], [-0.2, 0.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                for tick in 0..900 {
                    s.stride(&mut body, 0.0);
                    near_xy(s.feet(&body), s.place_of(lift), 0.0001);
                    assert!(body.is_on_floor());
                    s.drive(
                        lift,
                        if tick / 70 % 2 == 0 { 4.0 } else { -3.0 },
                        6.0 * (tick as f32 / 9.0).cos(),
                    );
                    s.world.step();
                }
            });
        }

        #[test]
        fn a_rider_keeps_its_footing_on_a_platform_that_tilts() {
            each_of(kinds_and_figures(), |s, (kind, figure)| {
                let plank = s.platform(kind, [-4.0, 4.0], [-0.2, 0.0]);
                let mut body = s.spawn(figure, 2.0, 0.0);
                s.tick(&mut body, 0.0);
                for tick in 0..900 {
                    let spin = 1.2 * (tick as f32 / 30.0).cos();
                    s.spin(plank, about_z(spin));
                    s.tick(&mut body, 0.0);
                    // The middle of the capsule's round foot, or of the box's base.
                    let roundness = if figure == Figure::Capsule { 0.3 } else { 0.0 };
                    let (foot, pose) = (
                        s.feet(&body) + xy(0.0, SKIN + roundness),
                        s.world.bodies[plank].position(),
                    );
                    let corner_dip = if figure == Figure::Box {
                        0.25 * (pose.rotation * Vector::Y).x.abs()
                    } else {
                        0.0
                    };
                    near_xy(
                        s.metres(pose.inverse_transform_point(s.world_xy(foot.x, foot.y))),
                        xy(2.0, roundness + SKIN + corner_dip),
                        0.001,
                    );
                    near(spin_about_z(&body), spin, 0.002);
                    assert!(body.is_on_floor());
                }
            });
        }

        #[test]
        fn a_dynamic_platform_is_ridden_stably() {
            each_of([(2.0, 0.0), (0.0, 3.0), (1.0, -2.0)], |s, (x, y)| {
                let raft = s.mover(
                    RigidBodyType::Dynamic,
                    s.slab_collider([-2.0, 2.0], [-0.2, 0.0]).mass(5000.0),
                );
                s.world.bodies[raft].set_gravity_scale(0.0, true);
                s.world.bodies[raft].lock_rotations(true, true);
                let mut body = s.spawn(Figure::Capsule, 0.5, 0.0);
                s.tick(&mut body, 0.0);
                for _ in 0..300 {
                    s.drive(raft, x, y);
                    s.tick(&mut body, 0.0);
                    near_xy(s.feet(&body) - s.place_of(raft), xy(0.5, 0.0), 0.001);
                    near_xy(s.velocity_of(raft), xy(x, y), 0.01);
                }
            });
        }

        #[test]
        fn a_wall_scrapes_the_rider_off() {
            each_of(kinds_and_figures(), |s, (kind, figure)| {
                s.slab([1.0, 1.01], [0.05, 3.0]);
                let belt = s.platform(kind, [-2.0, 2.0], [-0.2, 0.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                for _ in 0..90 {
                    s.drive(belt, 4.0, 0.0);
                    s.tick(&mut body, 0.0);
                    assert!(!s.is_inside_level(&body, figure) && s.at(&body).x < 1.0);
                }
                assert!(!body.is_on_floor() && s.feet(&body).y < -0.5);
            });
        }

        #[test]
        fn only_the_chosen_layers_carry() {
            let (all, none) = (Group::ALL, Group::NONE);
            each_of(
                [(all, none, 2.0, 0.0), (none, all, 0.0, 2.0)],
                |s, (floors, walls, ridden, dragged)| {
                    let block = s.platform(KINEMATIC_TYPES[1], [-5.0, 5.0], [-20.0, 0.0]);
                    let set_up =
                        |b: Builder| b.platform_floor_layers(floors).platform_wall_layers(walls);
                    let (mut rider, mut clinger) = (
                        s.spawn_with(Figure::Box, 0.0, 0.0, set_up),
                        s.spawn_with(Figure::Box, -5.26, -9.0, set_up),
                    );
                    s.tick(&mut rider, 0.0);
                    s.fly(&mut clinger, 1.0, 0.0, 1);
                    s.drive(block, 0.0, 2.0);
                    near(s.fly(&mut clinger, 1.0, 0.0, 60).y, dragged, 0.001);
                    s.drive(block, 0.0, 0.0);
                    let top = s.body_xy(0.0, 2.51);
                    rider.teleport(&mut s.world, top).unwrap();
                    s.tick(&mut rider, 0.0);
                    s.drive(block, 2.0, 0.0);
                    near(s.hold(&mut rider, 0.0, 60).x, ridden, 0.001);
                },
            );
        }

        #[test]
        fn leaving_adds_what_platform_on_leave_says() {
            use PlatformOnLeave::*;
            each_of(
                [
                    (AddVelocity, -1.0, xy(3.0, 4.0)),
                    (AddUpwardVelocity, -1.0, xy(3.0, 5.0)),
                    (AddUpwardVelocity, 1.0, xy(3.0, 6.0)),
                    (DoNothing, 1.0, xy(0.0, 5.0)),
                ],
                |s, (mode, rise, velocity)| {
                    for kind in KINEMATIC_TYPES {
                        let s = &mut s.twin();
                        let lift = s.platform(kind, [-2.0, 2.0], [-0.2, 0.0]);
                        let mut body =
                            s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.platform_on_leave(mode));
                        s.tick(&mut body, 0.0);
                        for jump in [0.0, 0.0, 5.0] {
                            s.drive(lift, 3.0, rise);
                            s.fly(&mut body, 0.0, jump, 1);
                        }
                        near_xy(s.metres(body.velocity), velocity, 0.001);
                        assert_eq!(body.get_platform_velocity(), Coordinates::ZERO);
                    }
                },
            );
        }

        #[test]
        fn a_conveyor_carries_along_its_surface() {
            each(|s| {
                let (belt, mut surfaces) = (s.slab([-9.0, 3.0], [-1.0, 0.0]), Surfaces::new());
                s.slab([3.0, 9.0], [-1.0, 0.0]);
                surfaces.set_conveyor(belt, s.world_xy(2.0, 7.0)).unwrap();
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                body.set_surfaces(surfaces);
                s.tick(&mut body, 0.0);
                near_xy(s.hold(&mut body, -0.5, 60), xy(1.5, 0.0), 0.0001);
                near_xy(s.metres(body.get_platform_velocity()), xy(2.0, 0.0), 1.0e-5);
                s.hold(&mut body, 0.0, 120);
                near(s.at(&body).x, 3.02, 0.021);
            });
        }

        #[test]
        fn a_platform_that_is_teleported_or_removed_does_not_fling_its_rider() {
            type Vanish = fn(&mut Stage, RigidBodyHandle);
            let ways: [Vanish; 3] = [
                |s, lift| s.drive(lift, -600.0, 0.0),
                |s, lift| {
                    let back = s.world_xy(-10.0, 0.0);
                    s.world.bodies[lift].set_translation(back, true);
                },
                |s, lift| _ = s.world.remove_body(lift),
            ];
            for vanish in ways {
                each_of(KINEMATIC_TYPES, |s, kind| {
                    let lift = s.platform(kind, [-2.0, 2.0], [-0.2, 0.0]);
                    let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                    for _ in 0..30 {
                        s.drive(lift, 2.0, 0.0);
                        s.tick(&mut body, 0.0);
                    }
                    vanish(s, lift);
                    assert!(
                        s.tick(&mut body, 0.0).length() <= 0.034
                            && s.metres(body.velocity).length() <= 2.0
                    );
                    assert!(s.hold(&mut body, 0.0, 30).y < -1.0);
                });
            }
        }

        #[test]
        fn a_fast_thin_wall_pushes_and_never_passes_through() {
            each_of(kinds_and_figures(), |s, (kind, figure)| {
                s.floor();
                let blade = s.platform(kind, [-3.01, -3.0], [0.1, 3.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                for _ in 0..60 {
                    s.drive(blade, 18.0, 0.0);
                    s.tick(&mut body, 0.0);
                }
                near_xy(s.feet(&body), xy(15.0 + figure.half_width() + SKIN, 0.0), 0.001);
                assert!(body.is_on_wall() && !body.is_crushed());
            });
        }

        #[test]
        fn a_crushed_body_stays_on_its_side_of_both_and_the_game_is_told() {
            each_of(kinds_and_figures(), |s, (kind, figure)| {
                s.floor();
                s.sheet(&[[1.0, 0.0], [1.0, 5.0]]);
                let ram = s.platform(kind, [-3.0, -1.0], [0.05, 4.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                let width = 2.0 * figure.half_width();
                for tick in 0..120 {
                    s.drive(
                        ram,
                        if tick < 59 {
                            2.0
                        } else if tick < 90 {
                            0.0
                        } else {
                            -2.0
                        },
                        0.0,
                    );
                    s.tick(&mut body, 0.0);
                    let room = 2.0 - s.place_of(ram).x - width - SKIN;
                    assert!(
                        s.at(&body).x < 1.001 - width / 2.0 - SKIN && s.feet(&body).y.abs() < 0.001
                    );
                    assert!(
                        room.abs() < 0.002 || body.is_crushed() == (room < 0.0),
                        "{room} of room on tick {tick}"
                    );
                    assert_eq!(body.get_crushing_collider().is_some_and(|crusher| s.world.colliders[crusher].parent() == Some(ram)), body.is_crushed());
                }
                near(s.at(&body).x, 1.0 - width / 2.0 - SKIN, 0.001);
            });
        }

        #[test]
        fn a_lift_crushes_its_rider_against_a_ceiling_and_not_through_it() {
            each_of(kinds_and_figures(), |s, (kind, figure)| {
                s.sheet(&[[-5.0, 2.5], [5.0, 2.5]]);
                let lift = s.platform(kind, [-2.0, 2.0], [-0.2, 0.0]);
                let mut body = s.spawn(figure, 0.0, 0.0);
                for _ in 0..70 {
                    s.drive(lift, 0.0, 2.0);
                    s.tick(&mut body, 0.0);
                }
                near_xy(s.at(&body), xy(0.0, 2.5 - SKIN - figure.height() / 2.0), 0.001);
                assert!(body.is_crushed() && body.is_on_floor() && body.is_on_ceiling());
            });
        }
    }
);

#[test]
fn a_turntable_turns_its_rider_on_the_spot_and_says_by_how_much() {
    use common::{dim3::*, near};
    for (kind, figure) in
        KINEMATIC_TYPES.into_iter().flat_map(|kind| FIGURES.map(|figure| (kind, figure)))
    {
        let s = &mut Stage::new(1.0, 1.0);
        let table = s.platform(kind, [-3.0, 3.0], [-0.2, 0.0]);
        let mut body = s.spawn(figure, 2.0, 0.0);
        s.tick(&mut body, 0.0);
        let (place, mut turned) = (body.translation(), 0.0);
        for _ in 0..600 {
            s.spin(table, Vector::Y);
            s.tick(&mut body, 0.0);
            turned += body.get_platform_turn();
            near(
                s.world.bodies[table]
                    .position()
                    .inverse_transform_point(body.translation())
                    .distance(place),
                0.0,
                0.0001,
            );
        }
        near(turned, 10.0, 0.002);
        near(body.translation().distance(Rotation::from_rotation_y(10.0) * place), 0.0, 0.004);
    }
}
