//! A world that changes at random under running characters.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        /// Thin walls at 6 from the middle, so that any push through one shows.
        fn closed_room(s: &mut Stage) {
            s.sheet(&[[-6.0, 0.0], [6.0, 0.0], [6.0, 8.0], [-6.0, 8.0], [-6.0, 0.0]]);
            for side in [1.0, -1.0].into_iter().filter(|_| IS_3D) {
                let depth = Vector::ONE - Vector::X - Vector::Y;
                s.add(
                    ColliderBuilder::new(SharedShape::halfspace(depth * side))
                        .translation(depth * -2.0 * side * s.unit),
                );
            }
        }

        fn any_shape(s: &Stage, rng: &mut fastrand::Rng) -> SharedShape {
            let (width, height) = (between(rng, 0.1, 2.5), between(rng, 0.1, 2.5));
            match rng.u8(..4) {
                0 => s.capsule(width / 2.0, width + height),
                1 => prism(
                    &[xy(-width, 0.0), xy(width, 0.1), xy(0.0, height + 0.1)]
                        .map(|corner| corner * s.unit),
                    s.unit,
                ),
                _ => s.block(width, height),
            }
        }

        fn meddle(s: &mut Stage, rng: &mut fastrand::Rng, props: &mut Vec<RigidBodyHandle>) {
            let (place, shape) =
                (s.world_xy(between(rng, -6.0, 6.0), between(rng, -0.5, 3.0)), any_shape(s, rng));
            let Some(prop) = rng.choice(props.clone()).filter(|_| props.len() > 7) else {
                let kind = rng
                    .choice([
                        RigidBodyType::Fixed,
                        RigidBodyType::Dynamic,
                        KINEMATIC_TYPES[0],
                        KINEMATIC_TYPES[1],
                    ])
                    .unwrap();
                let groups = InteractionGroups::all().with_memberships(if rng.u8(..4) == 0 {
                    Group::GROUP_2
                } else {
                    Group::ALL
                });
                let body = RigidBodyBuilder::new(kind)
                    .translation(place)
                    .rotation(about_z(between(rng, -1.0, 1.0)));
                return props.push(
                    s.world.insert(body, ColliderBuilder::new(shape).collision_groups(groups)).0,
                );
            };
            let collider = s.world.bodies[prop].colliders()[0];
            match rng.u8(..5) {
                0 => s.world.bodies[prop].set_translation(place, true),
                1 => s.world.colliders[collider].set_shape(shape),
                2 => s.world.colliders[collider].set_enabled(rng.bool()),
                3 => s.world.bodies[prop].set_enabled(rng.bool()),
                _ => {
                    s.world.remove_body(prop);
                    props.retain(|&other| other != prop);
                }
            }
        }

        #[test]
        fn nothing_panics_goes_nan_or_escapes_a_closed_room() {
            each_of(0..5, |s, seed| {
                let (rng, mut props) = (
                    &mut fastrand::Rng::with_seed(seed * 7 + (s.unit + s.flip) as u64 * 1000),
                    Vec::new(),
                );
                closed_room(s);
                let step = 0.3 * s.unit;
                let set_up = |b: Builder| {
                    b.step_height(step).collide_mask(Group::ALL).one_way_mask(Group::GROUP_2)
                };
                let mut crowd: Vec<_> = (0..6)
                    .map(|i| s.spawn_with(FIGURES[i % 2], i as f32 - 3.0, 0.0, set_up))
                    .collect();
                for tick in 0..1500 {
                    (rng.u8(..4) == 0).then(|| meddle(s, rng, &mut props));
                    let input = &mut fastrand::Rng::with_seed(seed + tick / 25);
                    for prop in props
                        .iter()
                        .copied()
                        .filter(|&prop| s.world.bodies[prop].is_kinematic())
                        .collect::<Vec<_>>()
                    {
                        s.drive(prop, between(input, -6.0, 6.0), between(input, -4.0, 4.0));
                        s.spin(prop, about_z(between(input, -1.0, 1.0)));
                    }
                    for body in &mut crowd {
                        match rng.u8(..60) {
                            0 if body.is_on_floor() => s.jump(body, 7.0),
                            1 => body.drop_through(),
                            2 => {
                                let shape = s.capsule(0.3, between(rng, 0.6, 1.8));
                                _ = body.set_shape(&mut s.world, shape);
                            }
                            _ => {}
                        }
                        s.stride(body, between(input, -9.0, 9.0));
                        let (at, is_finite) =
                            (s.at(body), body.velocity.is_finite() && body.pose().is_finite());
                        assert!(
                            is_finite && at.x.abs() < 5.76 && (0.29..7.71).contains(&at.y),
                            "at {at} on tick {tick}"
                        );
                    }
                    s.world.step();
                }
            });
        }
    }
);
