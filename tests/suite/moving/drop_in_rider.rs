//! The drop-in, on a body of its own, as a game that comes from Rapier's controller calls it.

crate::common::in_spaces!(
    [dim2, dim3],
    mod tests {
        fn spawn(s: &mut Stage) -> RigidBodyHandle {
            let body = RigidBodyBuilder::kinematic_position_based();
            let own = ColliderBuilder::new(s.shape(Figure::Capsule));
            s.world.insert(body.translation(s.world_xy(0.0, 0.9 + SKIN)), own).0
        }

        /// One call, which sends the body on from its target.
        fn call(s: &mut Stage, body: RigidBodyHandle, is_left_out: bool, stride: f32) {
            let from = s.metres(s.world.bodies[body].next_position().translation);
            let shape = s.shape(Figure::Capsule);
            let to = from
                + s.drop_in_past(is_left_out.then_some(body), &*shape, from, xy(stride, -0.01));
            let to = s.world_xy(to.x, to.y);
            s.world.bodies[body].set_next_kinematic_translation(to);
        }

        /// Checks that it keeps its spot on a deck that has `speed` on each tick.
        fn ride(s: &mut Stage, kind: RigidBodyType, calls: u32, speed: fn(u32) -> f32) {
            let (deck, body) = (s.platform(kind, [-9.0, 9.0], [-1.0, 0.0]), spawn(s));
            s.world.step();
            for tick in 0..300 {
                s.drive(deck, speed(tick), 0.0);
                (0..calls).for_each(|_| call(s, body, true, 0.0));
                s.world.step();
                near(s.place_of(body).x, s.place_of(deck).x, 0.001);
            }
        }

        #[test]
        fn it_keeps_its_spot_on_a_platform_that_stops_and_starts() {
            each_of(KINEMATIC_TYPES, |s, kind| {
                ride(s, kind, 1, |tick| if tick % 30 < 15 { 5.0 } else { 0.0 })
            });
        }

        #[test]
        fn it_is_carried_once_however_often_it_is_called_in_a_step() {
            each_of([2, 3], |s, calls| ride(s, KINEMATIC_TYPES[0], calls, |_| 5.0));
        }

        #[test]
        fn with_no_filter_it_takes_its_own_collider_for_itself() {
            each(|s| {
                s.floor();
                let body = spawn(s);
                for _ in 0..60 {
                    s.world.step();
                    call(s, body, false, 1.0 / 30.0);
                }
                s.world.step();
                near_xy(s.place_of(body), xy(2.0, 0.9 + SKIN), 0.001);
            });
        }

        #[test]
        fn it_is_grounded_on_a_slope_that_it_can_neither_climb_nor_slide_down() {
            each(|s| {
                s.slope(60.0);
                s.world.step();
                let controller = control::KinematicCharacterController {
                    min_slope_slide_angle: 70_f32.to_radians(),
                    ..Default::default()
                };
                // A ball of radius 0.5 keeps 0.01 from the slope.
                let pose = Pose::from_translation(s.world_xy(0.0, 2.0 * 0.51));
                let (ball, fall) = (Ball::new(0.5 * s.unit), s.world_xy(0.0, -0.05));
                let queries = s.world.query_pipeline();
                let moved = controller.move_shape(s.dt(), &queries, &ball, &pose, fall, |_| {});
                assert!(moved.grounded);
                near_xy(s.metres(moved.translation), Vec2::ZERO, 0.001);
            });
        }
    }
);
