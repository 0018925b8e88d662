//! Floors against their slope, one-sided meshes, and a gravity of one's own.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn told(
            s: &mut Stage,
            figure: Figure,
            at: Vec2,
            collider: ColliderHandle,
            is_walkable: bool,
        ) -> Body {
            let (mut surfaces, step) = (Surfaces::new(), 0.3 * s.unit);
            surfaces.set_walkable(collider, is_walkable);
            let mut body = s.spawn_with(figure, at.x, at.y, |b| b.step_height(step));
            body.set_surfaces(surfaces);
            body
        }

        #[test]
        fn what_is_always_a_floor_is_walked_up_stood_on_and_walked_down() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                let cliff = s.solid(&[[1.0, 0.0], [5.0, 10.99], [5.0, 0.0]]);
                let mut body = told(s, figure, Vec2::ZERO, cliff, true);
                body.set_floor_constant_speed(true).unwrap();
                s.hold(&mut body, 3.0, 60);
                near_xy(s.hold(&mut body, 3.0, 60), xy(1.026, 2.819), 1.0e-3);
                near_xy(s.hold(&mut body, 0.0, 60), Vec2::ZERO, 1.0e-5);
                near(body.get_floor_angle().unwrap().to_degrees(), 70.0, 0.01);
                near_xy(s.hold(&mut body, -3.0, 60), xy(-1.026, -2.819), 1.0e-3);
                assert!(body.is_on_floor_only());
            });
        }

        #[test]
        fn what_is_never_a_floor_is_not_walked_up_or_stepped_onto() {
            each_of(pairs(FIGURES, [false, true]), |s, (figure, is_kerb)| {
                s.floor();
                let thing = if is_kerb {
                    s.slab([1.0, 9.0], [0.0, 0.1])
                } else {
                    s.solid(&[[1.0, 0.0], [9.0, 2.0], [9.0, 0.0]])
                };
                let mut body = told(s, figure, Vec2::ZERO, thing, false);
                s.hold(&mut body, 3.0, 90);
                near(s.feet(&body).y, 0.0, 1.0e-4);
                assert!(s.at(&body).x < 1.0 && body.is_on_floor() && body.is_on_wall());
            });
        }

        #[test]
        fn it_slides_off_what_is_never_a_floor_and_gathers_no_fall_on_its_flat_top() {
            each_of(pairs(FIGURES, [0.0, 20.0]), |s, (figure, degrees): (_, f32)| {
                let ice = s.slope(degrees);
                let mut body = told(s, figure, xy(0.0, 0.1), ice, false);
                s.hold(&mut body, 0.0, 20);
                let start = s.at(&body);
                for _ in 0..60 {
                    s.tick(&mut body, if degrees > 0.0 { 2.0 } else { 0.0 });
                    assert!(body.is_on_wall_only());
                }
                // By g sin 20°, from a third of a second in.
                let slid = 10.0 * degrees.to_radians().sin() * (0.5 + 1.0 / 3.0 + 0.5 / 60.0);
                near(s.at(&body).distance(start), slid, 0.02);
                assert!(degrees > 0.0 || body.velocity == Coordinates::ZERO);
            });
        }

        #[test]
        fn a_path_leads_down_onto_what_is_never_a_floor() {
            each_of(FIGURES, |s, figure| {
                s.sheet(&[[-2.0, 1.0], [1.0, 0.0]]);
                let ice = s.slab([1.0, 9.0], [-1.0, 0.0]);
                let mut body = told(s, figure, xy(0.0, 0.5), ice, false);
                near(s.hold(&mut body, 3.0, 60).x, 3.0, 0.05);
                assert!(body.is_on_wall_only() && s.feet(&body).y.abs() < 1.0e-4);
            });
        }

        #[test]
        fn a_floor_holds_a_box_that_is_partly_on_a_tile_that_is_none() {
            each(|s| {
                let lava = s.slab([0.0, 9.0], [-1.0, 0.0]);
                let ground = s.slab([-9.0, 0.0], [-1.0, 0.0]);
                let mut body = told(s, Figure::Box, xy(0.2, 0.0), lava, false);
                s.hold(&mut body, 0.0, 5);
                assert_eq!(body.get_floor_collider(), Some(ground));
                near(s.hold(&mut body, -3.0, 20).x, -1.0, 1.0e-4);
            });
        }

        #[test]
        fn an_oriented_outline_is_left_from_within_and_blocks_from_without() {
            each_of(pairs(FIGURES, [false, true]), |s, (figure, is_one_sided)| {
                let corners = [xy(-2.0, -2.0), xy(2.0, -2.0), xy(2.0, 3.0), xy(-2.0, 3.0)];
                s.add(ColliderBuilder::new(outline(&corners.map(|corner| corner * s.unit))));
                s.sheet(&[[6.0, -9.0], [6.0, 9.0]]);
                s.sheet(&[[-6.0, -9.0], [-6.0, 9.0]]);
                let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.one_sided_meshes(is_one_sided));
                let clear = figure.half_width() + SKIN;
                s.fly(&mut body, 6.0, 0.0, 90);
                near(s.at(&body).x, if is_one_sided { 6.0 } else { 2.0 } - clear, 1.0e-3);
                s.fly(&mut body, -6.0, 0.0, 90);
                near(s.at(&body).x, if is_one_sided { 2.0 } else { -2.0 } + clear, 1.0e-3);

                let inside = s.body_xy(0.0, 0.0);
                body.teleport(&mut s.world, inside).unwrap();
                body.velocity = s.body_xy(0.0, 11.0);
                s.hold(&mut body, 0.0, 180);
                near(s.feet(&body).y, if is_one_sided { 3.0 } else { -2.0 }, 1.0e-3);
            });
        }

        #[test]
        fn a_character_falls_and_weighs_by_its_own_gravity() {
            each_of([None, Some(4.0), Some(25.0)], |s, own| {
                let (gravity, strength) =
                    (own.map(|own: f32| s.body_xy(0.0, -own)), own.unwrap_or(GRAVITY));
                let mut body = s.spawn(Figure::Box, 50.0, 0.0);
                body.set_gravity(gravity).unwrap();
                assert_eq!(s.metres(body.get_gravity()), xy(0.0, -strength));
                near(s.hold(&mut body, 0.0, 60).y, -strength * 0.5 * 61.0 / 60.0, 1.0e-3);

                // A raft that a spring of 2,000 N/m holds up sinks by the rider's weight over that.
                let raft = RigidBodyBuilder::dynamic()
                    .gravity_scale(0.0)
                    .lock_rotations()
                    .linear_damping(9.0)
                    .can_sleep(false);
                let (raft, _) =
                    s.world.insert(raft, s.slab_collider([-2.0, 2.0], [-0.2, 0.0]).mass(100.0));
                let mut body = s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.gravity(gravity));
                for _ in 0..400 {
                    let (dt, raft) = (s.dt(), &mut s.world.bodies[raft]);
                    raft.apply_impulse(raft.translation() * -2000.0 * dt, true);
                    s.tick(&mut body, 0.0);
                }
                near(s.place_of(raft).y, -80.0 * strength / 2000.0, 0.01);
            });
        }
    }
);

