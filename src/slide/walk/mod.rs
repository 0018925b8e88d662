//! Walking, jumping and falling: the rules for a body that has feet.

mod assists;
mod climbing;
mod corner;
mod crease;
mod ground;
mod ledge;
mod settings;
pub(crate) mod snap;
mod steer;
mod step;
pub(crate) mod support;
mod tread;
mod walker;

use super::{depenetrate, planes, slider, sweep, tolerance, vector};
pub(crate) use assists::{AssistState, Assists};
pub(crate) use ground::{GroundContacts, GroundState};
pub(crate) use settings::{Pace, WalkSettings};
pub(crate) use snap::Travelled;
pub(crate) use support::Support;
pub(crate) use walker::Walker;
