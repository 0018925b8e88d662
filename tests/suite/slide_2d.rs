//! `slide`, with the semantics of Unity's `Rigidbody2D.Slide`.

use crate::common;

use common::dim2::*;
use common::{near, near_xy, xy};
use rapier_slide::Error;

/// A ball of radius 0.48, which with the default skin stays 0.5 from everything.
fn ball(s: &mut Stage, kind: RigidBodyType, x: f32, y: f32) -> RigidBodyHandle {
    let body = RigidBodyBuilder::new(kind).translation(s.world_xy(x, y));
    s.world.insert(body, ColliderBuilder::ball(0.48 * s.unit)).0
}

fn kinematic_ball(s: &mut Stage, x: f32, y: f32) -> RigidBodyHandle {
    ball(s, RigidBodyType::KinematicPositionBased, x, y)
}

/// No anchor, no gravity, and nothing applied.
fn bare(s: &Stage) -> SlideMovement {
    let mut movement = SlideMovement::scaled(s.unit);
    (movement.surface_anchor, movement.gravity, movement.apply) =
        (Vector::ZERO, Vector::ZERO, SlideApply::Never);
    movement
}

/// Slides for one second.
fn go(
    s: &mut Stage,
    body: RigidBodyHandle,
    x: f32,
    y: f32,
    movement: &SlideMovement,
) -> SlideResults {
    let velocity = s.world_xy(x, y);
    slide(&mut s.world, body, velocity, 1.0, movement).unwrap()
}

fn end_of(
    s: &mut Stage,
    body: RigidBodyHandle,
    x: f32,
    y: f32,
    movement: &SlideMovement,
) -> common::Vec2 {
    let results = go(s, body, x, y, movement);
    s.metres(results.position)
}

#[test]
fn the_defaults_are_unitys() {
    let m = SlideMovement::default();
    assert_eq!(
        (m.max_iterations, m.surface_slide_angle.to_degrees(), m.gravity_slip_angle.to_degrees()),
        (3, 90.0, 90.0)
    );
    assert_eq!(
        [m.surface_up, m.surface_anchor, m.gravity],
        [xy(0.0, 1.0), xy(0.0, -1.0), xy(0.0, -9.81)]
    );
}

#[test]
fn it_slides_until_the_distance_or_the_iterations_are_used_up() {
    each_of(
        [(1, xy(1.0, 0.5), 3.0), (2, xy(2.0, 0.5), 2.0), (3, xy(2.0, 0.5), 2.0)],
        |s, (most, end, left)| {
            let (floor, wall) = (s.floor(), s.slab([2.5, 3.0], [0.0, 9.0]));
            let (body, mut movement) = (kinematic_ball(s, 0.0, 1.5), bare(s));
            movement.max_iterations = most;
            let results = go(s, body, 4.0, -4.0, &movement);
            near_xy(s.metres(results.position), end, 1.0e-5);
            near_xy(s.metres(results.remaining_velocity), xy(left, -left), 1.0e-5);
            assert_eq!((results.iterations_used, results.surface_hit), (most.min(2), None));
            assert_eq!(results.slide_hit.unwrap().collider, if most == 1 { floor } else { wall });

            let free = go(s, body, -3.0, 0.0, &movement);
            assert_eq!(
                (free.iterations_used, free.remaining_velocity, free.slide_hit),
                (1, Vector::ZERO, None)
            );
        },
    );
}

#[test]
fn it_slides_only_along_surfaces_flatter_than_the_slide_angle() {
    let cases = [
        (30.0_f32, 40.0_f32, 1.0, true),
        (30.0, 20.0, 1.0, false),
        (90.0, 90.0, 1.0, true),
        (90.0, 89.0, 1.0, false),
        (120.0, 90.0, 1.0, false),
        (120.0, 0.0, 0.0, true),
        (120.0, 90.0, -1.0, true),
    ];
    each_of(cases, |s, (surface, limit, up, slides)| {
        let (sin, cos) = surface.to_radians().sin_cos();
        let (normal, along) = (xy(-sin, cos), xy(cos, sin));
        s.add(ColliderBuilder::new(SharedShape::halfspace(
            s.world_xy(normal.x, normal.y) / s.unit,
        )));
        let (body, mut movement) = (kinematic_ball(s, normal.x * 1.5, normal.y * 1.5), bare(s));
        (movement.surface_slide_angle, movement.surface_up) = (limit.to_radians(), Vector::Y * up);
        let velocity = (along - normal) * 2.0;
        let results = go(s, body, velocity.x, velocity.y, &movement);
        near_xy(
            s.metres(results.position),
            normal * 0.5 + along * if slides { 2.0 } else { 1.0 },
            1.0e-5,
        );
    });
}

