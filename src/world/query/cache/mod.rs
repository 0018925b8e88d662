//! The convex pieces near a move. They only save time: emptying the cache changes no answer.

mod culling;
mod nearby;
pub(crate) mod rays;
mod runs;

use super::{dim, geometry, obstacle, rapier, shape};
pub(crate) use culling::{Culler, Probe, QueryVolume};
pub(crate) use nearby::{Detail, Entry, KEPT_PIECES, Nearby, Piece};
pub(crate) use rays::RayHit;
