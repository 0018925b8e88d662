//! What holds for every shape on seeded random levels that are not extruded from 2D.

use crate::common::{between, dim3::*};
use rapier3d::parry::utils::Array2;

/// The six kinds of character, each less `shrink` all round.
fn figures(shrink: f32) -> [SharedShape; 6] {
    let (half_width, half_height) = (0.35 - shrink, 0.8 - shrink);
    let corner = |i: usize| {
        let rim = Rotation::from_rotation_y(60_f32.to_radians() * (i / 2) as f32) * Vector::X;
        rim * half_width + Vector::Y * half_height * [1.0, -1.0][i % 2]
    };
    let part = |y: f32, shape| (Pose::from_translation(Vector::Y * y), shape);
    let (ball, cube) = (
        SharedShape::ball(half_width),
        SharedShape::cuboid(0.3 - shrink, 0.3 - shrink, 0.3 - shrink),
    );
    [
        SharedShape::capsule_y(0.5, half_width),
        SharedShape::cuboid(half_width, half_height, half_width),
        SharedShape::cylinder(half_height, half_width),
        SharedShape::convex_hull(&(0..12).map(corner).collect::<Vec<_>>()).unwrap(),
        SharedShape::compound(vec![part(-0.3, ball.clone()), part(0.3, cube)]),
        ball,
    ]
}

/// A walled height field, strewn with tumbled solids.
fn rubble(s: &mut Stage, rng: &mut fastrand::Rng) {
    let heights = (0..17 * 17).map(|_| between(rng, -0.4, 0.0)).collect();
    s.add(ColliderBuilder::heightfield(Array2::new(17, 17, heights), Vector::new(16.0, 1.0, 16.0)));
    for inward in [Vector::X, -Vector::X, Vector::Z, -Vector::Z] {
        s.add(ColliderBuilder::new(SharedShape::halfspace(inward)).translation(inward * -6.0));
    }
    for _ in 0..50 {
        let (long, short) = (between(rng, 0.1, 1.0), between(rng, 0.05, 0.5));
        let solids = [
            ColliderBuilder::ball(short),
            ColliderBuilder::cylinder(short, long),
            ColliderBuilder::cone(short, long),
            ColliderBuilder::capsule_x(long, short),
            ColliderBuilder::cuboid(long, short, long),
        ];
        let solid = rng.choice(solids).unwrap();
        let mut random = || Vector::from_array([(); 3].map(|()| between(rng, -1.0, 1.0)));
        let (place, turn) = (random() * Vector::new(6.0, 0.3, 6.0), random());
        if place.length() > 2.5 {
            s.add(solid.translation(place).rotation(turn));
        }
    }
}

#[test]
fn no_shape_sinks_in_hangs_in_the_air_or_creeps() {
    for seed in 0..120 {
        let (s, rng) = (&mut Stage::new(1.0, 1.0), &mut fastrand::Rng::with_seed(seed));
        rubble(s, rng);
        let [shape, core] = [0.0, 0.004].map(|shrink| figures(shrink)[seed as usize % 6].clone());
        let builder = s.builder(shape, 0.0, 0.0).step_height(rng.choice([0.0, 0.3]).unwrap());
        let mut body = builder.build(&mut s.world).unwrap();
        for leg in 0..20 {
            let [x, z] = [(); 2].map(|()| if leg % 2 == 0 { between(rng, -6.0, 6.0) } else { 0.0 });
            let (mut ticks_hung, mut ticks_at_rest) = (0, 0);
            for tick in 0..40 {
                body.velocity.z = z;
                s.tick(&mut body, x);
                let place = format!("seed {seed}, leg {leg}, tick {tick}");
                let overlap =
                    s.world.intersect_shape(body.pose(), &*core, QueryFilter::only_fixed()).next();
                assert!(overlap.is_none(), "inside the level: {place}");

                let is_still = body.get_position_delta().length() < 0.0001;
                ticks_hung = if is_still && !body.is_on_floor() { ticks_hung + 1 } else { 0 };
                ticks_at_rest =
                    if leg % 2 == 1 && body.is_on_floor() { ticks_at_rest + 1 } else { 0 };
                assert!(ticks_hung < 10, "hangs: {place}");
                assert!(is_still || ticks_at_rest < 3, "creeps: {place}");
            }
        }
    }
}