#[test]
fn a_cliff_that_is_always_a_floor_slows_the_climb_and_not_the_way_along_it() {
    use crate::common::{dim3::*, near, near_xy, pairs, xy};
    each_of(pairs(FIGURES, [70.0, 89.0]), |s, (figure, degrees): (_, f32)| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        s.floor();
        let cliff = s.solid(&[[1.0, 0.0], [1.0 + 9.0 * cos, 9.0 * sin], [9.0, 0.0]]);
        let mut surfaces = Surfaces::new();
        surfaces.set_walkable(cliff, true);
        let mut body = s.spawn(figure, 0.0, 0.0);
        body.set_surfaces(surfaces);
        body.velocity.z = 2.0 * s.unit;
        s.hold(&mut body, 3.0, 30);
        let start = body.translation().z;
        near_xy(s.hold(&mut body, 3.0, 60), xy(cos, sin) * 3.0 * cos, 1.0e-3);
        near((body.translation().z - start) / s.unit, 2.0, 1.0e-3);
    });
}

#[test]
fn a_wall_beside_what_is_never_a_floor_is_no_way_up_it() {
    use crate::common::{dim3::*, near, pairs};
    each_of(pairs(FIGURES, [15.0, 30.0]), |s, (figure, degrees): (_, f32)| {
        s.floor();
        // The slope's foot and the wall make a corner of 70°, and the line between them is gentle.
        let turn = Rotation::from_rotation_y(0.35 * s.flip);
        let slope =
            s.solid_collider(&[[1.0, 0.0], [9.0, 8.0 * degrees.to_radians().tan()], [9.0, 0.0]]);
        let ice = s.add(slope.rotation(turn.to_scaled_axis()));
        s.add(
            ColliderBuilder::new(SharedShape::halfspace(Vector::Z))
                .translation(Vector::Z * -0.5 * s.unit),
        );
        let mut surfaces = Surfaces::new();
        surfaces.set_walkable(ice, false);
        let mut body = s.spawn(figure, 0.0, 0.0);
        body.set_surfaces(surfaces);
        for _ in 0..90 {
            body.velocity.z = -2.0 * s.unit;
            s.tick(&mut body, 3.0);
            near(s.feet(&body).y, 0.0, 1.0e-4);
            assert!(body.is_on_floor());
        }
        assert!(body.is_on_wall());
    });
}

