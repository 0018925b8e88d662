//! The ready-made moves.

use crate::body::{Who, body_exports};
use crate::fault::Result;
use crate::settings::GivenLocomotion;
use crate::shadow::Shadow;
use crate::space::slide::Locomotion;
use crate::space::*;

impl GivenLocomotion {
    fn in_world(&self, shadow: &Shadow) -> Locomotion {
        self.over(Locomotion::scaled(shadow.params.length_unit))
    }
}

body_exports! {
    body, shadow;

    /// `looks` is whether the shadow was brought up to date, for ladders and water.
    fn locomotion_drive(gait: GivenLocomotion, wish: Vector, jump: bool, dt: Real, looks: bool) -> bool {
        let gait = gait.in_world(shadow);
        if looks { gait.drive_in(body, shadow.world(), wish, jump, dt)? } else { gait.drive(body, wish, jump, dt)? }
    }

    fn locomotion_jump(gait: GivenLocomotion, height: Real) -> () { gait.in_world(shadow).jump(body, height)? }
    fn locomotion_dash(gait: GivenLocomotion, direction: Vector) -> bool { gait.in_world(shadow).dash(body, direction)? }
    fn locomotion_activity(gait: GivenLocomotion) -> u8 { gait.in_world(shadow).get_activity(body) as u8 }
    fn locomotion_is_crouching() -> bool { Locomotion::default().is_crouching(body) }
    fn locomotion_facing() -> Option<Vector> { Locomotion::default().get_facing(body) }
    fn locomotion_set_facing(direction: Vector) -> () { Locomotion::default().set_facing(body, direction)? }
}

exports! {
    fn locomotion_defaults(_shadow, length_unit: Real) -> Result<Locomotion> {
        Ok(Locomotion::scaled(length_unit))
    }

    /// `has_new_shapes` is whether a standing and a crouching shape were just sent.
    fn locomotion_crouch(shadow, who: Who, gait: GivenLocomotion, has_new_shapes: bool, is_down: bool) -> Result<(Vector, bool)> {
        shadow.with(&who, |character, shadow| {
            let stances = match character.stances.take().filter(|_| !has_new_shapes) {
                Some(stances) => stances,
                None => {
                    let crouching = shadow.take_shape()?;
                    [shadow.take_shape()?, crouching]
                }
            };
            let (gait, stances) = (gait.in_world(shadow), character.stances.insert(stances));
            Ok(gait.crouch(&mut character.body, shadow.world(), stances, is_down)?)
        })
    }
}
