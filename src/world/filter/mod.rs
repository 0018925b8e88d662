//! The rules for what blocks a character.

mod admit;
mod event_flags;
mod hooks;
mod one_way;
mod surfaces;

use super::{collider, dim, geometry, marker, obstacle, rapier, shape};
pub(crate) use admit::{Filter, FilterResult, Masks};
pub(crate) use event_flags::EventFlags;
pub use hooks::OneWayHooks;
pub(crate) use one_way::{Dropped, Former, OneWays, SUNK, Top};
pub use surfaces::Surfaces;
