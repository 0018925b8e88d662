//! A closed room, what is in it, and who walks there.

use crate::convex::{Convex, Figure};
use crate::dice::Dice;
use crate::form::Form;
use crate::{Q, V};
use fastrand::Rng;

pub const GRAVITY: f64 = 20.0;

/// What moves the characters of a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    Body,
    /// A body with a compound shape.
    Compound,
    Floating,
    /// The 2D room is extruded.
    Planar,
    DropIn,
    Slide,
}

impl Controller {
    /// Whether it knows of crowds and crushing.
    pub fn is_body(self) -> bool {
        !matches!(self, Self::DropIn | Self::Slide)
    }

    pub fn has_feet(self) -> bool {
        !matches!(self, Self::Floating | Self::Slide)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Fixed,
    OneWay,
    Crate {
        mass: f64,
    },
    /// Swings by `swing * sin(rate * time)`, and turns at `spin`.
    Mover {
        swing: V,
        rate: f64,
        spin: V,
        one_way: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Solid {
    pub form: Form,
    pub at: V,
    pub turn: Q,
    pub role: Role,
    /// Whether it is a floor, if its slope does not decide that.
    pub walkable: Option<bool>,
    /// Whether it is a mesh that is oriented, with its front to the inside of the room.
    pub is_oriented: bool,
}

impl Solid {
    pub fn pose(&self, time: f64) -> (V, Q) {
        match self.role {
            Role::Mover { swing, rate, spin, .. } => (
                self.at + swing * (rate * time).sin(),
                Q::from_scaled_axis(spin * time) * self.turn,
            ),
            _ => (self.at, self.turn),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub run: V,
    /// If not zero, the new speed along up.
    pub leap: f64,
    pub drop: bool,
}

/// Settings, all of which are off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    pub constant_speed: bool,
    pub climbs_walls: bool,
    pub wall_cancels: bool,
    pub stops_at_ceiling: bool,
    pub hears_solids: bool,
    /// Whether the drop-in is given gravity while it is grounded too.
    pub always_falls: bool,
    pub steps_onto_one_ways: bool,
    pub keeps_momentum: bool,
    pub steps_in_air: bool,
    pub one_sided: bool,
    /// The greatest drop that it walks over, and the deepest clip of a corner that it is nudged round.
    pub ledge: Option<f64>,
    pub corner: f64,
}

#[derive(Clone, Debug)]
pub struct Walker {
    pub form: Form,
    /// The radius of a ball around its origin that it holds.
    pub girth: f64,
    pub skin: f64,
    pub step: f64,
    pub snap: f64,
    pub max_angle: f64,
    pub options: Options,
    pub at: V,
    pub velocity: V,
    pub script: Vec<Input>,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub seed: u64,
    pub controller: Controller,
    pub flat: bool,
    /// Turns the room, its gravity and its characters.
    pub tilt: Q,
    /// Half the size. The floor is at y = 0.
    pub half: V,
    /// False once shrinking may have taken a wall away.
    pub is_closed: bool,
    pub hertz: f64,
    pub ticks: std::ops::Range<usize>,
    pub solids: Vec<Solid>,
    pub walkers: Vec<Walker>,
}

impl Room {
    pub fn up(&self) -> V {
        self.tilt * V::Y
    }

    pub fn body(&self, walker: usize) -> Figure {
        let parts = self.walkers[walker].form.pieces(self.flat);
        Figure(parts.iter().map(|part| part.placed((V::ZERO, self.tilt))).collect())
    }

    pub fn pieces(&self, solid: &Solid, pose: (V, Q)) -> Vec<Convex> {
        solid.form.pieces(self.flat).iter().map(|piece| piece.placed(pose)).collect()
    }

    pub fn holds(&self, point: V) -> bool {
        (self.tilt.inverse() * point - V::Y * self.half.y).abs().cmple(self.half + 1e-3).all()
    }

    pub fn free_place<'a>(
        &self,
        body: &Figure,
        taken: impl Iterator<Item = &'a Convex> + Clone,
        salt: usize,
    ) -> Option<V> {
        let mut dice =
            Dice { rng: Rng::with_seed(self.seed ^ (salt as u64 + 1) << 32), flat: self.flat };
        let places = (0..200).map(|_| {
            self.tilt * dice.vector((-self.half).with_y(0.0).into(), self.half.with_y(3.5).into())
        });
        let is_free = |at: V, piece| {
            !body.nears([at; 2], piece, 0.15) || body.gap(1.0, [at; 2], piece).0 > 0.15
        };
        places.into_iter().find(|at| taken.clone().all(|piece| is_free(*at, piece)))
    }
}
