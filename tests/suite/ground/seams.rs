//! Inner edges and the corners of the skin.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        #[test]
        fn a_corner_that_only_the_skin_touches_gives_a_box_no_sideways_speed() {
            each_of(
                (1..10).flat_map(|tenths| [(tenths, false), (tenths, true)]),
                |s, (tenths, cancels)| {
                    s.floor();
                    s.slab([0.25 + 0.1 * tenths as f32 * SKIN, 2.0], [1.5, 1.8]);
                    let mut body =
                        s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.wall_cancels_velocity(cancels));
                    s.jump(&mut body, 5.0);
                    for _ in 0..70 {
                        s.coast(&mut body);
                        near(s.metres(body.velocity).x, 0.0, 1.0e-6);
                    }
                    assert!(body.is_on_floor() && s.at(&body).x.abs() < 0.1, "at {}", s.at(&body));
                },
            );
        }

        #[test]
        fn a_slanted_ceiling_still_turns_a_box_aside() {
            each(|s| {
                s.solid(&[[-1.0, 2.0], [1.0, 1.0], [1.0, 2.0]]);
                let mut body = s.spawn(Figure::Box, 0.0, 0.0);
                s.fly(&mut body, 0.0, 5.0, 10);
                near_xy(s.metres(body.velocity), xy(-2.0, 1.0), 0.001);
            });
        }
    }
);

#[test]
fn the_inner_edges_of_a_flat_mesh_do_not_throw_a_surfer() {
    use crate::common::{between, dim3::*};
    let normal = Vector::new(-7.0, 4.0, 0.0).normalize();
    for seed in 0..40 {
        let (s, rng) = (&mut Stage::new(1.0, 1.0), &mut fastrand::Rng::with_seed(seed));
        // Coarse cells, or ones that are far smaller than a move.
        let fine = [1, 8][seed as usize / 20];
        let (rows, columns) = (10 * fine, 60 * fine);
        let cells = |rows: u32, columns: u32| {
            (0..rows).flat_map(move |i| (0..columns).map(move |j| (i, j)))
        };
        let points = cells(rows + 1, columns + 1).map(|(i, j)| {
            Vector::new(4.0 * i as f32, 7.0 * i as f32, 3.0 * j as f32) / fine as f32
        });
        let corners = cells(rows, columns).map(|(i, j)| i * (columns + 1) + j);
        let faces = corners
            .flat_map(|k| [[k, k + 1, k + columns + 1], [k + columns + 1, k + 1, k + columns + 2]]);
        s.add(ColliderBuilder::trimesh(points.collect(), faces.collect()).unwrap());
        let shape = [s.shape(Figure::Capsule), s.shape(Figure::Box), SharedShape::ball(0.4)]
            [seed as usize % 3]
            .clone();
        let builder = Body::builder(shape).translation(Vector::new(
            25.0,
            between(rng, 55.0, 60.0),
            between(rng, 2.0, 3.0),
        ));
        let builder =
            builder.wall_cancels_velocity(true).floor_block_on_wall(false).sensor_events(false);
        let mut body = builder.build(&mut s.world).unwrap();
        body.move_and_collide(&mut s.world, Vector::X * 20.0).unwrap();
        let (start, speed) = (body.translation(), between(rng, 20.0, 80.0));
        body.velocity.z = speed;
        for _ in 0..120 {
            body.velocity.x += 0.25;
            s.coast(&mut body);
            assert!((body.translation() - start).dot(normal) < 0.001, "seed {seed}");
        }
        assert!((body.velocity.z - speed).abs() < 0.001, "seed {seed}");
    }
}

#[test]
fn for_the_planar_mover_a_tiled_back_wall_is_as_smooth_as_a_whole_one() {
    use crate::common::{near_xy, planar::*, xy};
    let cases = FIGURES.into_iter().flat_map(|figure| [0.005, 0.0, -0.05].map(|gap| (figure, gap)));
    each_of(cases.flat_map(|case| [(case, 0.2), (case, 1.0)]), |s, ((figure, gap), size)| {
        s.floor();
        s.slab([3.0, 4.0], [0.0, 9.0]);
        let (half, count) = (size / 2.0 * s.unit, (4.0 / size) as i32);
        for (x, y) in (-count..=count).flat_map(|x| (0..count).map(move |y| (x, y))) {
            let behind = (figure.half_width() + gap) * s.unit + half;
            let place = s.world_xy(x as f32 * size, (y as f32 + 0.5) * size) - Vector::Z * behind;
            s.add(ColliderBuilder::cuboid(half, half, half).translation(place));
        }
        let mut body = s.spawn(figure, -2.0, 0.0);
        near_xy(s.hold(&mut body, 3.0, 30), xy(1.5, 0.0), 0.0001);
        s.jump(&mut body, 5.0);
        near_xy(s.hold(&mut body, 3.0, 29), xy(1.45, 1.2083), 0.0001);
        s.hold(&mut body, 3.0, 90);
        near_xy(s.feet(&body), xy(2.99 - figure.half_width(), 0.0), 0.0001);
    });
}

/// The foot is on two triangles that differ too little to tell apart, and a third rises just ahead.
#[test]
fn a_walk_goes_on_where_triangles_are_all_but_flush() {
    use rapier3d::prelude::*;
    let place = |index: u32| Vector::new((index % 7) as f32 - 3.0, 0.0, (index / 7) as f32 - 3.0);
    let corners =
        (0..49).map(place).map(|at| at.with_y(0.3 * (0.3 * at.x).sin() * (0.25 * at.z).cos()));
    let faces =
        (0..42).filter(|i| i % 7 != 6).flat_map(|i| [[i, i + 7, i + 1], [i + 1, i + 7, i + 8]]);
    let mut world = PhysicsWorld::new();
    world.insert_collider(
        ColliderBuilder::trimesh(corners.collect(), faces.collect()).unwrap(),
        None,
    );
    let builder = rapier_slide::CharacterBody3D::builder(SharedShape::capsule_y(0.5, 0.4));
    let mut body = builder
        .translation(Vector::new(-1.0485798, 0.83091027, 1.0156964))
        .build(&mut world)
        .unwrap();
    body.velocity = Vector::new(2.0073917, -0.1635, -2.2294345);
    body.move_and_slide(&mut world, 1.0 / 60.0).unwrap();
    crate::common::near(body.get_real_velocity().length(), 3.0, 0.05);
}
