//! What holds on any level, for seeded random levels and input.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        /// Jagged ground between two walls, strewn with rocks.
        fn random_level(s: &mut Stage, rng: &mut fastrand::Rng) {
            let mut outline = vec![[-12.0, 30.0], [-12.0, 0.0], [1.0, 0.0]];
            while let Some(&[x, y]) = outline.last().filter(|last| last[0] < 12.0) {
                outline.push([x + between(rng, -0.4, 1.5).max(0.0), y + between(rng, -0.4, 0.4)]);
            }
            outline.push([12.0, 30.0]);
            s.sheet(&outline);
            for _ in 0..10 {
                let rock = if rng.bool() {
                    s.block(between(rng, 0.1, 1.0), between(rng, 0.1, 1.0))
                } else {
                    s.capsule(between(rng, 0.05, 0.4), 1.0)
                };
                let place = s.world_xy(
                    between(rng, -11.0, -2.0),
                    between(rng, -0.6, 0.1) + if rng.u8(..4) == 0 { 2.3 } else { 0.0 },
                );
                s.add(
                    ColliderBuilder::new(rock)
                        .translation(place)
                        .rotation(about_z(between(rng, 0.0, 3.0) * s.flip)),
                );
            }
        }

        /// Runs and jumps at random, checks every tick, and returns the path.
        fn roam(seed: u64, flip: f32) -> Vec<Vec2> {
            let (s, rng) = (
                &mut Stage::new(if seed.is_multiple_of(2) { 1.0 } else { 32.0 }, flip),
                &mut fastrand::Rng::with_seed(seed),
            );
            random_level(s, rng);
            let (figure, step) =
                (rng.choice(FIGURES).unwrap(), rng.choice([0.0, 0.3]).unwrap() * s.unit);
            let mut body = s.spawn_with(figure, 0.0, 0.0, |b| b.step_height(step));
            let (mut speed, mut path) = (0.0, Vec::new());
            for tick in 0..600 {
                if tick % 30 == 0 {
                    speed = between(rng, -10.0, 10.0);
                    if rng.u8(..3) == 0 && body.is_on_floor() {
                        s.jump(&mut body, 6.0);
                    }
                }
                let walks = body.is_on_floor() && body.velocity.y == 0.0;
                let went = s.tick(&mut body, speed);
                let place = format!("seed {seed}, tick {tick}, {figure:?} at {}", s.feet(&body));
                assert!(!s.is_inside_level(&body, figure), "inside the level: {place}");
                assert!(
                    !(walks && body.is_on_floor()) || went.x.abs() <= speed.abs() * s.dt() + 0.0001,
                    "went {went} at {speed}: {place}"
                );
                path.push(s.at(&body));
            }
            path
        }

        #[test]
        fn a_body_stays_out_of_the_level_never_gains_ground_and_mirrors() {
            for seed in 0..150 {
                for (tick, (right, left)) in
                    roam(seed, 1.0).into_iter().zip(roam(seed, -1.0)).enumerate()
                {
                    assert!(
                        right.distance(left) < 0.001,
                        "seed {seed}, tick {tick}: {right} and {left}"
                    );
                }
            }
        }
    }
);
