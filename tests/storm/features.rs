//! Random parts of a fixed level.

use crate::dice::Dice;
use crate::form::{Form, axes};
use crate::{Q, V};

impl Dice {
    pub fn slab(&mut self, lo: [f64; 3], hi: [f64; 3]) -> Form {
        Form::Cuboid(self.vector(lo, hi))
    }

    /// One fixed feature that stands at `at`, for a character that is `tall`.
    pub fn feature(&mut self, at: V, tall: f64) -> Vec<(Form, V, Q)> {
        let (yaw, flat) = (self.yaw(), self.flat);
        let one = |form, height: f64, turn| vec![(form, at + V::Y * height, turn)];
        match self.rng.u8(..11) {
            0 | 1 => one(self.slab([0.1; 3], [1.5, 0.8, 1.5]), self.num(-0.3, 1.2), self.lean(1.6)),
            2 => one(self.slab([0.001, 0.3, 0.5], [0.01, 1.5, 2.5]), 0.3, yaw * self.lean(0.3)),
            3 => {
                let facet = |dice: &mut Self| {
                    let centre = dice.around(1.2);
                    (0..if flat { 2 } else { 3 }).map(|_| centre + dice.around(1.2)).collect()
                };
                one(
                    Form::Mesh((0..self.rng.u8(2..9)).map(|_| facet(self)).collect()),
                    0.3,
                    Q::IDENTITY,
                )
            }
            4 => {
                let heights =
                    (0..if flat { 12 } else { 49 }).map(|_| self.num(-0.2, 1.0) as f32).collect();
                one(Form::Field(heights, self.vector([3.0, 0.1, 3.0], [8.0, 1.5, 8.0])), 0.0, yaw)
            }
            5 => {
                let mut cells = vec![V::ZERO];
                for column in 1..if flat { 7 } else { 20 } {
                    let (x, z) = if flat { (column, 0) } else { (column % 5, column / 5) };
                    cells.extend(
                        (0..self.rng.i32(0..4)).map(|y| V::new(x.into(), y.into(), z.into())),
                    );
                }
                one(Form::Voxels(self.num(0.1, 0.7), cells), 0.0, yaw)
            }
            6 => {
                let (size, peak) =
                    (self.vector([0.3, 0.2, 0.5], [2.0, 2.0, 2.0]), self.num(-1.0, 1.0));
                let side = [V::new(-1.0, 0.0, 1.0), V::new(1.0, 0.0, 1.0), V::new(peak, 1.0, 1.0)];
                let back = side.iter().filter(|_| !flat).map(|p| p.with_z(-1.0));
                one(Form::Hull(side.into_iter().chain(back).map(|p| p * size).collect()), 0.0, yaw)
            }
            7 => one(
                self.slab([0.5, 0.05, 0.5], [2.0, 0.05, 2.0]),
                tall + self.num(-0.1, 0.4),
                self.lean(0.3),
            ),
            8 => {
                let (rise, tread) = (self.num(0.05, 0.4), self.num(0.15, 0.6));
                let stair = |i: u8| {
                    let (i, half) = (f64::from(i), V::new(tread, rise / 2.0, 1.0) * axes(flat));
                    (Form::Cuboid(half), at + yaw * V::new(i * tread, (i + 0.5) * rise, 0.0), yaw)
                };
                (0..self.rng.u8(1..6)).map(stair).collect()
            }
            9 => {
                // Two slabs in a V: a groove, or on its side a sharp corner.
                let (open, whole) = (self.num(0.1, 1.0), yaw * self.lean(1.6));
                let arm = |side: f64| {
                    let turn = whole * Q::from_rotation_z(side * open);
                    (
                        Form::Cuboid(V::new(0.03, 1.3, 1.3) * axes(flat)),
                        at + turn * V::Y * 1.3 + V::Y * 0.3,
                        turn,
                    )
                };
                vec![arm(1.0), arm(-1.0)]
            }
            _ => {
                let (h, r) = (self.num(0.1, 1.0), self.num(0.1, 1.0));
                let rock = if flat || self.chance(0.5) {
                    Form::Capsule(h, r)
                } else {
                    Form::Cylinder(h, r)
                };
                one(rock, self.num(-0.3, 0.5), self.lean(1.6))
            }
        }
    }
}
