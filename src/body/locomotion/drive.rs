//! The calls that a game makes. They check their input, and lend the moves the body and its memory.

use super::super::motion::{kept_apart, still_inherited};
use super::super::prelude::{DVec, Maths, to_f64, to_real};
use super::super::space;
use super::moves::{Moves, Tick};
use super::prelude::*;
use crate::error;
use std::sync::Arc;

/// A wish is cut to this length, so that its square is a number. Any length from 1 on asks for the top speed.
const LONGEST_WISH: f64 = 1.0e6;

impl Locomotion {
    /// Sets the `velocity` of `body` for a move of `dt` seconds, gravity included, and returns whether
    /// it has just jumped. For ladders and water, call [`drive_in`](Self::drive_in) instead.
    ///
    /// `wish` is where the player steers, and at a length of 1 or more asks for the top speed. Only its horizontal part
    /// makes it run. `jump` is whether the button is down; with a `wish` that points down, a press drops through a one-way.
    ///
    /// Speeds are relative to the platform, in the air too, and walls take from them. A floating body steers every way, as on a
    /// floor, and neither falls nor jumps. A `dt` of 0 is a pause.
    ///
    /// # Errors
    /// A non-finite or negative number, a fraction above 1, or a velocity too large to hold.
    pub fn drive(
        &self,
        body: &mut CharacterBody,
        wish: Coordinates,
        jump: bool,
        dt: Real,
    ) -> Result<bool, Error> {
        self.drive_moves(body, None, (wish, jump), dt)
    }

    /// [`drive`](Self::drive) in a `world` whose ladders and water are in the body's `Surfaces`.
    ///
    /// The character climbs a ladder when `wish` points up or down, or at the ladder or away from it. It swims
    /// where it would float, every way that `wish` points, and also swims up while `jump` is down.
    ///
    /// # Errors
    /// As for `drive`, or a presence body that cannot move.
    pub fn drive_in<'w>(
        &self,
        body: &mut CharacterBody,
        world: impl Into<WorldMut<'w>>,
        wish: Coordinates,
        jump: bool,
        dt: Real,
    ) -> Result<bool, Error> {
        self.drive_moves(body, Some(&mut world.into()), (wish, jump), dt)
    }

    /// Has the next [`drive`](Self::drive) begin a jump of `height` world units from wherever the character is, as
    /// when it bounces off an enemy. If the button is down during the jump, its release shortens that.
    ///
    /// # Errors
    /// A non-finite or negative `height`.
    pub fn jump(&self, body: &mut CharacterBody, height: Real) -> Result<(), Error> {
        error::not_negative("height", height.into())?;
        memory_mut(body).jump.asked = Some(height);
        Ok(())
    }

    /// Has the next [`drive`](Self::drive) begin a dash along `direction`, or the way that the character faces if that is
    /// zero. Gravity and steering wait until it is over.
    ///
    /// Returns whether it will dash, which it does not during the cooldown or with no air dash left.
    ///
    /// # Errors
    /// A non-finite `direction`.
    pub fn dash(&self, body: &mut CharacterBody, direction: Coordinates) -> Result<bool, Error> {
        let direction = shortened(body, direction.checked("direction")?);
        let mut moves = *memory_mut(body);
        let dashes = moves.dash.begin(self, body, direction, moves.facing.direction);
        body.moves = moves;
        Ok(dashes)
    }

    /// Has the character crouch while `is_down`, and stand up as soon as it has room. Call it on every tick, before
    /// [`drive`](Self::drive), with the `shapes` for standing and for crouching. Returns whether it crouches.
    ///
    /// On a floor its feet stay where they are, and in the air it pulls them up.
    ///
    /// # Errors
    /// A shape that cannot be swept, a body with several solid colliders, or a presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let shapes = [SharedShape::capsule_y(0.5, 0.4), SharedShape::capsule_y(0.1, 0.4)];
    /// assert!(Locomotion::default().crouch(&mut player, &mut world, &shapes, true).unwrap());
    /// ```
    pub fn crouch<'w>(
        &self,
        body: &mut CharacterBody,
        world: impl Into<WorldMut<'w>>,
        shapes: &[SharedShape; 2],
        is_down: bool,
    ) -> Result<bool, Error> {
        let mut crouch = body.moves.crouch;
        crouch.ask(body, &mut world.into(), shapes, is_down)?;
        body.moves.crouch = crouch;
        let is_known = |known: &[SharedShape; 2]| {
            known.iter().zip(shapes).all(|(a, b)| Arc::ptr_eq(&a.0, &b.0))
        };
        if !body.stances.as_ref().is_some_and(is_known) {
            body.stances = Some(shapes.clone());
        }
        Ok(crouch.is_on)
    }

    /// Whether the character [crouches](Self::crouch). Default `false`.
    pub fn is_crouching(&self, body: &CharacterBody) -> bool {
        body.moves.crouch.is_on
    }

    /// What the character is doing after its last move, for choosing an animation.
    pub fn get_activity(&self, body: &CharacterBody) -> Activity {
        memory(body)
            .activity(body, body.velocity - body.config.space.vector_from_world(added_frame(body)))
    }

    /// The unit direction that the character faces, for turning its model. It follows the wish at `turn_speed`, a ladder, and a
    /// platform's turn. It is horizontal unless the character floats, and `None` until that is first steered.
    pub fn get_facing(&self, body: &CharacterBody) -> Option<Coordinates> {
        body.moves.facing.direction
    }

    /// Has the character face `direction` at once. Any length will do.
    ///
    /// # Errors
    /// A zero or non-finite `direction`.
    pub fn set_facing(
        &self,
        body: &mut CharacterBody,
        direction: Coordinates,
    ) -> Result<(), Error> {
        let space = body.config.space;
        let direction = space.vector_to_world(direction).checked_direction("direction")?;
        body.moves.facing.direction = Some(space.vector_from_world(direction));
        Ok(())
    }

    fn drive_moves(
        &self,
        body: &mut CharacterBody,
        world: Option<&mut WorldMut>,
        (wish, jump): (Coordinates, bool),
        dt: Real,
    ) -> Result<bool, Error> {
        let gait = &self.in_world(body.length_unit);
        gait.check()?;
        let wish = shortened(body, wish.checked("wish")?);
        let before = (body.velocity.checked("velocity")?, body.state);
        if error::not_negative("dt", dt.into())? == 0.0 {
            return Ok(false);
        }
        let skipped =
            body.state.undriven_for.map_or(0.0, |time| (time - body.state.last_move.dt).max(0.0));
        let mut moves = memory(body);
        let outcome = relative_to_platform(body, |body| {
            moves.drive(&mut Tick::new(body, gait, wish, [dt, skipped]), world, jump)
        });
        match outcome.and_then(|has_jumped| body.velocity.checked("velocity").map(|_| has_jumped)) {
            Ok(has_jumped) => {
                (body.moves, body.state.undriven_for) = (moves, Some(0.0));
                Ok(has_jumped)
            }
            Err(error) => {
                (body.velocity, body.state) = before;
                Err(error)
            }
        }
    }
}

