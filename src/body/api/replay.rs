//! Playing a character's last ticks again, in a world that is not stepped.

use super::character::CharacterBody;
use super::prelude::*;
use super::rollback::State;
use super::space;
use super::world::{ReplayWorld, WorldMut};

impl CharacterBody {
    /// Goes back to `saved`, and calls `tick` for each of the `inputs`: for a client that has heard from its server.
    ///
    /// `tick` is your game's tick for this character, less the physics step. It steers the character and moves it. The world is not
    /// stepped, and nothing in it is pushed again. Bodies are met where they are now, unless `tick` [puts them
    /// back](ReplayWorld::put_back) first. With the same state, input and platforms, the character ends where it was, bit for bit.
    ///
    /// Call it after a physics step, since each tick is taken to have had its step.
    ///
    /// # Errors
    /// The first error of `tick`, or a presence body that is removed or not kinematic. The character then has the state
    /// that it had before.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let saved = player.state();
    /// player.replay(&mut world, saved, [6.0, 6.0, -3.0], |player, world, speed| {
    ///     player.velocity.x = speed;
    ///     player.move_and_slide(world, dt)
    /// }).unwrap();
    /// assert!((player.translation().x - 0.15).abs() < 1e-6);
    /// ```
    #[doc(alias = "reconcile", alias = "resimulate")]
    pub fn replay<'w, Input, Output>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        saved: State,
        inputs: impl IntoIterator<Item = Input>,
        mut tick: impl FnMut(&mut Self, &mut ReplayWorld, Input) -> Result<Output, Error>,
    ) -> Result<(), Error> {
        let mut inputs = inputs.into_iter();
        self.replay_in(world.into(), saved, &mut |body, world| {
            inputs.next().map(|input| tick(body, world, input).map(drop))
        })
    }

    fn replay_in(
        &mut self,
        world: WorldMut,
        saved: State,
        next_tick: NextTick,
    ) -> Result<(), Error> {
        let (present, log, mut past) = (self.state(), self.log.clone(), ReplayWorld::new(world));
        self.restore(&mut past, saved)?;
        let outcome = loop {
            let target = *past.world.bodies[self.presence.handle].next_position();
            past.world.place(self.presence.handle, target);
            match next_tick(self, &mut past) {
                Some(Ok(())) => past.pass_time(),
                end => break end.unwrap_or(Ok(())),
            }
        };
        let world = past.end();
        if outcome.is_err() {
            self.restore(world, present)?;
            self.log = log;
        } else if self.get_floor_collider() == present.state.contacts.floor_collider() {
            // The floor has borne the character's weight all along, and has felt nothing of the replay.
            self.state.platform.load = present.state.platform.load;
        }
        outcome
    }
}

/// Makes the next tick, if there is one.
type NextTick<'a> =
    &'a mut dyn FnMut(&mut CharacterBody, &mut ReplayWorld) -> Option<Result<(), Error>>;
