//! Curved shapes, where the search for the nearest points ends on very thin simplices.

use rapier_slide::dim3::ExactDispatcher;
use rapier3d::parry::query::{QueryDispatcher, ShapeCastOptions};
use rapier3d::prelude::*;

#[test]
fn a_capsule_beside_a_cone_is_never_taken_to_be_inside_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = || Vector::from_array([(); 3].map(|()| rng.f32() - 0.5));
    for round in 0..100_000 {
        // Built from the answer: one end of the capsule is 0.25 above `foot`, and the other further off.
        let out = random().with_y(0.0).normalize();
        let normal = (out * 0.8 + Vector::Y * 0.3).normalize();
        let foot = (out * 0.3 - Vector::Y * 0.4).lerp(Vector::Y * 0.4, [0.0, 0.01, 0.5][round % 3]);
        let (turn, along) = (Rotation::from_scaled_axis(random() * 3.0), random());
        let (normal, end) = (turn * normal, turn * (foot + normal * 0.35));
        let capsule = Capsule::new(end, end + along * along.dot(normal).signum(), 0.1);
        let (pose, cone) = (Pose::from_parts(Vector::ZERO, turn), Cone::new(0.4, 0.3));
        let options = ShapeCastOptions { target_distance: 0.3, ..Default::default() };
        let hit = ExactDispatcher::default().cast_shapes(&pose, normal, &capsule, &cone, options);
        let hit = hit.unwrap().unwrap();
        let way = hit.witness1 - turn * hit.witness2;
        assert!(way.distance(normal * 0.25) < 0.0001, "round {round}: {hit:?}");
    }
}
