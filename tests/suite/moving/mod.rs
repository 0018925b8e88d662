//! Trains, lifts, things that strike, pushing and crowds.

mod characters;
mod clocks;
mod defaults;
mod drop_in_rider;
mod examples;
mod frames;
mod pushing;
mod relative;
mod strikes;
