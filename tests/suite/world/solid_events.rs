//! Collision events for solids: one start and one stop for a touch, and only where they are asked for.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use std::sync::mpsc::channel;

        const SKINS: [f32; 4] = [0.002, 0.01, 0.02, 0.05];

        /// Walks at each speed for its ticks. Returns the other collider of each event, and whether that was a start.
        fn heard(
            s: &mut Stage,
            body: &mut Body,
            legs: &[(f32, u32)],
        ) -> Vec<(ColliderHandle, bool)> {
            let (sender, events) = channel();
            let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
            for &(speed, ticks) in legs {
                for _ in 0..ticks {
                    s.stride(body, speed);
                    s.world.step_with_events(&(), &collector);
                }
            }
            let own = s.world.bodies[body.handle()].colliders()[0];
            let other = |event: CollisionEvent| {
                let [first, second] = [event.collider1(), event.collider2()];
                (if first == own { second } else { first }, event.started())
            };
            events.try_iter().map(other).collect()
        }

        #[test]
        fn a_landing_and_a_long_walk_up_a_ramp_are_one_start() {
            each_of(pairs(pairs(FIGURES, SKINS), [0.0, 11.0]), |s, ((figure, skin), degrees)| {
                let ramp = s.slab_collider([-30.0, 30.0], [-1.0, 0.0]);
                let ramp = s.add(ramp.rotation(about_z(s.flip * f32::to_radians(degrees))));
                let skin = skin * s.unit;
                let mut body = s.spawn_with(figure, 0.0, 0.7, |b| b.skin(skin).solid_events(true));
                assert_eq!(heard(s, &mut body, &[(4.0, 200)]), [(ramp, true)]);
            });
        }

        #[test]
        fn with_no_option_only_the_solid_that_asks_is_heard() {
            each_of(pairs(FIGURES, SKINS), |s, (figure, skin)| {
                s.floor();
                let spikes = s.slab_collider([2.5, 3.5], [0.0, 4.0]);
                let spikes = s.add(spikes.active_events(ActiveEvents::COLLISION_EVENTS));
                let skin = skin * s.unit;
                let mut body = s.spawn_with(figure, 0.0, 0.4, |b| b.skin(skin));
                let events = heard(s, &mut body, &[(3.0, 90), (-3.0, 60)]);
                assert_eq!(events, [(spikes, true), (spikes, false)]);
            });
        }

        #[test]
        fn a_character_whose_collider_asks_hears_every_solid() {
            each_of(FIGURES, |s, figure| {
                let (floor, wall) = (s.floor(), s.slab([2.5, 3.5], [0.0, 4.0]));
                let mut body = s.spawn(figure, 0.0, 0.4);
                let own = s.world.bodies[body.handle()].colliders()[0];
                s.world.colliders[own].set_active_events(ActiveEvents::COLLISION_EVENTS);
                let events = heard(s, &mut body, &[(3.0, 90), (-3.0, 60)]);
                assert_eq!(events, [(floor, true), (wall, true), (wall, false)]);
            });
        }

        #[test]
        fn a_sensor_fires_once_with_or_without_flags_and_keeps_its_own() {
            each_of(pairs([Group::ALL, Group::GROUP_1], [false, true]), |s, (mask, has_flags)| {
                s.floor();
                let mut coin = s.slab_collider([1.5, 2.5], [0.5, 1.0]).sensor(true);
                if has_flags {
                    coin = coin
                        .active_events(ActiveEvents::COLLISION_EVENTS)
                        .active_collision_types(ActiveCollisionTypes::all());
                }
                let flags = |coin: &Collider| (coin.active_events(), coin.active_collision_types());
                let (given, coin) = (flags(&coin.build()), s.add(coin));
                let mut body = s.spawn_with(Figure::Capsule, 0.0, 0.0, |b| b.collide_mask(mask));
                assert_eq!(heard(s, &mut body, &[(3.0, 150)]), [(coin, true), (coin, false)]);
                assert_eq!(flags(&s.world.colliders[coin]), given);
            });
        }
    }
);
