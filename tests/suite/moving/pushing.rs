//! Pushing obeys the laws of motion.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        fn raft(s: &mut Stage) -> RigidBodyHandle {
            let afloat = RigidBodyBuilder::dynamic()
                .locked_axes(LockedAxes::ROTATION_LOCKED | LockedAxes::TRANSLATION_LOCKED_Y);
            let (raft, _) =
                s.world.insert(afloat, s.slab_collider([-3.0, 3.0], [-0.4, 0.0]).mass(450.0));
            s.world.insert_collider(s.slab_collider([2.8, 3.0], [0.0, 1.2]).mass(50.0), Some(raft));
            raft
        }

        #[test]
        fn leaning_on_the_rail_of_its_raft_or_on_a_crate_against_it_does_not_drive_the_raft() {
            each_of([false, true], |s, has_crate| {
                let raft = raft(s);
                has_crate.then(|| s.crate_at(1.5, 0.0, 1.0, 30.0));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 3.0, 300);
                let drift = s.velocity_of(raft);
                s.hold(&mut body, 3.0, 600);
                // All of a runner's momentum would give it 0.4 m/s, and leaning adds nothing to that.
                assert!(
                    body.is_on_wall()
                        && drift.length() < 0.4
                        && s.velocity_of(raft).distance(drift) < 0.002,
                    "{}",
                    s.velocity_of(raft)
                );
            });
        }

        #[test]
        fn pushing_another_boat_from_a_raft_keeps_their_momentum() {
            each(|s| {
                let raft = raft(s);
                let boat = RigidBodyBuilder::dynamic().gravity_scale(0.0).lock_rotations();
                let (boat, _) =
                    s.world.insert(boat, s.slab_collider([-2.0, -0.32], [0.3, 2.0]).mass(1000.0));
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, -3.0, 30);
                // 800 N for half a second.
                near(s.velocity_of(boat).x, -0.4, 0.015);
                near(s.velocity_of(raft).x * 500.0 + s.velocity_of(boat).x * 1000.0, 0.0, 0.01);
            });
        }

        #[test]
        fn stepping_up_and_down_a_heavy_crate_does_not_shove_it() {
            each_of(FIGURES, |s, figure| {
                s.floor();
                let (slab, step) = (
                    s.mover(
                        RigidBodyType::Dynamic,
                        s.slab_collider([1.0, 3.0], [0.0, 0.25]).mass(10_000.0),
                    ),
                    0.3 * s.unit,
                );
                let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.step_height(step));
                for _ in 0..45 {
                    s.tick(&mut body, 6.0);
                    assert!(
                        s.velocity_of(slab).length() < 0.05,
                        "{} at {}",
                        s.velocity_of(slab),
                        s.at(&body)
                    );
                }
                near_xy(s.feet(&body), xy(4.5, 0.0), 0.001);
            });
        }

        #[test]
        fn a_contact_skin_does_not_lift_the_force_limit() {
            each(|s| {
                s.floor();
                let cargo = s.crate_at(1.5, 0.05, 1.0, 10_000.0);
                let (shell, skin) = (s.world.bodies[cargo].colliders()[0], 0.05 * s.unit);
                s.world.colliders[shell].set_contact_skin(skin);
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                near(s.hold(&mut body, 3.0, 180).x, 0.64, 0.005);
                near(s.place_of(cargo).x, 1.5, 0.005);
            });
        }

        #[test]
        fn a_light_crate_is_pushed_under_a_platformers_gravity() {
            each_of([30.0, 112.0, 300.0], |s, gravity| {
                s.world.gravity = Vector::Y * -gravity * s.unit;
                s.floor();
                let (cargo, mut body) =
                    (s.crate_at(1.0, 0.0, 1.0, 1.0), s.spawn(Figure::Box, 0.0, 0.0));
                s.hold(&mut body, 7.5, 120);
                assert!(s.place_of(cargo).x > 11.0, "{}", s.place_of(cargo));
            });
        }

        #[test]
        fn a_loose_ball_or_a_toppling_crate_never_hurls_or_crushes_its_rider() {
            let cases = [0.5, 5.0, 40.0, 150.0]
                .map(|mass| [(mass, true, 0.1), (mass, true, 0.2), (mass, false, 0.2)]);
            each_of(cases.concat(), |s, (mass, is_ball, x)| {
                s.floor();
                s.slab([2.0, 3.0], [0.0, 5.0]);
                let shape =
                    if is_ball { SharedShape::ball(0.5 * s.unit) } else { s.block(0.3, 1.0) };
                s.world.insert(
                    RigidBodyBuilder::dynamic().translation(s.world_xy(0.0, 0.5)),
                    ColliderBuilder::new(shape).mass(mass),
                );
                let mut body = s.spawn(Figure::Capsule, x, 1.05);
                for tick in 0..180 {
                    s.coast(&mut body);
                    s.world.step();
                    // All that a fall from there can give is 4.6 m/s.
                    let (speed, height) =
                        (s.metres(body.get_real_velocity()).x.abs(), s.feet(&body).y);
                    assert!(
                        speed < 4.6 && height < 1.06 && !body.is_crushed(),
                        "tick {tick}: {speed} m/s at {height}"
                    );
                }
            });
        }

        #[test]
        fn a_thrown_body_shifts_the_character_from_no_side() {
            use rapier_slide::MotionMode::{Floating, Grounded};
            each_of(
                (0..8).flat_map(|side| [(side, Floating), (side, Grounded)]),
                |s, (side, mode)| {
                    s.world.gravity = Vector::ZERO;
                    let from = Vec2::from_angle(side as f32 * std::f32::consts::FRAC_PI_4) * 3.07;
                    let thrown = RigidBodyBuilder::dynamic()
                        .translation(s.world_xy(from.x, from.y))
                        .linvel(s.world_xy(from.x, from.y) * -4.0);
                    s.world.insert(thrown, ColliderBuilder::ball(0.2 * s.unit).restitution(0.5));
                    let mut body =
                        s.spawn_with(Figure::Capsule, 0.0, -0.91, |b| b.motion_mode(mode));
                    for _ in 0..40 {
                        assert!(s.fly(&mut body, 0.0, 0.0, 1).length() < 1.0e-5);
                    }
                },
            );
        }
    }
);

#[test]
fn a_light_soft_body_is_pushed_and_a_heavy_one_is_not() {
    use crate::common::dim3::*;
    for (mass, radius, least, most) in
        [(2.0, Some(0.005), 1.0, 9.0), (2.0, None, 1.0, 9.0), (20_000.0, None, -0.1, 0.1)]
    {
        let s = &mut Stage::new(1.0, 1.0);
        s.floor();
        let block =
            SoftBodyBuilder::cuboid(Vector::new(2.0, 0.9, 0.0), Vector::splat(0.6), 3, 3, 3)
                .shape_matching(true)
                .mass(mass);
        s.world.insert_soft_body(radius.into_iter().fold(block, SoftBodyBuilder::particle_radius));
        let (surface, _) =
            s.world.colliders.iter().find(|(_, collider)| collider.parent().is_some()).unwrap();
        let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
        s.hold(&mut body, 2.0, 180);
        let pushed = s.world.colliders[surface].compute_aabb().center().x - 2.0;
        assert!((least..most).contains(&pushed), "{mass} kg with {radius:?} was pushed {pushed} m");
    }
}
