//! Random numbers, rounded so that a room can be printed and typed in again.

use crate::form::axes;
use crate::{Q, V};
use fastrand::Rng;

pub struct Dice {
    pub rng: Rng,
    pub flat: bool,
}

impl Dice {
    pub fn num(&mut self, lo: f64, hi: f64) -> f64 {
        ((lo + (hi - lo) * self.rng.f64()) * 1e3).round() / 1e3
    }

    pub fn pick(&mut self, values: &[f64]) -> f64 {
        values[self.rng.usize(..values.len())]
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.rng.f64() < share
    }

    pub fn vector(&mut self, lo: [f64; 3], hi: [f64; 3]) -> V {
        V::from([0, 1, 2].map(|axis| self.num(lo[axis], hi[axis]))) * axes(self.flat)
    }

    pub fn around(&mut self, reach: f64) -> V {
        self.vector([-reach; 3], [reach; 3])
    }

    pub fn spin(&mut self, most: f64) -> V {
        if self.flat { V::Z * self.num(-most, most) } else { self.around(most) }
    }

    pub fn lean(&mut self, most: f64) -> Q {
        Q::from_scaled_axis(self.spin(most))
    }

    pub fn yaw(&mut self) -> Q {
        let turns = !self.flat && self.chance(0.7);
        Q::from_rotation_y(if turns { self.num(-3.1, 3.1) } else { 0.0 })
    }
}
