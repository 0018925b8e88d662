//! One-ways and conveyors for dynamic bodies.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn hooked(collider: ColliderBuilder) -> ColliderBuilder {
            collider.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
        }

        fn run(s: &mut Stage, surfaces: Surfaces, ticks: u32) {
            let hooks =
                OneWayHooks::new(&s.world.integration_parameters, ONE_WAY, surfaces).unwrap();
            (0..ticks).for_each(|_| s.world.step_with_events(&hooks, &()));
        }

        /// A crate of 0.4 m that cannot turn, and a collider. Rapier puts either first in their pair.
        fn pair(
            s: &mut Stage,
            at: Vec2,
            velocity: Vec2,
            other: ColliderBuilder,
            is_first: bool,
        ) -> (RigidBodyHandle, ColliderHandle) {
            let early = is_first.then(|| s.add(hooked(other.clone())));
            let (cargo, velocity) =
                (s.crate_at(at.x, at.y, 0.4, 5.0), s.world_xy(velocity.x, velocity.y));
            s.world.bodies[cargo].set_linvel(velocity, true);
            s.world.bodies[cargo].lock_rotations(true, true);
            (cargo, early.unwrap_or_else(|| s.add(hooked(other))))
        }

        #[test]
        fn a_crate_passes_from_below_and_the_side_and_rests_on_top() {
            let throws = [
                (xy(0.0, 0.0), xy(0.0, 8.0), 2.2),
                (xy(0.0, 0.0), xy(0.0, 6.2), 0.2),
                (xy(0.0, 6.0), xy(0.0, -9.0), 2.2),
                (xy(-2.5, 1.8), xy(9.0, 0.0), 0.2),
            ];
            each_of(
                pairs(pairs(throws, [false, true]), [false, true]),
                |s, (((at, velocity, rest), is_first), is_thin)| {
                    s.floor();
                    let shelf = if is_thin {
                        s.sheet_collider(&[[-2.0, 2.0], [2.0, 2.0]])
                    } else {
                        s.slab_collider([-2.0, 2.0], [1.8, 2.0])
                    };
                    let (cargo, _) = pair(s, at, velocity, one_way(shelf), is_first);
                    run(s, Surfaces::new(), 180);
                    near(s.place_of(cargo).y, rest, 0.01);
                },
            );
        }

        #[test]
        fn a_door_lets_a_crate_through_one_way() {
            each_of(pairs([1.0, -1.0], [false, true]), |s, (way, is_first)| {
                s.world.gravity = Vector::ZERO;
                let door = s.slab_collider([-0.1, 0.1], [-3.0, 3.0]);
                let (cargo, door) =
                    pair(s, xy(-2.0 * way, 0.0), xy(4.0 * way, 0.0), door, is_first);
                let mut surfaces = Surfaces::new();
                surfaces.set_one_way(door, s.world_xy(1.0, 0.0)).unwrap();
                run(s, surfaces, 60);
                near(s.place_of(cargo).x, if way > 0.0 { 2.0 } else { 0.3 }, 0.03);
            });
        }

        #[test]
        fn a_belt_brings_a_crate_to_its_speed() {
            each_of([false, true], |s, is_first| {
                let belt = s.slab_collider([-20.0, 20.0], [-1.0, 0.0]);
                let (cargo, belt) = pair(s, Vec2::ZERO, Vec2::ZERO, belt, is_first);
                let mut surfaces = Surfaces::new();
                surfaces.set_conveyor(belt, s.world_xy(2.0, 7.0)).unwrap();
                run(s, surfaces, 120);
                near_xy(s.velocity_of(cargo), xy(2.0, 0.0), 0.01);
                // Friction of a half takes 0.4 s to get there, and loses 0.4 m on the way.
                near(s.place_of(cargo).x, 3.6, 0.05);
            });
        }

        #[test]
        fn they_work_inside_a_games_own_hooks_for_any_up() {
            struct Own(OneWayHooks);
            impl PhysicsHooks for Own {
                fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
                    let count = *context.rigid_mut().unwrap().user_data & 0xffff;
                    *context.rigid_mut().unwrap().user_data += 1;
                    self.0.modify_solver_contacts(context);
                    assert_eq!(*context.rigid_mut().unwrap().user_data & 0xffff, count + 1);
                }
            }
            each(|s| {
                s.world.gravity = -s.world.gravity;
                let shelf = one_way(s.slab_collider([-2.0, 2.0], [-2.0, -1.8]));
                let (cargo, _) = pair(s, Vec2::ZERO, xy(0.0, -9.0), shelf, true);
                let hooks =
                    OneWayHooks::new(&s.world.integration_parameters, ONE_WAY, Surfaces::new());
                let own = Own(hooks.unwrap().with_up(-Vector::Y).unwrap());
                (0..180).for_each(|_| s.world.step_with_events(&own, &()));
                near(s.place_of(cargo).y, -2.2, 0.01);
            });
        }

        #[test]
        fn a_crate_thrown_straight_up_lands_only_if_it_clears_the_top() {
            let throws = [(0.06, 2.2), (0.5, 2.2), (-0.1, 0.2)];
            each_of(pairs(throws, [false, true]), |s, ((clearance, rest), is_thin)| {
                s.floor();
                let shelf = if is_thin {
                    s.sheet_collider(&[[-2.0, 2.0], [0.1, 2.0], [2.0, 2.0]])
                } else {
                    s.slab_collider([-2.0, 2.0], [1.9, 2.0])
                };
                s.add(one_way(shelf).active_hooks(OneWayHooks::HOOKS));
                let cargo = s.crate_at(0.0, 0.0, 0.4, 5.0);
                let throw = s.world_xy(0.0, (2.0 * GRAVITY * (2.02 + clearance)).sqrt());
                s.world.bodies[cargo].set_linvel(throw, true);
                run(s, Surfaces::new(), 150);
                near_xy(s.place_of(cargo), xy(0.0, rest), 0.02);
            });
        }
    }
);
