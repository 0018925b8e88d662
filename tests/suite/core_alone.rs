//! The core on closures, with no physics engine.

use nalgebra::{Vector2, Vector3};
use rapier_slide::*;

type V = Vector3<f64>;

/// A point among the half-spaces `normal · p >= offset`.
fn planes(planes: &[(V, f64)]) -> impl FnMut(V, V, V) -> Option<(f64, V)> + '_ {
    move |from, to, _| {
        let crossings = planes.iter().filter_map(|&(normal, offset)| {
            let (before, after) = (from.dot(&normal) - offset, to.dot(&normal) - offset);
            (after < 0.0 && after < before).then(|| (before / (before - after), normal))
        });
        crossings.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

fn slide(world: &[(V, f64)], from: V, velocity: V, options: &SlideOptions<V>) -> SlideResult<V> {
    collide_and_slide(&mut planes(world), from, velocity, 1.0, V::y(), options).unwrap()
}

#[track_caller]
fn near(found: V, expected: [f64; 3]) {
    assert!((found - V::from(expected)).norm() < 1.0e-7, "found {found:?}, expected {expected:?}");
}

fn tilted(radians: f64) -> V {
    V::new(-radians.sin(), radians.cos(), 0.0)
}

#[test]
fn the_defaults_are_six_slides_45_degrees_and_two_centimetres() {
    let options = SlideOptions::<V>::default();
    assert_eq!(
        (options.max_slides, options.floor_max_angle.to_degrees(), options.skin),
        (6, 45.0, 0.02)
    );
}

#[test]
fn floors_and_ceilings_take_the_blocked_part_of_the_velocity() {
    let room = [(V::y(), 0.0), (-V::y(), -2.0)];
    let down = slide(&room, V::y(), V::new(3.0, -4.0, 1.0), &Default::default());
    near(down.position, [3.0, 0.02, 1.0]);
    near(down.velocity, [3.0, 0.0, 1.0]);
    assert!(down.floor.is_some() && down.wall.is_none() && down.ceiling.is_none());

    let up = slide(&room, V::y(), V::new(3.0, 4.0, 0.0), &Default::default());
    near(up.position, [3.0, 1.98, 0.0]);
    near(up.velocity, [3.0, 0.0, 0.0]);
    assert!(up.ceiling.is_some() && up.floor.is_none());
}

#[test]
fn a_wall_takes_the_velocity_only_if_asked_to() {
    let (wall, velocity) = ([(-V::x(), -1.0)], V::new(3.0, 0.0, 4.0));
    let mut options = SlideOptions::default();
    let kept = slide(&wall, V::zeros(), velocity, &options);
    near(kept.position, [0.98, 0.0, 4.0]);
    assert_eq!((kept.velocity, kept.wall.unwrap().normal), (velocity, -V::x()));
    options.wall_cancels_velocity = true;
    near(slide(&wall, V::zeros(), velocity, &options).velocity, [0.0, 0.0, 4.0]);
}

#[test]
fn a_slope_at_the_limit_is_a_floor_and_one_just_past_it_is_not() {
    for (beyond, is_floor) in [(0.0, true), (0.0005, false)] {
        let normal = tilted(std::f64::consts::FRAC_PI_4 + beyond);
        let moved = slide(&[(normal, 0.0)], V::y(), V::y() * -2.0, &Default::default());
        assert_eq!((moved.floor.is_some(), moved.wall.is_some()), (is_floor, !is_floor));
    }
}

#[test]
fn each_slide_costs_one_of_max_slides() {
    let corner = [(V::y(), 0.0), (-V::x(), -2.0)];
    let mut options = SlideOptions::default();
    for (slides, end) in [(1, [1.0, 0.02, 1.0]), (2, [1.98, 0.02, 1.98]), (3, [1.98, 0.02, 4.0])] {
        options.max_slides = slides;
        near(slide(&corner, V::y() * 1.02, V::new(4.0, -4.0, 4.0), &options).position, end);
    }
}

#[test]
fn a_body_under_gravity_keeps_its_skin_and_its_floor_on_every_tick() {
    let mut at = V::y() * 0.02;
    for _ in 0..200 {
        let moved = slide(&[(V::y(), 0.0)], at, V::new(0.1, -0.0028, 0.0), &Default::default());
        assert!(moved.floor.is_some());
        at = moved.position;
    }
    near(at, [20.0, 0.02, 0.0]);
}

#[test]
fn a_body_inside_the_skin_gets_it_back() {
    near(
        slide(&[(V::y(), 0.0)], V::y() * 0.001, -V::y(), &Default::default()).position,
        [0.0, 0.02, 0.0],
    );
}

#[test]
fn a_floor_that_begins_further_on_does_not_hold_the_body_over_a_pit() {
    let mut far_side = |from: V, to: V, _: V| {
        let fraction = from.y / (from.y - to.y);
        (to.y < 0.0 && from.x + (to.x - from.x) * fraction > 0.5).then_some((fraction, V::y()))
    };
    let velocity = V::new(0.1, -0.002, 0.0);
    let moved =
        collide_and_slide(&mut far_side, V::y() * 0.02, velocity, 1.0, V::y(), &Default::default())
            .unwrap();
    near(moved.position, [0.1, 0.018, 0.0]);
    assert!(moved.floor.is_none());
}

#[test]
fn the_sweep_is_told_the_remaining_motion() {
    let (floor, mut told) = ([(V::y(), 0.0)], Vec::new());
    let mut sweep = |from, to, remaining| {
        told.push(remaining);
        planes(&floor)(from, to, remaining)
    };
    collide_and_slide(
        &mut sweep,
        V::y() * 1.02,
        V::new(2.0, -2.0, 0.0),
        1.0,
        V::y(),
        &Default::default(),
    )
    .unwrap();
    near(told[0], [2.0, -2.0, 0.0]);
    // The very last is the look for the floor at the end.
    near(told[told.len() - 2], [1.0, 0.0, 0.0]);
}

#[test]
fn constrain_normal_adjusts_a_hit_or_clears_it() {
    let (wall, flatten) = ([(V::new(-0.6, 0.0, 0.8), -0.62)], |n: V| Some(V::new(n.x, n.y, 0.0)));
    let mut options = SlideOptions::default();
    options.constrain_normal = Some(&flatten);
    near(slide(&wall, V::zeros(), V::x() * 3.0, &options).position, [1.0, 0.0, 0.0]);
    options.constrain_normal = Some(&|_| None);
    near(slide(&wall, V::zeros(), V::x() * 3.0, &options).position, [3.0, 0.0, 0.0]);
}

#[test]
fn a_snap_finds_only_a_floor_within_reach() {
    let snap = |normal: V, reach| {
        snap_to_floor(
            &mut planes(&[(normal, 0.0)]),
            V::y() * 0.5,
            V::y(),
            reach,
            &Default::default(),
        )
        .unwrap()
    };
    let found = snap(tilted(0.5), 0.6).unwrap();
    near(found.position, [0.0, 0.02 / 0.5_f64.cos(), 0.0]);
    near(found.floor.normal, tilted(0.5).into());
    assert_eq!((snap(V::y(), 0.47), snap(tilted(1.0), 0.6)), (None, None));
}

#[test]
fn it_works_in_2d_in_f32_with_any_up() {
    type V = Vector2<f32>;
    let mut ground =
        |from: V, to: V, _: V| (to.x < 0.0).then(|| (from.x / (from.x - to.x), V::x()));
    let moved = collide_and_slide(
        &mut ground,
        V::x(),
        V::new(-8.0, 2.0),
        0.5,
        V::x() * 3.0,
        &Default::default(),
    )
    .unwrap();
    assert!((moved.position - V::new(0.02, 1.0)).norm() < 1.0e-5 && moved.floor.is_some());
}

/// The ground y = 0, as a sweep that lists contacts and has a tag.
struct Ground;

impl Sweep<V> for Ground {
    type Tag = &'static str;

    fn cast(&mut self, cast: &Cast<V>) -> Option<Hit<V, Self::Tag>> {
        let fraction = ((cast.from.y - cast.skin) / -cast.motion.y).max(0.0);
        (cast.motion.y < 0.0 && fraction <= 1.0)
            .then(|| Hit::new(fraction, Contact::new(V::y(), cast.skin, "grass")))
    }

    fn contacts(&mut self, position: V, reach: f64, visit: &mut dyn FnMut(&Contact<V, Self::Tag>)) {
        if position.y <= reach {
            visit(&Contact::new(V::y(), position.y, "grass"));
        }
    }
}

#[test]
fn a_richer_sweep_gets_overlap_recovery_and_its_tag_back() {
    let moved = walk(
        &mut Ground,
        V::y() * -0.3,
        V::new(1.0, -1.0, 0.0),
        1.0,
        V::y(),
        false,
        &Default::default(),
    )
    .unwrap();
    near(moved.position, [1.0, 0.02, 0.0]);
    assert_eq!(moved.floor.unwrap().tag, "grass");
}

#[test]
fn a_sweep_that_answers_nonsense_gives_no_nan() {
    for answer in [
        (f64::NAN, V::y()),
        (0.5, V::y() * f64::NAN),
        (-3.0, V::y()),
        (0.5, V::zeros()),
        (f64::INFINITY, V::y()),
    ] {
        let moved = walk(
            &mut |_, _, _| Some(answer),
            V::zeros(),
            -V::y(),
            1.0,
            V::y(),
            true,
            &Default::default(),
        )
        .unwrap();
        assert!((moved.position + moved.velocity).iter().all(|part| part.is_finite()));
    }
}

#[test]
fn bad_input_is_named_and_a_pause_moves_nothing() {
    let call = |position, velocity, dt, up| {
        collide_and_slide(&mut Ground, position, velocity, dt, up, &Default::default())
    };
    let (nan, y) = (V::x() * f64::NAN, V::y());
    for (refused, cause) in [
        (call(nan, y, 1.0, y), "`position` is NaN"),
        (call(y, nan, 1.0, y), "`velocity` is NaN"),
        (call(y, y, f64::INFINITY, y), "`dt` is NaN or infinite"),
        (call(y, y, -1.0, y), "`dt` is -1"),
        (call(y, y, 1.0, V::zeros()), "`up` is a zero vector"),
        (call(y, y * 1.0e300, 1.0, y), "the limit is"),
    ] {
        assert!(refused.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(call(-y, y, 0.0, y).map(|paused| (paused.position, paused.velocity)), Ok((-y, y)));
}

#[test]
fn slope_maths_takes_any_normal() {
    for length in [1.0e-30, 1.0, 1.0e30] {
        assert!((slope_angle(Vector2::new(length, length * 3.0_f32.sqrt())) - 30.0).abs() < 1.0e-4);
    }
    assert_eq!([V::zeros(), V::x() * f64::NAN, -V::y()].map(slope_angle), [0.0, 0.0, 180.0]);
    near(project_on_slope(V::new(1.0, 1.0, 0.0), V::y() * 2.0), [1.0, -3.0, 0.0]);
}

/// The answer is the motion itself, or lies on one plane, on two, or at the origin: this tries them all.
fn nearest_allowed(motion: V, normals: &[V]) -> V {
    let mut candidates = vec![motion];
    for (index, a) in normals.iter().enumerate() {
        candidates.push(motion - a * a.dot(&motion));
        let creases = normals[..index].iter().map(|b| a.cross(b).normalize());
        candidates.extend(creases.map(|crease| crease * crease.dot(&motion)));
    }
    candidates.retain(|candidate| normals.iter().all(|normal| normal.dot(candidate) > -1.0e-12));
    let nearest =
        candidates.into_iter().min_by(|a, b| (a - motion).norm().total_cmp(&(b - motion).norm()));
    nearest.unwrap_or_default()
}

#[test]
fn a_slide_from_a_corner_makes_the_nearest_allowed_motion_whichever_plane_is_met_first() {
    /// Planes that are all a skin from the origin, which reports the first that the motion goes into.
    struct Corner<'a>(&'a [V]);

    impl Sweep<V> for Corner<'_> {
        type Tag = ();

        fn cast(&mut self, cast: &Cast<V>) -> Option<Hit<V>> {
            let normal = self.0.iter().find(|normal| normal.dot(&cast.motion) < -1.0e-8)?;
            Some(Hit::new(0.0, Contact::new(*normal, cast.skin, ())))
        }
    }

    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = || V::from_fn(|_, _| rng.f64() - 0.5).normalize();
    for round in 0..300 {
        let (motion, mut normals) = (random(), Vec::new());
        normals.resize_with(1 + round % 5, &mut random);
        let expected = nearest_allowed(motion, &normals);
        for _ in 0..normals.len() {
            normals.rotate_left(1);
            let moved = collide_and_slide(
                &mut Corner(&normals),
                V::zeros(),
                motion,
                1.0,
                V::y(),
                &Default::default(),
            );
            near(moved.unwrap().position, expected.into());
        }
    }
}