#[test]
fn the_anchor_holds_the_body_to_a_surface_within_its_reach() {
    each_of(
        [(0.0, -1.0, 0.8, 0.5), (0.0, -1.0, 1.2, 1.7), (0.0, 0.0, 0.8, 1.3), (0.0, 3.0, 0.8, 3.5)],
        |s, (x, y, rise, ends)| {
            s.floor();
            s.slab([-9.0, 9.0], [4.0, 5.0]);
            let (body, mut movement) = (kinematic_ball(s, 0.0, 0.5), bare(s));
            movement.surface_anchor = s.world_xy(x, y);
            let results = go(s, body, 2.0, rise, &movement);
            near_xy(s.metres(results.position), xy(2.0, ends), 1.0e-5);
            assert_eq!(results.surface_hit.is_some(), (ends - 0.5 - rise).abs() > 0.01);
        },
    );
}

#[test]
fn gravity_is_a_velocity_that_never_builds_up() {
    each(|s| {
        let floor = s.floor();
        let (body, movement) = (kinematic_ball(s, 0.0, 3.0), SlideMovement::scaled(s.unit));
        for (height, hit) in [(2.019, None), (1.038, None), (0.5, Some(floor))] {
            let results = slide(&mut s.world, body, Vector::ZERO, 0.1, &movement).unwrap();
            near_xy(s.place_of(body), xy(0.0, height), 1.0e-5);
            assert_eq!(
                (results.surface_hit.map(|hit| hit.collider), results.iterations_used),
                (hit, 0)
            );
        }
    });
}

#[test]
fn gravity_slips_only_when_idle_on_a_slope_steeper_than_the_slip_angle() {
    each_of(
        [
            (20.0_f32, 0.0, 1.0, true),
            (40.0, 0.0, 1.0, false),
            (20.0, -1.0e-4, 1.0, false),
            (40.0, 0.0, 0.0, true),
        ],
        |s, (limit, speed, up, slips)| {
            s.slope(30.0);
            let rest = xy(0.0, 0.5 / 30.0_f32.to_radians().cos());
            let (body, mut movement) = (kinematic_ball(s, 0.0, rest.y + 1.0), bare(s));
            (movement.gravity, movement.gravity_slip_angle, movement.surface_up) =
                (s.world_xy(0.0, -3.0), limit.to_radians(), Vector::Y * up);
            // Two metres of the fall are left, and the slope's sine is a half.
            let slip = if slips { -xy(0.75_f32.sqrt(), 0.5) } else { xy(0.0, 0.0) };
            near_xy(end_of(s, body, speed, 0.0, &movement), rest + slip, 0.0002);
        },
    );
}

#[test]
fn the_result_is_applied_now_deferred_or_only_returned() {
    use RigidBodyType::*;
    each_of([KinematicPositionBased, KinematicVelocityBased, Fixed, Dynamic], |s, kind| {
        s.world.gravity = Vector::ZERO;
        let (body, mut movement) = (ball(s, kind, 0.0, 0.0), bare(s));
        near(end_of(s, body, 2.0, 0.0, &movement).x, 2.0, 1.0e-6);
        s.world.step();
        assert_eq!(s.place_of(body).x, 0.0);

        movement.apply = SlideApply::Now;
        go(s, body, 2.0, 0.0, &movement);
        assert_eq!(s.world.intersect_point(s.world_xy(2.0, 0.0), QueryFilter::new()).count(), 1);

        movement.apply = SlideApply::NextStep;
        let velocity = s.world_xy(1.0, 0.0);
        let refusal = slide(&mut s.world, body, velocity, 1.0, &movement).err();
        assert_eq!(
            (refusal, s.place_of(body).x),
            ((kind != KinematicPositionBased).then_some(Error::CannotDefer), 2.0)
        );
        s.world.step();
        assert_eq!(s.place_of(body).x, if refusal.is_none() { 3.0 } else { 2.0 });
    });
}

