//! Getting out of the level.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {

        /// Fills x from 0 to 3 and y from 0 to 4 with square tiles.
        fn tiles(s: &mut Stage, size: f32) {
            for (x, y) in
                (0..(3.0 / size) as i32).flat_map(|x| (0..(4.0 / size) as i32).map(move |y| (x, y)))
            {
                let [x, y] = [x, y].map(|cell| cell as f32 * size);
                s.slab([x, x + size], [y, y + size]);
            }
        }

        /// The same with voxels, which in 3D go `depth` each way.
        fn voxels(s: &mut Stage, size: f32, [width, height, depth]: [f32; 3]) {
            let [columns, rows, layers] =
                [width, height, depth].map(|length| (length / size) as i32);
            let layers = if IS_3D { -layers..layers } else { 0..1 };
            let cell = |x: i32, y: i32, z: i32| {
                IVector::from_slice(&[if s.flip < 0.0 { -1 - x } else { x }, y, z])
            };
            let cells: Vec<_> = layers
                .flat_map(|z| (0..columns * rows).map(move |i| (i % columns, i / columns, z)))
                .map(|(x, y, z)| cell(x, y, z))
                .collect();
            s.add(ColliderBuilder::voxels(Vector::splat(size * s.unit), &cells));
        }

        #[test]
        fn a_body_comes_out_of_tiles_and_voxels_where_it_would_out_of_one_solid() {
            each_of(
                [(0.25, false), (0.5, false), (1.0, false), (0.5, true), (0.25, true)],
                |s, (size, are_voxels)| {
                    s.floor();
                    if are_voxels {
                        voxels(s, size, [3.0, 4.0, 3.0])
                    } else {
                        tiles(s, size)
                    }
                    for figure in FIGURES {
                        let beside = -figure.half_width() - SKIN;
                        let from_the_side = [-0.15, 0.05, 0.26, 0.6, 0.9]
                            .into_iter()
                            .flat_map(|x| [0.0, 0.73].map(|y| (xy(x, y), xy(beside, y))));
                        let from_the_top = [3.9, 3.6, 3.3].map(|y| (xy(1.4, y), xy(1.4, 4.0)));
                        for (start, end) in from_the_side.chain(from_the_top) {
                            let mut body = s.spawn(figure, start.x, start.y);
                            s.fly(&mut body, 0.0, 0.0, 1);
                            println!("{figure:?} from {start}");
                            near_xy(s.feet(&body), end, 0.002);
                            assert!(!body.is_crushed());
                            body.remove(&mut s.world).unwrap();
                        }
                    }
                },
            );
        }

        #[test]
        fn a_body_that_is_buried_too_deep_stays_put_and_says_so() {
            each_of(FIGURES, |s, figure| {
                voxels(s, 2.0, [24.0, 24.0, 12.0]);
                let mut body = s.spawn(figure, 12.3, 11.1);
                assert_eq!(s.hold(&mut body, 1.0, 5), Vec2::ZERO);
                assert!(body.is_crushed() && body.velocity.y == 0.0);
                let near_the_top = s.body_xy(12.3, 23.0);
                body.teleport(&mut s.world, near_the_top).unwrap();
                s.hold(&mut body, 0.0, 1);
                near(s.feet(&body).y, 24.0, 0.001);
                assert!(!body.is_crushed());
            });
        }

        #[test]
        fn a_body_that_is_too_tall_stays_under_the_ceiling_and_is_crushed_until_it_walks_out() {
            each_of([0.0, 0.02, 0.5], |s, thickness| {
                s.floor();
                let roof = [[-2.0, 1.7], [2.0, 1.7]];
                if thickness == 0.0 {
                    s.sheet(&roof)
                } else {
                    s.slab([-2.0, 2.0], [1.7, 1.7 + thickness])
                };
                let mut body = s.spawn(Figure::Capsule, 0.0, 0.0);
                s.hold(&mut body, 0.0, 30);
                assert!(
                    (-0.11..0.01).contains(&s.feet(&body).y) && body.is_crushed(),
                    "at {}",
                    s.feet(&body)
                );
                s.hold(&mut body, 3.0, 60);
                near(s.feet(&body).y, 0.0, 0.001);
                assert!(!body.is_crushed());
            });
        }

        #[test]
        fn a_block_that_is_put_on_a_body_does_not_send_it_through_the_wall_behind() {
            each_of([0.0, 0.05], |s, thickness| {
                s.floor();
                if thickness == 0.0 {
                    s.sheet(&[[0.0, 0.0], [0.0, 9.0]])
                } else {
                    s.slab([-thickness, 0.0], [0.0, 9.0])
                };
                let mut body = s.spawn(Figure::Box, 0.3, 0.0);
                s.hold(&mut body, 0.0, 2);
                s.slab([-0.1, 1.5], [0.0, 3.0]);
                s.hold(&mut body, 0.0, 2);
                near_xy(s.feet(&body), xy(1.76, 0.0), 0.001);
            });
        }
    }
);

#[test]
fn a_long_body_that_is_turned_in_a_corridor_is_crushed_until_it_turns_back() {
    use crate::common::dim3::*;
    for (half_width, is_caught) in [(1.34, false), (0.7, true)] {
        let s = &mut Stage::new(1.0, 1.0);
        s.floor();
        let walls = [-1.0, 1.0].map(|side| {
            s.add(ColliderBuilder::cuboid(20.0, 2.0, 0.5).translation(Vector::new(
                0.0,
                2.0,
                side * (half_width + 0.5),
            )))
        });
        let mut horse =
            s.builder(SharedShape::capsule_x(0.9, 0.4), 0.0, 0.0).build(&mut s.world).unwrap();
        for (turn, is_caught) in [(1.57, is_caught), (0.0, false)] {
            horse.set_rotation(&mut s.world, Rotation::from_rotation_y(turn)).unwrap();
            s.hold(&mut horse, 0.0, 5);
            assert_eq!(
                horse.get_crushing_collider().map(|wall| walls.contains(&wall)),
                is_caught.then_some(true)
            );
            assert!(s.feet(&horse).length() < 0.001);
        }
    }
}

#[test]
fn the_planar_mover_comes_out_within_its_plane_however_thin_the_level_is() {
    use crate::common::{near_xy, planar::*, xy};
    each_of(
        FIGURES.into_iter().flat_map(|figure| [0.001, 0.05, 5.0].map(|depth| (figure, depth))),
        |s, (figure, half_depth)| {
            for (middle, half) in [(xy(0.0, -1.0), xy(9.0, 1.0)), (xy(4.0, 2.0), xy(1.0, 2.0))] {
                s.add(
                    ColliderBuilder::new(cuboid(half * s.unit, half_depth * s.unit))
                        .translation(s.world_xy(middle.x, middle.y)),
                );
            }
            for (start, end) in [
                (xy(0.0, -0.45), xy(0.0, 0.0)),
                (xy(3.2, 0.0), xy(2.99 - figure.half_width(), 0.0)),
            ] {
                let mut body = s.spawn(figure, start.x, start.y);
                s.hold(&mut body, 0.0, 2);
                near_xy(s.feet(&body), end, 0.001);
                assert!(body.is_on_floor() && body.pose().translation.z == 0.0);
            }
        },
    );
}
