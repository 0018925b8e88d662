//! Bodies that run into a character of 80 kg.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        /// A frictionless box of `mass` that comes from the left at `speed`.
        fn car(
            g: &mut Game,
            kind: RigidBodyType,
            mass: f32,
            speed: f32,
        ) -> (RigidBodyHandle, ColliderHandle) {
            let level = &g.s.world.bodies[g.level];
            let body = RigidBodyBuilder::new(kind)
                .pose(*level.position())
                .lock_rotations()
                .gravity_scale(0.0);
            let body = body.linvel(level.linvel() + *level.rotation() * g.s.world_xy(speed, 0.0));
            g.s.world
                .insert(body, g.s.slab_collider([-6.0, -2.03], [0.1, 2.0]).mass(mass).friction(0.0))
        }

        fn speed_of(g: &Game, body: RigidBodyHandle) -> f32 {
            let velocity = g.s.world.bodies[body].linvel() - g.s.world.bodies[g.level].linvel();
            g.metres(coordinates(xy(velocity.x, velocity.y))).x
        }

        #[test]
        fn each_impact_is_told_once_with_its_speed_and_impulse() {
            each_twist(|g| {
                use RigidBodyType::*;
                // The reduced mass of 1,920 and 80 kg is 76.8 kg.
                for (kind, mass, speed, impulse) in [
                    (Dynamic, 1920.0, 15.0, 1152.0),
                    (Dynamic, 20.0, 2.0, 32.0),
                    (KinematicVelocityBased, 1.0, 5.0, 400.0),
                ] {
                    let g = &mut g.twin();
                    g.floor();
                    let mut body = g.spawn(Figure::Capsule, 0.0, 0.0);
                    let ((_, hull), mut impacts) = (car(g, kind, mass, speed), Vec::new());
                    for _ in 0..g.twist.hertz {
                        g.tick(&mut body, Vec2::ZERO, false);
                        impacts.extend(body.get_impacts());
                        assert!(
                            body.get_impacts().count() == 0
                                || body.get_slide_collisions().any(|hit| hit.collider == hull)
                        );
                    }
                    assert_eq!(
                        impacts.iter().map(|impact| impact.collider).collect::<Vec<_>>(),
                        [hull],
                        "{kind:?} {mass}"
                    );
                    near(impacts[0].speed / g.s.unit, speed, 0.01);
                    near_xy(g.metres(impacts[0].impulse), xy(impulse, 0.0), 0.002 * impulse);
                    assert_eq!(g.feet(&body).x.abs() < 0.01, kind == Dynamic);
                }
            });
        }

        #[test]
        fn a_near_miss_and_a_crate_that_is_walked_into_are_no_impacts() {
            each(|s| {
                s.floor();
                let (cargo, ball) =
                    (s.crate_at(1.0, 0.0, 1.0, 10.0), s.crate_at(-3.0, 1.9, 0.2, 1.0));
                s.world.bodies[ball].set_gravity_scale(0.0, true);
                s.drive(ball, 9.0, 0.0);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                for _ in 0..90 {
                    s.tick(&mut body, 2.0);
                    assert_eq!(body.get_impacts().count(), 0);
                }
                assert!(s.place_of(cargo).x > 3.0 && s.place_of(ball).x > 9.0);
            });
        }

        #[test]
        fn a_heavy_body_shoves_by_momentum_and_a_light_one_does_not() {
            each_twist(|g| {
                for (figure, mass) in pairs(FIGURES, [1920.0, 40.0]) {
                    let g = &mut g.twin();
                    g.floor();
                    let mut body =
                        g.spawn_with(figure, 0.0, 0.0, |b| b.shoved_by_heavy_bodies(true));
                    let (car, _) = car(g, RigidBodyType::Dynamic, mass, 15.0);
                    g.until(&mut body, Vec2::ZERO, false, &|_, body| {
                        body.get_impacts().count() == 1
                    });
                    if mass < 80.0 {
                        g.play(&mut body, Vec2::ZERO, false, 0.5);
                        near(g.feet(&body).x, 0.0, 0.01);
                        continue;
                    }
                    near_xy(xy(speed_of(g, car), g.velocity(&body).x), Vec2::splat(14.4), 0.01);
                    // The character pushes back with 800 N.
                    g.play(&mut body, Vec2::ZERO, false, 1.0);
                    near(speed_of(g, car), 14.4 - 800.0 / 1920.0, 0.02);
                    near(g.feet(&body).x, 14.2, 15.0 * g.dt());
                }
            });
        }

        #[test]
        fn a_shove_does_not_go_through_a_wall() {
            each_twist(|g| {
                g.floor();
                g.slab([2.0, 2.05], [0.0, 3.0]);
                let mut body =
                    g.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.shoved_by_heavy_bodies(true));
                let (car, _) = car(g, RigidBodyType::Dynamic, 1920.0, 8.0);
                g.play(&mut body, Vec2::ZERO, false, 1.0);
                near(g.feet(&body).x, 1.69, 0.01);
                assert!(speed_of(g, car) < 0.1 && g.velocity(&body).length() < 0.01);
            });
        }
    }
);
