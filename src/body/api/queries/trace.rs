//! An opt-in record of what the last move asked of the world.

use super::character::CharacterBody;
use super::log::SlideCollision;
use super::prelude::*;
use super::space::{self, Coordinates};
use super::world::Traced;
use crate::slide::Phase;

/// One query of a move. Places are those of the shape's origin, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TraceEvent {
    /// The shape was swept.
    #[non_exhaustive]
    Cast {
        /// What for.
        phase: Phase,
        /// Where it began.
        from: Coordinates,
        /// Where it would have ended with nothing in the way.
        to: Coordinates,
        /// What stopped it, at `from + hit.travel`.
        hit: Option<SlideCollision>,
    },
    /// The shape touched a surface.
    #[non_exhaustive]
    Contact {
        /// Where the shape was.
        at: Coordinates,
        /// The surface. Its `travel` and `remainder` are zero.
        surface: SlideCollision,
        /// The distance to it, in world units; negative in overlap.
        gap: Real,
    },
}

impl CharacterBody {
    /// Whether each `move_and_slide` records a [`trace`](Self::trace). Default `false`, which costs nothing.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.log.set_tracing(is_on);
    }

    /// Every cast and contact of the last `move_and_slide`, in order. Draw it to see why a step
    /// failed. It is empty unless [tracing](Self::set_tracing) is on.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.set_tracing(true);
    /// player.velocity.x = 3.0;
    /// player.move_and_slide(&mut world, dt).unwrap();
    /// assert_eq!(player.trace().count(), 3); // the floor, one sweep along it, and the floor again
    /// ```
    #[doc(alias = "debug_draw")]
    pub fn trace(&self) -> impl Iterator<Item = TraceEvent> {
        let space = &self.config.space;
        self.log.trace.iter().flatten().map(move |traced| match *traced {
            Traced::Cast { phase, from, motion, hit } => TraceEvent::Cast {
                phase,
                from: space.point_from_world(from),
                to: space.point_from_world(from + motion),
                hit: hit.map(|(done, contact)| {
                    SlideCollision::new(space, &contact, motion * done, motion * (1.0 - done))
                }),
            },
            Traced::Contact { at, contact } => TraceEvent::Contact {
                at: space.point_from_world(at),
                surface: SlideCollision::new(space, &contact, DVec::ZERO, DVec::ZERO),
                gap: contact.gap as Real,
            },
        })
    }
}
