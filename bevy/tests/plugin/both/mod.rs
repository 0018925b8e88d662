mod character;
mod clocks;
mod drop_in;
mod game;
mod gliding;
mod level;
mod meddling;
mod memory;
mod messages;
mod moves;
mod nudges;
mod transforms;
mod waiting;

mod prelude {
    pub use super::super::dim::bevy_rapier::prelude::*;
    pub use super::super::dim::plugin::*;
    pub use super::super::dim::*;
    pub use super::game::*;
    pub use bevy::prelude::*;
}
