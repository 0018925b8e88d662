//! The record of a move's queries.

use super::obstacle::WorldContact;
use super::prelude::*;
use crate::slide::Phase;

/// One query, and what came of it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Traced {
    Cast { phase: Phase, from: DVec, motion: DVec, hit: Option<(f64, WorldContact)> },
    Contact { at: DVec, contact: WorldContact },
}

impl Traced {
    /// Moves all its places by `offset`.
    pub fn shift(&mut self, offset: DVec) {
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
