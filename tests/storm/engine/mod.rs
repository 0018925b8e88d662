//! A room as a Rapier world, in which a controller moves the characters.

pub mod deep;
pub mod flat;
mod planar;

use crate::room::{Controller, Room};
use crate::{Q, V};

/// What a character says after a move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub at: V,
    pub velocity: V,
    /// The velocity of what carries it, which `velocity` is relative to.
    pub frame: V,
    pub on_floor: bool,
    /// The solid that a body stands on.
    pub floor: Option<usize>,
    pub crushed: bool,
    /// Where it says it met things. Only a hint: the judge checks the path itself.
    pub via: Vec<V>,
}

pub trait Engine {
    fn aim(&mut self, solid: usize, pose: (V, Q));
    fn walk(
        &mut self,
        walker: usize,
        velocity: V,
        drop: bool,
    ) -> Result<Report, rapier_slide::Error>;
    fn teleport(&mut self, walker: usize, at: V);
    fn step(&mut self);
    /// Plays a few ticks at `velocity` in a copy of the world, and rolls the characters back.
    fn mispredict(&mut self, velocity: V);
    fn pose(&self, solid: usize) -> (V, Q);
    /// Parry's distance from a solid to a point.
    fn distance(&self, solid: usize, point: V) -> f64;
}

pub fn build(room: &Room) -> Box<dyn Engine> {
    match room.controller {
        Controller::Planar => Box::new(planar::World::new(room)),
        _ if room.flat => Box::new(flat::World::new(room)),
        _ => Box::new(deep::World::new(room)),
    }
}
