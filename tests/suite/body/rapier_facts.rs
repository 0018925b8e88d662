//! What the code leans on in Rapier, so that an upgrade that changes it shows.

crate::common::in_spaces!(
    [dim2, dim3],
    mod tests {
        fn sees_floor(s: &Stage) -> bool {
            s.world
                .cast_ray(&Ray::new(Vector::Y, -Vector::Y), 9.0, true, QueryFilter::new())
                .is_some()
        }

        #[test]
        fn queries_miss_a_new_collider_and_find_a_disabled_one_until_the_step() {
            let s = &mut Stage::new(1.0, 1.0);
            let floor = s.floor();
            assert!(!sees_floor(s));
            s.world.step();
            s.world.colliders[floor].set_enabled(false);
            assert!(sees_floor(s));
            assert_eq!(s.world.colliders[floor].collision_groups().memberships, Group::ALL);
        }

        #[test]
        fn only_a_position_based_body_shows_its_target_and_its_velocity_is_the_last_steps() {
            for (kind, target, velocity) in
                [(KINEMATIC_TYPES[0], 0.1, 0.0), (KINEMATIC_TYPES[1], 0.0, 6.0)]
            {
                let s = &mut Stage::new(1.0, 1.0);
                let body = s.platform(kind, [0.0, 1.0], [0.0, 1.0]);
                s.drive(body, 6.0, 0.0);
                near(s.world.bodies[body].next_position().translation.x, target, 1.0e-6);
                near(s.velocity_of(body).x, velocity, 1.0e-6);
                s.world.step();
                near(s.velocity_of(body).x, 6.0, 1.0e-4);
                assert_eq!(s.world.bodies[body].next_position(), s.world.bodies[body].position());
            }
        }
    }
);
