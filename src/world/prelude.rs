//! What nearly every file needs that is included for each Rapier crate.

pub(crate) use super::dim::{pose_to_f64, to_f64, to_real};
pub(crate) use super::geometry::{Bounds, DVec};
pub(crate) use super::rapier::prelude::*;
pub(crate) use crate::Error;
pub(crate) use crate::slide::Maths;
