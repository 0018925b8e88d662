//! The record of a move's queries.

use super::geometry::Wide;
use super::obstacle::WorldContact;
use crate::Phase;

/// One query, and what came of it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Traced {
    Cast { phase: Phase, from: Wide, motion: Wide, hit: Option<(f64, WorldContact)> },
    Contact { at: Wide, contact: WorldContact },
}

impl Traced {
    /// Moves all its places by `offset`.
    pub fn shift(&mut self, offset: Wide) {
        let (place, contact) = match self {
            Self::Cast { from, hit, .. } => (from, hit.as_mut().map(|(_, contact)| contact)),
            Self::Contact { at, contact } => (at, Some(contact)),
        };
        *place += offset;
        contact
            .and_then(|contact| contact.point.as_mut())
            .into_iter()
            .for_each(|point| *point += offset);
    }
}
