//! What the body touches where it is.

use super::character::CharacterBody;
use super::prelude::*;
use super::space::{self, Coordinates};
use super::world::{Scope, WorldContact, WorldSweep};
use crate::slide::{Side, Support};

/// A surface that a character touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// What it is.
    pub collider: ColliderHandle,
    /// Its triangle, segment, cell or part; 0 for a plain shape.
    pub subshape: u32,
    /// Whether it is a floor, a wall or a ceiling.
    pub side: Side,
    /// The nearest point of it, in world units.
    pub point: Coordinates,
    /// The unit direction from there to the character.
    pub normal: Coordinates,
    /// The distance between them, in world units: about a skin, or negative in overlap.
    pub gap: Real,
}

impl CharacterBody {
    /// All that the character touches now, whether it presses on it or not: each surface that could block
    /// it and is within a skin and a quarter. Tiles or triangles in one plane count as one.
    ///
    /// Call it before or after the step. The pipeline's filter applies on top of the body's own.
    ///
    /// # Errors
    /// A presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let contacts = player.get_contacts(&world.query_pipeline()).unwrap();
    /// assert!(contacts.len() == 1 && contacts[0].side == rapier_slide::Side::Floor);
    /// ```
    #[doc(alias = "GetActiveContacts")]
    pub fn get_contacts(&self, queries: &QueryPipeline) -> Result<Vec<BodyContact>, Error> {
        self.contacts_in(queries, Scope::USUAL)
    }

    /// [`get_contacts`](Self::get_contacts) with nothing merged: each collider, and each triangle, cell or part of one,
    /// that the character touches. Use it to find the spike among the floor tiles, or both blocks over a head.
    ///
    /// # Errors
    /// A presence body that cannot move.
    #[doc(alias = "touching", alias = "GetContacts")]
    pub fn get_all_contacts(&self, queries: &QueryPipeline) -> Result<Vec<BodyContact>, Error> {
        self.contacts_in(queries, Scope { sees_seams: true, ..Scope::USUAL })
    }

    fn contacts_in(
        &self,
        queries: &QueryPipeline,
        scope: Scope,
    ) -> Result<Vec<BodyContact>, Error> {
        let (view, state) = self.view(queries)?;
        let stair =
            state.contacts.floor.filter(|_| state.contacts.is_on_edge).map(|floor| floor.collider);
        self.look(&view, &state, |slider, frame| {
            let (rules, mut found) = (slider.rules, Vec::new());
            let mut note = |contact: &WorldContact| {
                let is_stair =
                    stair == Some(contact.tag.collider) && Support::of(&rules, contact).is_ground();
                found.push(BodyContact {
                    collider: contact.tag.collider,
                    subshape: contact.tag.subshapes[0],
                    side: if is_stair { Side::Floor } else { rules.side(contact) },
                    point: self
                        .config
                        .space
                        .point_from_world(contact.point.unwrap_or_default() - frame.displacement),
                    normal: self.config.space.vector_from_world(contact.normal).normalize_or_zero(),
                    gap: contact.gap as Real,
                });
            };
            WorldSweep::in_scope(slider, scope, |slider| {
                slider.touching(slider.position, &mut note)
            });
            found
        })
    }
}
