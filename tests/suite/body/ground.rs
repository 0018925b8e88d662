//! The ground ray.

crate::common::in_spaces!(
    [dim2, dim3],
    mod tests {
        use ground::GroundOptions;

        /// The collider and the distance under feet at (0, y), looking from 0.5 above to 1 below.
        fn under(
            s: &Stage,
            y: f32,
            own: Option<RigidBodyHandle>,
            options: &GroundOptions,
        ) -> Option<(ColliderHandle, f32)> {
            let hit = ground::cast(
                &s.world.query_pipeline(),
                s.world_xy(0.0, y),
                0.02 * s.unit,
                s.unit,
                own,
                0.5 * s.unit,
                options,
            );
            hit.unwrap()
                .map(|hit| (hit.collider, (hit.distance / s.unit * 1000.0).round() / 1000.0))
        }

        #[test]
        fn the_distance_is_from_the_feet_and_negative_for_ground_above_them() {
            each(|s| {
                let floor = s.sheet(&[[-1.0, 0.0], [2.0, 0.0]]);
                s.world.step();
                let found =
                    [1.01, 0.99, 0.0, -0.51, -0.53].map(|y| under(s, y, None, &Default::default()));
                assert_eq!(
                    found,
                    [None, Some((floor, 0.99)), Some((floor, 0.0)), Some((floor, -0.51)), None]
                );
            });
        }

        #[test]
        fn what_the_character_is_holds_or_filters_out_is_not_ground() {
            each(|s| {
                let floor = s.floor();
                let own = s.spawn(Figure::Box, 0.0, 0.5).handle();
                let held =
                    [s.platform(RigidBodyType::KinematicPositionBased, [-1.0, 1.0], [0.3, 0.4])];
                let filtered = s.slab([-1.0, 1.0], [0.1, 0.2]);
                s.add(s.slab_collider([-1.0, 1.0], [0.0, 0.45]).sensor(true));
                let disabled = s.slab([-1.0, 1.0], [0.0, 0.45]);
                s.world.step();
                s.world.colliders[disabled].set_enabled(false);
                let mut options = GroundOptions::default();
                assert_eq!(under(s, 0.5, Some(own), &options).unwrap().1, 0.1);
                options.carried = &held;
                assert_eq!(under(s, 0.5, Some(own), &options), Some((filtered, 0.3)));
                options.filter = QueryFilter::new().exclude_collider(filtered);
                assert_eq!(under(s, 0.5, Some(own), &options), Some((floor, 0.5)));
            });
        }

        #[test]
        fn up_may_point_anywhere_but_nowhere() {
            each(|s| {
                let wall = s.slab([0.75, 2.0], [-1.0, 1.0]);
                s.world.step();
                let mut options = GroundOptions::default();
                options.up = s.world_xy(-3.0, 0.0);
                assert_eq!(under(s, 0.0, None, &options), Some((wall, 0.75)));
                let queries = s.world.query_pipeline();
                assert!(
                    ground::cast(&queries, Vector::NAN, 0.0, 1.0, None, 0.0, &options).is_err()
                );
                assert!(
                    ground::cast(&queries, Vector::ZERO, 0.0, -1.0, None, 0.0, &options).is_err()
                );
                options.up = Vector::ZERO;
                assert!(
                    ground::cast(&queries, Vector::ZERO, 0.0, 1.0, None, 0.0, &options).is_err()
                );
            });
        }

        #[test]
        fn a_one_way_is_ground_only_from_above() {
            each(|s| {
                let floor = s.floor();
                let groups = InteractionGroups::all().with_memberships(Group::GROUP_2);
                let one_way =
                    s.add(s.slab_collider([-1.0, 1.0], [0.5, 0.7]).collision_groups(groups));
                s.world.step();
                let mut options = GroundOptions::default();
                options.one_way_mask = Group::GROUP_2;
                let found = [0.8, 0.7, 0.6, 0.3].map(|y| under(s, y, None, &options).unwrap());
                assert_eq!(found, [(one_way, 0.1), (one_way, 0.0), (floor, 0.6), (floor, 0.3)]);
            });
        }
    }
);
