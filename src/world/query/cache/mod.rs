//! The convex pieces near a move. They only save time: emptying the cache changes no answer.

mod culling;
mod nearby;
mod piece;
pub(crate) mod rays;
mod runs;

use super::{dim, geometry, motion, obstacle, prelude, shape};
pub(crate) use culling::{Culler, Probe, QueryVolume};
pub(crate) use nearby::{Caps, Detail, Entry, Nearby, View};
pub(crate) use piece::Piece;
pub(crate) use rays::RayHit;
