//! What nearly every file above the slide loop needs.

pub(super) use super::rules::Rules;
pub(super) use super::slider::Slider;
pub(super) use super::sweep::{Contact, Phase, Sweep};
pub(super) use super::tolerance::{LEAST_LEAN, SAME_DIRECTION, depth};
pub(super) use super::vector::{Maths, SlideScalar, SlideVector};