#[test]
fn the_options_choose_the_start_the_colliders_and_the_layers() {
    each(|s| {
        let groups = |memberships, filter| {
            InteractionGroups::all().with_memberships(memberships).with_filter(filter)
        };
        s.add(
            s.slab_collider([5.0, 5.5], [-9.0, 9.0])
                .collision_groups(groups(Group::GROUP_1, Group::ALL)),
        );
        s.add(
            s.slab_collider([8.0, 8.5], [-9.0, 9.0])
                .collision_groups(groups(Group::GROUP_2, Group::ALL)),
        );
        let body = kinematic_ball(s, 0.0, 0.0);
        let at =
            |s: &Stage, x| ColliderBuilder::ball(0.48 * s.unit).translation(s.world_xy(x, 0.0));
        let nose = s.world.insert_collider(
            at(s, 1.0).collision_groups(groups(Group::ALL, Group::GROUP_2)),
            Some(body),
        );
        let feeler = s.world.insert_collider(at(s, 2.0).sensor(true), Some(body));
        let start = s.world_xy(6.1, 0.0);
        type Choice<'a> = &'a dyn Fn(&mut SlideMovement);
        let cases: [(Choice, f32); 8] = [
            (&|_| {}, 4.5),
            (&|m| m.layer_mask = Some(Group::GROUP_1), 3.5),
            (&|m| m.layer_mask = Some(Group::GROUP_2), 6.5),
            (&|m| m.use_attached_sensors = true, 2.5),
            (&|m| m.selected_collider = Some(nose), 6.5),
            (&|m| (m.selected_collider, m.use_attached_sensors) = (Some(nose), true), 6.5),
            (&|m| m.selected_collider = Some(feeler), 2.5),
            (&|m| m.start_position = Some(start), 6.5),
        ];
        for (choose, stop) in cases {
            let mut movement = bare(s);
            choose(&mut movement);
            near_xy(end_of(s, body, 20.0, 0.0, &movement), xy(stop, 0.0), 1.0e-5);
        }
    });
}

#[test]
fn a_body_may_be_a_polyline() {
    each(|s| {
        s.slab([5.0, 6.0], [-9.0, 9.0]);
        let (hook, movement) = (
            s.mover(RigidBodyType::Fixed, s.sheet_collider(&[[0.0, 0.0], [0.0, 1.0], [2.0, 1.0]])),
            bare(s),
        );
        near_xy(end_of(s, hook, 9.0, 0.0, &movement), xy(2.98, 0.0), 1.0e-5);
    });
}

#[test]
fn bad_input_is_named_and_moves_nothing() {
    let s = &mut Stage::new(1.0, 1.0);
    let (floor, body) = (s.floor(), kinematic_ball(s, 0.0, 1.0));
    let (empty, removed) =
        (s.world.insert_body(RigidBodyBuilder::fixed()), kinematic_ball(s, 5.0, 1.0));
    s.world.remove_body(removed);
    let before = format!("{:?}", s.world.bodies);
    let mut says = |body, velocity, dt, spoil: &dyn Fn(&mut SlideMovement), cause: &str| {
        let mut movement = SlideMovement::default();
        spoil(&mut movement);
        let message = slide(&mut s.world, body, velocity, dt, &movement).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    };
    says(body, Vector::NAN, 0.1, &|_| {}, "`velocity`");
    says(body, Vector::X, -0.1, &|_| {}, "`dt`");
    says(removed, Vector::X, 0.1, &|_| {}, "removed");
    says(empty, Vector::X, 0.1, &|_| {}, "no usable collider");
    says(body, Vector::X, 0.1, &|m| m.selected_collider = Some(floor), "another body");
    says(body, Vector::X, 0.1, &|m| m.gravity = Vector::NAN, "`gravity`");
    says(body, Vector::X, 0.1, &|m| m.surface_anchor = Vector::INFINITY, "`surface_anchor`");
    says(body, Vector::X, 0.1, &|m| m.start_position = Some(Vector::NAN), "`start_position`");
    says(body, Vector::X, 0.1, &|m| m.surface_slide_angle = 60.0, "looks like degrees");
    says(body, Vector::X, 0.1, &|m| m.max_iterations = 0, "`max_iterations`");
    assert_eq!(format!("{:?}", s.world.bodies), before);
}
