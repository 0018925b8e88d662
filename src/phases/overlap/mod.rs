//! Getting out of overlaps.
//!
//! The plane solver comes first. It knows surfaces only as planes, and two that face each other leave it
//! no way. Then one search tries places around the character, and only those places differ by the cause.

mod crowd;
mod depenetrate;
mod embedded;
mod pusher;
mod search;
mod spawn;

use super::{prelude, world};
pub(crate) use crowd::yield_to_crowd;
pub(crate) use depenetrate::{Depenetration, Ground, depenetrate};
pub(crate) use spawn::SpawnPlace;