fn shortened(body: &CharacterBody, wish: Coordinates) -> Coordinates {
    let space = &body.config.space;
    space.vector_from_world(space.vector_to_world(wish).clamp_length_max(LONGEST_WISH))
}

/// What the moves remember, less what a teleport has made them forget.
fn memory(body: &CharacterBody) -> Moves {
    if body.state.undriven_for.is_some() { body.moves } else { body.moves.teleported() }
}

fn memory_mut(body: &mut CharacterBody) -> &mut Moves {
    body.moves = memory(body);
    body.state.undriven_for.get_or_insert(0.0);
    &mut body.moves
}

/// The part of `velocity` that a platform has added, unless `platform_on_leave` keeps that apart.
fn added_frame(body: &CharacterBody) -> DVec {
    let whole = body.config.space.vector_to_world(body.velocity) + to_f64(body.launch_across());
    let inherited = still_inherited(&body.config, &body.state.platform, whole);
    inherited - kept_apart(&body.config, inherited)
}

/// Has `steer` see a `velocity` that is relative to the platform that the body has left, whatever `platform_on_leave` says.
fn relative_to_platform<R>(
    body: &mut CharacterBody,
    steer: impl FnOnce(&mut CharacterBody) -> R,
) -> R {
    let (frame, space) = (added_frame(body), body.config.space);
    if frame == DVec::ZERO {
        return steer(body);
    }
    body.velocity -= space.vector_from_world(frame);
    let kept = std::mem::replace(&mut body.state.platform.velocity, to_real(frame));
    let result = steer(body);
    // A ladder or water has taken the platform's place.
    if body.state.platform.inherited != Default::default() {
        body.velocity += space.vector_from_world(frame);
        let whole = to_real(space.vector_to_world(body.velocity)) + body.launch_across();
        let platform = &mut body.state.platform;
        (platform.velocity, platform.inherited, platform.last_velocity) =
            (kept, to_real(frame), whole);
    }
    result
}
