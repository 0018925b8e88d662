//! The rules for what blocks a character.

mod admit;
mod contact_rules;
mod history;
mod hooks;
mod one_way;
mod surfaces;

use super::{collider, dim, geometry, marker, motion, obstacle, prelude, rapier, shape};
pub(crate) use admit::{Filter, HitFilter, Masks, find_exception};
pub(crate) use contact_rules::{ContactRules, FilterResult, Scope};
pub(crate) use history::{Dropped, FormerShape, History, Top};
pub use hooks::OneWayHooks;
pub(crate) use one_way::{OneWays, SUNK};
pub use surfaces::Surfaces;
