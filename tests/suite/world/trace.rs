//! The trace of a move.

crate::common::in_spaces!(
    [dim2, dim3, planar],
    mod tests {
        use rapier_slide::Phase;

        #[test]
        fn the_trace_shows_a_step_going_up_forward_and_down_and_changes_nothing() {
            each(|s| {
                s.floor();
                let kerb = s.slab([0.3, 5.0], [0.0, 0.2]);
                let step = 0.3 * s.unit;
                let [mut body, mut control] =
                    [(); 2].map(|()| s.spawn_with(Figure::Box, 0.0, 0.0, |b| b.step_height(step)));
                body.set_tracing(true);
                s.stride(&mut body, 6.0);
                s.stride(&mut control, 6.0);
                assert!(
                    body.translation() == control.translation() && control.trace().count() == 0
                );

                let casts: Vec<_> = body
                    .trace()
                    .filter_map(|event| match event {
                        TraceEvent::Cast { phase, from, to, hit, .. } => Some((
                            phase,
                            s.metres(from),
                            s.metres(to - from),
                            hit.map(|hit| hit.collider),
                        )),
                        _ => None,
                    })
                    .collect();
                let expected = [
                    (Phase::Slide, xy(0.0, 0.51), xy(0.1, 0.0), Some(kerb)),
                    (Phase::Step, xy(0.04, 0.51), xy(0.0, 0.3), None),
                    (Phase::Step, xy(0.04, 0.81), xy(0.06, 0.0), None),
                    (Phase::Step, xy(0.1, 0.81), xy(0.0, -0.3), Some(kerb)),
                    (Phase::Step, xy(0.1, 0.71), xy(0.075, 0.0), None),
                ];
                assert_eq!(casts.len(), expected.len());
                for (found, expected) in casts.into_iter().zip(expected) {
                    assert_eq!((found.0, found.3), (expected.0, expected.3));
                    near_xy(found.1, expected.1, 0.001);
                    near_xy(found.2, expected.2, 0.001);
                }
                assert!(
                    matches!(body.trace().next(), Some(TraceEvent::Contact { gap, .. }) if (gap / s.unit - SKIN).abs() < 1.0e-5)
                );
                body.set_tracing(false);
                assert_eq!(body.trace().count(), 0);
            });
        }
    }
);
