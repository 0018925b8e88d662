//! A client that predicts its own character, in a world whose handles differ from the server's.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        const LAG: u32 = 7;

        /// One machine's world. The ferry's place is a function of the tick.
        struct Machine {
            s: Stage,
            ferry: RigidBodyHandle,
            colliders: Vec<ColliderHandle>,
            body: Body,
            is_crouching: bool,
        }

        impl Machine {
            /// `others` are bodies that only this machine has.
            fn new(mut s: Stage, others: u32) -> Self {
                (0..others).for_each(|i| _ = s.crate_at(90.0 + 2.0 * i as f32, 0.0, 1.0, 1.0));
                let ferry = s.platform(KINEMATIC_TYPES[0], [-9.0, 9.0], [-0.2, 0.0]);
                let roof =
                    s.world.insert_collider(s.slab_collider([1.0, 2.5], [1.3, 1.5]), Some(ferry));
                let colliders = vec![
                    s.world.bodies[ferry].colliders()[0],
                    roof,
                    s.slab([-99.0, 99.0], [-4.0, -3.0]),
                ];
                let body = s.spawn(Figure::Capsule, 0.0, 0.0);
                Self { s, ferry, colliders, body, is_crouching: false }
            }

            fn ferry_at(&self, tick: u32) -> Vector {
                let time = tick as f32 * self.s.dt();
                self.s.world_xy(4.0 * (1.0 - time.cos()), 1.0 - (2.0 * time).cos())
            }

            fn figure(&self, is_crouching: bool) -> SharedShape {
                self.s.capsule(0.3, if is_crouching { 1.0 } else { 1.8 })
            }

            fn tick(&mut self, tick: u32) {
                let (target, dt) = (self.ferry_at(tick + 1), self.s.dt());
                self.s.world.bodies[self.ferry].set_next_kinematic_translation(target);
                // It asks to stand up while it is still under the roof.
                let crouch = (50..80).contains(&tick);
                let figure = self.figure(crouch);
                if crouch != self.is_crouching
                    && self.body.set_shape(&mut self.s.world, figure).is_ok()
                {
                    self.is_crouching = crouch;
                }
                let wish = self.s.body_xy(if tick < 170 { 0.4 } else { -0.2 }, 0.0) / self.s.unit;
                Locomotion::scaled(self.s.unit)
                    .drive(&mut self.body, wish, tick % 140 == 5, dt)
                    .unwrap();
                self.body.move_and_slide(&mut self.s.world, dt).unwrap();
                self.s.world.step();
            }

            /// Goes back to what the `server` had before `tick`.
            fn rewind(
                &mut self,
                tick: u32,
                server: &Machine,
                (state, is_crouching): (State, bool),
            ) {
                let (place, figure) = (self.ferry_at(tick), self.figure(is_crouching));
                let world = &mut self.s.world;
                world.bodies[self.ferry].set_translation(place, true);
                let own = world.bodies[self.body.handle()].colliders()[0];
                world.colliders[own].set_shape(figure);
                self.is_crouching = is_crouching;
                WorldMut::from(&mut *world).refresh();
                let state = state.map_handles(
                    |body| (body == server.body.handle()).then_some(self.body.handle()),
                    |collider| {
                        server
                            .colliders
                            .iter()
                            .position(|&theirs| theirs == collider)
                            .map(|index| self.colliders[index])
                    },
                );
                self.body.restore(world, state).unwrap();
            }
        }

        #[test]
        fn replaying_from_every_state_of_the_server_finds_no_misprediction() {
            each(|s| {
                let (mut server, mut client) =
                    (Machine::new(s.twin(), 3), Machine::new(s.twin(), 0));
                let mut sent = vec![(server.body.state(), false)];
                let (mut rode, mut flew, mut stayed_low) = (0, 0, 0);
                for tick in 0..300 {
                    server.tick(tick);
                    sent.push((server.body.state(), server.is_crouching));
                    rode += u32::from(server.body.get_platform_velocity() != Coordinates::ZERO);
                    flew += u32::from(!server.body.is_on_floor());
                    stayed_low += u32::from(tick >= 80 && server.is_crouching);

                    let heard = tick.saturating_sub(LAG);
                    client.rewind(heard, &server, sent[heard as usize]);
                    (heard..=tick).for_each(|tick| client.tick(tick));
                    let state = server.body.state();
                    assert_eq!(
                        (client.body.translation(), client.body.velocity),
                        (state.translation(), state.velocity()),
                        "on tick {tick}"
                    );
                    assert_eq!(client.is_crouching, server.is_crouching);
                }
                assert!(rode > 150 && flew > 40 && stayed_low > 10, "{rode}, {flew}, {stayed_low}");
            });
        }

        #[test]
        fn a_handle_with_no_match_counts_as_removed() {
            each(|s| {
                let train = s.platform(KINEMATIC_TYPES[1], [-4.0, 4.0], [-0.2, 0.0]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                body.attach_to(&mut s.world, train).unwrap();
                s.tick(&mut body, 0.0);
                let other = RigidBodyHandle::from_raw_parts(5, 6);
                body.restore(&mut s.world, body.state().map_handles(|_| Some(other), Some))
                    .unwrap();
                assert_eq!(body.get_attachment(), Some(other));
                body.restore(&mut s.world, body.state().map_handles(|_| None, |_| None)).unwrap();
                assert!(!s.world.colliders.contains(body.get_floor_collider().unwrap()));
                s.tick(&mut body, 0.0);
                assert!(body.is_on_floor() && body.get_attachment().is_none());
            });
        }
    }
);
