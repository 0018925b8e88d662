//! Moving many characters in one call.

use super::character::CharacterBody;
use super::prelude::*;
use super::presence::solids;
use super::space;
use super::tick::TickInput;
use super::undo::PushedBodies;
use super::world::{Clock, WorldMut};
use crate::CrowdError;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Fewer moves than this are not worth another thread.
#[cfg(feature = "parallel")]
const LEAST_PER_TASK: usize = 64;

/// Runs `job` on every character. Returns all the groups that it gave, or the first error in the
/// order of the slice.
fn for_all(
    characters: &mut [CharacterBody],
    job: impl Fn(&mut CharacterBody) -> Result<Group, Error> + Sync,
) -> Result<Group, CrowdError> {
    let run = |(index, body)| job(body).map_err(|error| CrowdError { index, error });
    let merge = |earlier: Result<Group, CrowdError>, later: Result<Group, CrowdError>| {
        Ok(earlier? | later?)
    };
    #[cfg(feature = "parallel")]
    return characters
        .par_iter_mut()
        .with_min_len(LEAST_PER_TASK)
        .enumerate()
        .map(run)
        .reduce(|| Ok(Group::NONE), merge);
    #[cfg(not(feature = "parallel"))]
    characters.iter_mut().enumerate().map(run).reduce(merge).unwrap_or(Ok(Group::NONE))
}

impl CharacterBody {
    /// Calls [`move_and_slide`](Self::move_and_slide) on every character, with `dt` in seconds.
    ///
    /// Those that no other character in the slice can block move first, and then the rest, each in order.
    /// With the `parallel` feature, the first kind move across threads, unless they are near a dynamic
    /// body. The results are the same for any number of threads.
    ///
    /// # Errors
    /// The first character that `move_and_slide` would refuse. None moves then.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let mut crowd = vec![player];
    /// for character in &mut crowd {
    ///     character.velocity += character.get_gravity() * dt;
    /// }
    #[doc = concat!(space::example!(name), "::move_and_slide_all(&mut crowd, &mut world, dt).unwrap();")]
    /// assert!(crowd[0].is_on_floor());
    /// ```
    pub fn move_and_slide_all<'w>(
        characters: &mut [Self],
        world: impl Into<WorldMut<'w>>,
        dt: Real,
    ) -> Result<(), CrowdError> {
        Self::move_all_in(characters, world.into(), dt)
    }

    fn move_all_in(
        characters: &mut [Self],
        mut world: WorldMut,
        dt: Real,
    ) -> Result<(), CrowdError> {
        let (gravity, clock) = (world.gravity, Clock::new(dt.into(), world.params));
        let (bodies, colliders) = (&*world.bodies, &*world.colliders);
        for (index, body) in characters.iter().enumerate() {
            world
                .is_multibody_root(body.presence.handle)
                .map_err(|error| CrowdError { index, error })?;
        }
        let crowd = for_all(characters, |body| {
            body.input(gravity, clock)?;
            let presence = body.presence.checked(bodies, colliders)?;
            body.state.following(&body.config, presence)?;
            let adopted = solids(presence, colliders).map(|(_, solid)| solid.collision_groups());
            let own = body.presence.owns_groups.then_some(body.config.settings.body_mask);
            Ok(adopted.map(|groups| groups.memberships).chain(own).collect())
        })?;
        if dt == 0.0 || characters.is_empty() {
            return Ok(());
        }
        world.list_new_colliders();
        characters.iter_mut().for_each(|body| body.note_for_undo(&world));
        let mut pushed = PushedBodies::default();
        // A level with too many pieces shows only in a move, when others have made theirs.
        Self::make_moves(characters, (&mut world, &mut pushed), crowd, dt).inspect_err(|_| {
            pushed.undo(&mut world);
            characters.iter_mut().for_each(|body| body.undo(&mut world));
        })
    }

    /// Moves `characters`, which are in the groups `crowd`.
    fn make_moves(
        characters: &mut [Self],
        (world, pushed): (&mut WorldMut, &mut PushedBodies),
        crowd: Group,
        dt: Real,
    ) -> Result<(), CrowdError> {
        let (gravity, clock) = (world.gravity, Clock::new(dt.into(), world.params));
        let blockers = |body: &Self| body.config.collide_mask & crowd;

        // A character that is near a dynamic body must see the pushes that came before its move.
        let waits = |body: &Self| body.log.notes.surroundings.dominance.is_some();

        let QueryPipeline { dispatcher, bvh, bodies, colliders, .. } = world.query_pipeline();
        for_all(characters, |body| {
            if blockers(body).is_empty() && !waits(body) {
                let filter = QueryFilter::new();
                let queries = QueryPipeline { dispatcher, bvh, bodies, colliders, filter };
                let input =
                    TickInput { has_listed_new_colliders: true, ..body.input(gravity, clock)? };
                body.work_out(&queries, &input)?;
                if let Some(undo) = body.undo.as_ref().filter(|_| waits(body)) {
                    (body.velocity, body.state) = (undo.velocity, undo.state);
                }
            }
            Ok(Group::NONE)
        })?;
        for is_blocked in [false, true] {
            for (index, body) in characters.iter_mut().enumerate() {
                if blockers(body).is_empty() == is_blocked {
                    continue;
                }
                let is_root = world.is_multibody_root(body.presence.handle) == Ok(true);
                if is_blocked || waits(body) {
                    body.decide(world, dt).map_err(|error| CrowdError { index, error })?;
                }
                pushed.note(body, world);
                body.tell_world(world, is_root);
            }
        }
        Ok(())
    }
}
