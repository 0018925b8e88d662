//! Storing and loading what `Locomotion` remembers.

use super::locomotion::Moves;
use super::prelude::*;
use super::space::Coordinates;
use super::{v2, v3};
use crate::error;

/// A field that may hold NaN or an infinity when it is loaded.
trait Stored: Copy {
    fn is_sound(self) -> bool {
        true
    }
}

impl Stored for bool {}
impl Stored for u32 {}

impl Stored for Real {
    fn is_sound(self) -> bool {
        self.is_finite()
    }
}

impl Stored for Coordinates {
    fn is_sound(self) -> bool {
        self.is_finite()
    }
}

impl<T: Stored> Stored for Option<T> {
    fn is_sound(self) -> bool {
        self.is_none_or(T::is_sound)
    }
}

/// Pairs each stored name with its move and field.
macro_rules! store_moves {
    ($($stored:ident: $owner:ident.$field:ident,)+) => {
        pub(super) fn store(moves: &Moves) -> (v2::Jump, v3::Moves) {
            let jump = &moves.jump;
            let (was_held, waiting, is_spent) = (jump.was_held, jump.waiting, jump.is_spent);
            (
                v2::Jump { was_held, waiting, is_spent, can_shorten: jump.rise.is_some() },
                v3::Moves { $($stored: moves.$owner.$field,)+ },
            )
        }

        pub(super) fn load(button: v2::Jump, stored: v3::Moves) -> Result<Moves, Error> {
            let mut moves = Moves::default();
            $(
                error::finite(stringify!($stored), stored.$stored.is_sound())?;
                moves.$owner.$field = stored.$stored;
            )+
            error::not_negative("jump", button.waiting.unwrap_or(0.0).into())?;
            let jump = &mut moves.jump;
            (jump.was_held, jump.waiting, jump.is_spent) = (button.was_held, button.waiting, button.is_spent);
            Ok(moves)
        }
    };
}

store_moves! {
    jump_asked: jump.asked,
    air_jumps_made: jump.air_jumps_made,
    jump_rise: jump.rise,
    jump_climb: jump.climb,
    jump_added: jump.added,
    is_jump_unheld: jump.is_unheld,
    jump_slope: jump.slope,
    wall_normal: wall.normal,
    since_wall: wall.since,
    is_wall_sliding: wall.is_sliding,
    unsteered_for: wall.unsteered_for,
    dash_direction: dash.direction,
    dash_left: dash.left,
    dash_cooldown: dash.cooldown,
    air_dashes_made: dash.air_dashes_made,
    is_crouching: crouch.is_on,
    is_climbing: climb.is_on,
    onto_ledge: climb.onto_ledge,
    off_ladder_for: climb.off_for,
    is_swimming: swim.is_on,
    is_leaping: swim.is_leaping,
    facing: facing.direction,
}

/// What a state from before version 3 lacks, whose last move lasted `dt`. A release took from any upward speed then.
pub(super) fn migrate(button: v2::Jump, dt: Real) -> v3::State {
    let (jump_rise, jump_added) =
        if button.can_shorten { (Some(Real::MAX), Real::MAX) } else { (None, 0.0) };
    v3::State {
        undriven_for: (button != v2::Jump::default()).then_some(dt),
        moves: v3::Moves { jump_rise, jump_added, ..Default::default() },
        ..Default::default()
    }
}
