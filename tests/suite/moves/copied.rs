//! The moves, compiled as a game's own copy of them. So they use nothing that is private to the library.

mod prelude {
    pub use rapier_slide::dim3::{Ladder, Locomotion, WorldMut};
    pub use rapier_slide::{
        Activity, CharacterBody3D as CharacterBody, Error, MotionMode, ShapeAnchor,
    };
    pub use rapier3d::prelude::{Real, SharedShape, Vector as Coordinates};
}

#[path = "../../../src/body/locomotion/moves/mod.rs"]
#[allow(dead_code, clippy::unnecessary_cast)]
mod moves;

use crate::common::dim3::*;

#[test]
fn a_games_own_copy_of_the_moves_plays_as_the_librarys() {
    each(|s| {
        s.floor();
        let (mut gait, mut copy, dt) =
            (Locomotion::scaled(s.unit), moves::Moves::default(), s.dt());
        gait.air_jumps = 1;
        let [mut ours, mut theirs] = [(); 2].map(|()| s.spawn(Figure::Capsule, 0.0, 0.0));
        let jumps = (0..120).filter(|tick| {
            let (wish, jump) = (Vector::X * s.flip, tick % 20 > 5);
            let tick = &mut moves::Tick::new(&mut theirs, &gait, wish, [dt, 0.0]);
            let has_jumped = copy.drive(tick, None, jump).unwrap();
            assert_eq!(gait.drive(&mut ours, wish, jump, dt), Ok(has_jumped));
            for body in [&mut ours, &mut theirs] {
                body.move_and_slide(&mut s.world, dt).unwrap();
            }
            assert_eq!(ours.translation(), theirs.translation());
            has_jumped
        });
        assert!(jumps.count() >= 3);
    });
}
