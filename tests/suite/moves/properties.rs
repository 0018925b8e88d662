//! Random play with every move, in random rooms, with sane and with wild numbers.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use fastrand::Rng;

        fn furnish(g: &mut Game, dice: &mut Rng) {
            for (x, y) in [
                ([-9.0, 9.0], [-1.0, 0.0]),
                ([-9.0, 9.0], [9.0, 10.0]),
                ([-9.0, -8.0], [0.0, 9.0]),
                ([8.0, 9.0], [0.0, 9.0]),
            ] {
                g.slab(x, y);
            }
            for kind in 0..12 {
                let [x, y, width, height] = [(-8.0, 6.0), (-1.0, 6.0), (0.05, 3.0), (0.05, 3.0)]
                    .map(|(low, high)| between(dice, low, high));
                let block = g.s.slab_collider([x, x + width], [y, y + height]);
                match kind % 6 {
                    0 => {
                        let water = g.add(block.sensor(true));
                        g.surfaces.set_water(water);
                    }
                    1 | 2 => {
                        let ladder = g.add(block.sensor(dice.bool()));
                        g.surfaces
                            .set_ladder(ladder, Vector::X * f32::from(dice.i8(-1..=1)))
                            .unwrap();
                    }
                    3 => _ = g.add(one_way(block)),
                    _ => _ = g.add(block.rotation(about_z(between(dice, 0.0, 1.5)))),
                }
            }
        }

        fn wild_gait(dice: &mut Rng) -> Locomotion {
            let (mut g, mut wild) =
                (Locomotion::default(), || [0.0, 1.0e-30, 0.1, 7.0, 1.0e30][dice.usize(0..5)]);
            [
                g.top_speed,
                g.floor_acceleration,
                g.jump_height,
                g.fall_gravity_scale,
                g.dash_speed,
                g.dash_time,
            ] = [(); 6].map(|()| wild());
            [g.climb_speed, g.swim_speed, g.swim_acceleration, g.swim_jump_height] =
                [(); 4].map(|()| wild());
            [g.floor_braking, g.turn_speed, g.wall_slide_speed, g.wall_jump_speed] =
                [(); 4].map(|()| Some(wild()));
            g
        }

        #[test]
        fn no_move_ends_in_a_wall_and_a_refused_one_changes_nothing() {
            for seed in 0..48 {
                let (dice, figure, is_wild) =
                    (&mut Rng::with_seed(seed), FIGURES[seed as usize % 2], seed % 3 == 0);
                let twist =
                    Twist { hertz: [30, 60, 144][dice.usize(0..3)], train: Vec2::ZERO, tilt: 0.0 };
                let g = &mut Game::new(Stage::new(1.0, 1.0), twist);
                furnish(g, dice);
                let (mut body, dt) = (g.spawn(figure, 0.0, 7.1), g.dt());
                let is_solid =
                    |_, other: &Collider| other.collision_groups().memberships != ONE_WAY;
                (g.gait.air_jumps, g.gait.wall_slide_speed, g.gait.wall_jump_speed) =
                    (1, Some(1.0), Some(4.0));
                let (gait, mut wish) =
                    (if is_wild { wild_gait(dice) } else { g.gait }, Coordinates::ZERO);
                for tick in 0..500 {
                    let random = g.vector(between(dice, -1.0, 1.0), between(dice, -1.0, 1.0));
                    match dice.u8(0..60) {
                        0..4 => wish = random * 1.5,
                        4 => body.launch(random * 20.0).unwrap(),
                        5 => _ = gait.dash(&mut body, random).unwrap(),
                        6..12 => body.move_by(random * 0.3).unwrap(),
                        _ => {}
                    }
                    let before = body.state();
                    let driven = gait.drive_in(&mut body, &mut g.s.world, wish, tick % 50 < 9, dt);
                    assert!(
                        driven.is_ok() || is_wild && body.state() == before,
                        "seed {seed}: {driven:?}"
                    );
                    if body.move_and_slide(&mut g.s.world, dt).is_err() {
                        assert!(is_wild, "seed {seed}");
                        break;
                    }
                    g.s.world.step();
                    let core = if figure == Figure::Box {
                        g.s.block(0.496, 0.996)
                    } else {
                        g.s.capsule(0.298, 1.796)
                    };
                    let filter = QueryFilter::only_fixed().exclude_sensors().predicate(&is_solid);
                    let is_inside =
                        g.s.world.intersect_shape(body.pose(), &*core, filter).next().is_some();
                    assert!(
                        body.velocity.is_finite() && (!is_inside || body.is_crushed()),
                        "seed {seed}, tick {tick}"
                    );
                    assert!(gait.get_facing(&body).is_none_or(|facing| facing.is_normalized()));
                }
            }
        }
    }
);
