//! Moving many characters in one call.

use super::glue::WorldMut;
use super::rapier::prelude::*;
use super::{CharacterBody, presence, space};
use crate::CrowdError;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Fewer moves than this are not worth another thread.
#[cfg(feature = "parallel")]
const LEAST_PER_TASK: usize = 64;

/// Runs `job` on every character, and returns the first error in the order of the slice.
fn for_all(
    characters: &mut [CharacterBody],
    job: impl Fn(&mut CharacterBody) -> Result<(), crate::Error> + Sync,
) -> Result<(), CrowdError> {
    #[cfg(feature = "parallel")]
    let characters = characters.par_iter_mut().with_min_len(LEAST_PER_TASK);
    #[cfg(not(feature = "parallel"))]
    let characters = characters.iter_mut();
    let errors = characters
        .enumerate()
        .filter_map(|(index, body)| Some(CrowdError { index, error: job(body).err()? }));
    errors.min_by_key(|error| error.index).map_or(Ok(()), Err)
}

impl CharacterBody {
    /// Calls [`move_and_slide`](Self::move_and_slide) on every character, with `dt` in seconds.
    ///
    /// Those that no other character in the slice can block move first, across threads with the
    /// `parallel` feature. The rest then move one by one, in order, each seeing the moves before
    /// it. The results are the same for any number of threads.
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
    #[doc = concat!("rapier_slide::", space::example!(name), "::move_and_slide_all(&mut crowd, &mut world, dt)?;")]
    /// assert!(crowd[0].is_on_floor());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_and_slide_all<'w>(
        characters: &mut [Self],
        world: impl Into<WorldMut<'w>>,
        dt: Real,
    ) -> Result<(), CrowdError> {
        let mut world = world.into();
        let (gravity, step_length) = (world.gravity, world.params.dt);
        let (bodies, colliders) = (&*world.bodies, &*world.colliders);
        for_all(characters, |body| {
            body.tick(gravity, dt, step_length)?;
            body.memory_at(presence::checked(body.handle, bodies, colliders)?).map(drop)
        })?;
        if dt == 0.0 || characters.is_empty() {
            return Ok(());
        }
        let census = world.list_new_colliders(characters[0].memory.census);
        let crowd: Group = characters
            .iter()
            .map(|body| body.groups.memberships(body.settings.body_mask))
            .collect();
        let is_alone = |body: &Self| !body.limits.collide_mask.intersects(crowd);

        let QueryPipeline { dispatcher, bvh, bodies, colliders, .. } = world.queries();
        for_all(characters, |body| {
            if is_alone(body) {
                let queries = QueryPipeline {
                    dispatcher,
                    bvh,
                    bodies,
                    colliders,
                    filter: QueryFilter::new(),
                };
                body.decide(&queries, &body.tick(gravity, dt, step_length)?)?;
            }
            body.memory.census = census;
            Ok(())
        })?;
        for body in characters.iter_mut().filter(|body| is_alone(body)) {
            body.act(world.bodies, world.colliders);
            body.relist_if_far(&mut world);
        }
        for (index, body) in characters.iter_mut().enumerate().filter(|(_, body)| !is_alone(body)) {
            body.move_in(&mut world, dt).map_err(|error| CrowdError { index, error })?;
        }
        Ok(())
    }
}
