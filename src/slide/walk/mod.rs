//! Walking, jumping and falling: the rules for a body that has feet.
//!
//! A walk is [`slide_on_foot`], and then [`snap`](snap::snap).

mod assists;
mod corner;
mod ground;
mod landing;
mod ledge;
mod settings;
mod snap;
mod steer;
mod step;
mod stride;
mod tread;
mod walker;

use super::{depenetrate, planes, prelude, rules, slider, sweep};
pub(crate) use assists::{Assists, Extent};
pub(crate) use corner::{Detour, MAX_NUDGES, find_detour};
pub(crate) use ground::{GroundContacts, GroundState, Support, stair_height, tread_normal};
pub(crate) use settings::{Pace, WalkSettings};
pub(crate) use snap::{Snapped, Travelled, settle, snap};
pub(crate) use stride::{Proofs, Stride, stride};
pub(crate) use walker::{Brakes, Walked, slide_on_foot};
