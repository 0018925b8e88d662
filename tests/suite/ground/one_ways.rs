//! What a one-way is from below and from the side.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        fn spawn(s: &mut Stage, figure: Figure, x: f32) -> Body {
            let step = 0.3 * s.unit;
            s.spawn_with(figure, x, 0.0, |b| b.one_way_mask(ONE_WAY).step_height(step))
        }

        #[test]
        fn one_way_stairs_are_walked_up_only_when_the_game_asks() {
            let cases = FIGURES
                .into_iter()
                .flat_map(|figure| [0.5, 4.0, 15.0].map(|speed| (figure, speed)));
            each_of(cases, |s, (figure, speed)| {
                s.floor();
                for row in 1..=8 {
                    s.ledge(
                        [0.3 * row as f32, if row == 8 { 9.0 } else { 0.3 * (row + 1) as f32 }],
                        0.2 * row as f32,
                    );
                }
                for asks in [false, true] {
                    let mut body = spawn(s, figure, -1.0);
                    body.set_steps_onto_one_ways(asks).unwrap();
                    for (speed, goal, height) in
                        [(speed, 4.0, if asks { 1.6 } else { 0.0 }), (-speed, -1.0, 0.0)]
                    {
                        while (goal - s.at(&body).x) * speed > 0.0 {
                            let share = s.stride(&mut body, speed).x / (speed * s.dt());
                            assert!(
                                share > 0.95 && body.is_on_floor_only(),
                                "{share} of a stride at {}",
                                s.feet(&body)
                            );
                        }
                        near(s.feet(&body).y, height, 0.001);
                    }
                }
            });
        }

        #[test]
        fn a_one_way_that_is_too_high_to_step_onto_is_passed_all_the_same() {
            each_of(
                FIGURES.into_iter().flat_map(|figure| [0.32, 0.5, 0.9].map(|top| (figure, top))),
                |s, (figure, top)| {
                    s.floor();
                    s.ledge([1.0, 2.0], top);
                    let mut body = spawn(s, figure, 0.0);
                    body.set_steps_onto_one_ways(true).unwrap();
                    for _ in 0..90 {
                        near_xy(s.tick(&mut body, 2.0), xy(2.0 / 60.0, 0.0), 1.0e-5);
                        assert!(body.is_on_floor_only());
                    }
                },
            );
        }

        #[test]
        fn a_low_rim_is_not_felt_from_the_side() {
            each_of([0.03, 0.06, 0.2], |s, top| {
                s.floor();
                (1..4).for_each(|x| _ = s.ledge([x as f32, x as f32 + 1.0], top));
                for speed in [0.3, 5.0] {
                    let mut body = spawn(s, Figure::Capsule, 0.5);
                    while s.at(&body).x < 4.5 {
                        near_xy(s.stride(&mut body, speed), xy(speed / 60.0, 0.0), 1.0e-5);
                    }
                }
            });
        }

        #[test]
        fn a_jump_from_below_does_not_kick_a_seesaw_and_a_landing_tips_it() {
            each_of([false, true], |s, is_door| {
                s.floor();
                let place = s.world_xy(0.0, 1.5);
                let pivot = s.world.insert_body(RigidBodyBuilder::fixed().translation(place));
                let plank = s.slab_collider([-2.0, 2.0], [-0.05, 0.05]).mass(50.0);
                let plank = if is_door { plank } else { one_way(plank) };
                let (plank, collider) =
                    s.world.insert(RigidBodyBuilder::dynamic().translation(place), plank);
                s.world.insert_impulse_joint(pivot, plank, hinge());
                let mut body = spawn(s, Figure::Box, 1.2);
                if is_door {
                    let mut surfaces = Surfaces::new();
                    surfaces.set_one_way(collider, Vector::Y).unwrap();
                    body.set_surfaces(surfaces);
                }
                s.hold(&mut body, 0.0, 5);
                s.jump(&mut body, 6.5);
                let dip = |s: &Stage| {
                    s.direction(*s.world.bodies[plank].rotation() * s.world_xy(1.0, 0.0)).y / s.unit
                };
                while !body.is_on_floor() || body.velocity.y > 0.0 {
                    near(dip(s), 0.0, 1.0e-4);
                    s.tick(&mut body, 0.0);
                }
                s.hold(&mut body, 0.0, 15);
                assert!(dip(s) < -0.02 && s.feet(&body).y > 0.5, "{}", dip(s));
            });
        }

        #[test]
        fn a_jump_that_peaks_inside_a_thick_one_way_falls_back_out_of_it() {
            each_of(
                FIGURES.into_iter().flat_map(|figure| [(figure, false), (figure, true)]),
                |s, (figure, are_voxels)| {
                    s.floor();
                    let block = if are_voxels {
                        let cells = (0..8 * 3 * 8)
                            .map(|i| IVector::from_slice(&[i % 8 - 4, i / 8 % 3 + 1, i / 24 - 4]));
                        SharedShape::voxels(Vector::splat(0.5 * s.unit), &cells.collect::<Vec<_>>())
                    } else {
                        outline(
                            &[xy(-2.0, 0.5), xy(2.0, 0.5), xy(2.0, 2.0), xy(-2.0, 2.0)]
                                .map(|corner| corner * s.unit),
                        )
                    };
                    s.add(one_way(ColliderBuilder::new(block)));
                    for (speed, height) in [(4.0, 0.0), (5.0, 0.0), (6.0, 0.0), (7.0, 2.0)] {
                        let mut body = spawn(s, figure, 0.13);
                        s.jump(&mut body, speed);
                        s.hold(&mut body, 0.0, 90);
                        near(s.feet(&body).y, height, 0.001);
                    }
                },
            );
        }
    }
);