#[test]
fn a_mesh_is_one_sided_for_a_character_as_it_is_for_a_rigid_body() {
    use crate::common::dim3::*;
    for flags in [
        TriMeshFlags::empty(),
        TriMeshFlags::FIX_INTERNAL_EDGES,
        TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED,
    ] {
        let s = &mut Stage::new(1.0, 1.0);
        let corners =
            vec![Vector::new(-9.0, 0.0, -9.0), Vector::new(9.0, 0.0, -9.0), Vector::Z * 9.0];
        s.add(ColliderBuilder::trimesh_with_flags(corners, vec![[0, 1, 2]], flags).unwrap());
        let (ball, _) = s.world.insert(
            RigidBodyBuilder::dynamic().translation(Vector::new(2.0, 1.0, 0.0)),
            ColliderBuilder::ball(0.3),
        );
        let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.5, |b| b.one_sided_meshes(true));
        s.hold(&mut body, 0.0, 90);
        assert_eq!(body.is_on_floor(), flags != TriMeshFlags::FIX_INTERNAL_EDGES);
        assert_eq!(body.is_on_floor(), s.place_of(ball).y > 0.0);
    }
}

#[test]
fn slide_passes_one_ways_from_below_and_the_side_and_walks_on_them() {
    use crate::common::{dim2::*, near_xy, xy};
    each(|s| {
        s.floor();
        s.ledge([1.0, 9.0], 0.5);
        s.ledge([1.0, 9.0], 2.0);
        let start = RigidBodyBuilder::kinematic_position_based().translation(s.world_xy(0.0, 0.52));
        let (body, _) = s.world.insert(start, ColliderBuilder::new(s.block(0.5, 1.0)));
        let mut movement = SlideMovement::scaled(s.unit);
        movement.one_way_mask = ONE_WAY;
        movement.gravity = Vector::ZERO;
        for (by, end) in [
            (xy(3.0, 0.0), xy(3.0, 0.52)),
            (xy(0.0, 2.5), xy(3.0, 2.52)),
            (xy(2.0, -9.0), xy(5.0, 2.52)),
        ] {
            let by = s.world_xy(by.x, by.y);
            let results = slide(&mut s.world, body, by, 1.0, &movement).unwrap();
            near_xy(s.metres(results.position), end, 1.0e-4);
        }
    });
}
