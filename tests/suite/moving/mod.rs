//! Trains, lifts, things that strike, pushing and crowds.

mod characters;
mod clocks;
mod examples;
mod frames;
mod pushing;
mod relative;
mod strikes;