#[test]
fn a_compound_that_hangs_on_the_rim_of_a_moving_one_way_is_not_hoisted_by_its_leg() {
    use crate::common::{dim2::*, near};
    for side in [1.0, -1.0] {
        let s = &mut Stage::new(1.0, side);
        let slab = one_way(s.slab_collider([0.0, 9.0], [-0.3, 0.0]));
        let ferry = s.mover(RigidBodyType::KinematicVelocityBased, slab);
        // The arm lies on the top, and the leg hangs 2 cm below it.
        let arm = (Pose::translation(0.4 * side, 0.0), SharedShape::cuboid(0.4, 0.1));
        let leg = (Pose::translation(0.0, 0.37), SharedShape::cuboid(0.2, 0.5));
        let builder = s.builder(SharedShape::compound(vec![arm, leg]), -0.4, 0.0);
        let mut body = builder.one_way_mask(ONE_WAY).build(&mut s.world).unwrap();
        for tick in 0..90 {
            s.drive(ferry, 0.1, 0.0);
            s.tick(&mut body, if tick < 30 { 0.0 } else { 1.0 });
        }
        near(s.at(&body).x, 0.75, 0.02);
        near(s.at(&body).y, 0.1 + body.settings().skin, 0.001);
    }
}

#[test]
fn a_snap_never_pulls_a_pointed_shape_through_the_rim_of_a_ramp() {
    use crate::common::dim2::*;
    for (side, start) in (0..80).map(|run| ([1.0, -1.0][run % 2], run as f32 * 0.0025)) {
        let s = &mut Stage::new(1.0, side);
        s.slab([-9.0, 9.0], [-1.0, -0.35]);
        s.add(one_way(s.sheet_collider(&[[-4.0, 1.0], [0.0, 0.0]])));
        let outline = [[0.0, -0.5], [0.15, -0.35], [0.0, 0.5], [-0.15, -0.35]];
        let shape = SharedShape::convex_hull(&outline.map(Vector::from)).unwrap();
        let builder = s.builder(shape, start - 2.0, 0.6).one_way_mask(ONE_WAY).step_height(0.5);
        let mut body = builder.build(&mut s.world).unwrap();
        s.hold(&mut body, 0.0, 30);
        for _ in 0..15 {
            s.tick(&mut body, 12.0);
            let feet = s.feet(&body);
            // Any nearer to the rim, a foot that low has the ramp in its flank.
            assert!(feet.y > -0.1 || feet.x > 0.05, "from {start} it sank to {feet}");
        }
    }
}

#[test]
fn a_compound_that_is_in_a_one_way_by_its_leg_does_not_hang_there_by_its_arm() {
    use crate::common::{dim2::*, near_xy, xy};
    each(|s| {
        s.floor();
        s.ledge([-2.0, 2.0], 1.0);
        let arm = (Pose::from_translation(s.world_xy(0.0, 0.4)), s.block(1.2, 0.2));
        let shape = SharedShape::compound(vec![(Pose::IDENTITY, s.block(0.2, 1.0)), arm]);
        let mut body =
            s.builder(shape, 0.0, 0.4).one_way_mask(ONE_WAY).build(&mut s.world).unwrap();
        s.hold(&mut body, 0.0, 60);
        near_xy(s.feet(&body), xy(0.0, 0.0), 0.001);
    });
}
