//! Random characters, and what their players do.

use crate::dice::Dice;
use crate::form::{Form, axes};
use crate::room::{Controller, Input, Options, Walker};
use crate::{Q, V};

impl Dice {
    /// A shape, and the radius of a ball around its origin that it holds.
    fn figure(&mut self) -> (Form, f64) {
        let (r, h) = (self.num(0.15, 0.55), self.num(0.1, 0.6));
        match self.rng.u8(..6) {
            0 => (Form::Capsule(0.0, r), r),
            1 => (Form::Cuboid(V::new(r, r + h, r) * axes(self.flat)), r),
            2 if !self.flat => (Form::Cylinder(r + h, r), r),
            3 => {
                let tips = [V::X * r, V::Y * (r + h), V::Z * r * axes(self.flat)];
                let mut points: Vec<V> = tips
                    .iter()
                    .filter(|tip| **tip != V::ZERO)
                    .flat_map(|tip| [*tip, -*tip])
                    .collect();
                points.extend((0..6).map(|_| self.vector([-r, -r - h, -r], [r, r + h, r])));
                (Form::Hull(points), r / 3_f64.sqrt())
            }
            _ => (Form::Capsule(h, r), r),
        }
    }

    /// Two or three shapes that stand out of each other: a head, a pack, a pair of skis.
    fn compound(&mut self) -> (Form, f64) {
        let (first, girth) = self.figure();
        let mut parts = vec![(first, V::ZERO)];
        for _ in 0..self.rng.u8(1..3) {
            let (part, girth) = self.figure();
            parts.push((part, self.around(girth * 0.55)));
        }
        (Form::Compound(parts), girth)
    }

    fn script(&mut self, controller: Controller, tilt: Q, hertz: f64, ticks: usize) -> Vec<Input> {
        let mut script = Vec::new();
        while script.len() <= ticks {
            let speed = match self.rng.u8(..10) {
                0..=1 => 0.0,
                2 => self.num(0.05, 1.0),
                3 => self.num(10.0, 100.0),
                _ => self.num(1.0, 10.0),
            };
            let heading = self.around(1.0);
            let heading =
                if controller == Controller::Floating { heading } else { heading.with_y(0.0) };
            let run = (heading.normalize_or(V::X) * speed * 100.0).round() / 100.0;
            let steady = Input { run: tilt * run, ..Input::default() };
            let leap = match self.rng.u8(..20) {
                0..=4 => self.num(3.0, 10.0),
                5 => self.num(-100.0, 30.0),
                _ => 0.0,
            };
            script.push(Input { leap, drop: self.chance(0.1), ..steady });
            script.extend(vec![steady; (self.num(0.1, 1.0) * hertz) as usize]);
        }
        script
    }

    /// Turns on some of the settings that help a body along.
    pub fn aid(&mut self, options: &mut Options) {
        options.keeps_momentum = self.chance(0.2);
        options.steps_in_air = self.chance(0.2);
        options.one_sided = self.chance(0.2);
        options.ledge = self.chance(0.2).then(|| self.pick(&[0.0, 0.2, 0.5, 1.0]));
        options.corner = if self.chance(0.2) { self.pick(&[0.03, 0.1, 0.2]) } else { 0.0 };
    }

    pub fn walker(
        &mut self,
        controller: Controller,
        tilt: Q,
        hertz: f64,
        ticks: usize,
        has_options: bool,
    ) -> Walker {
        let (form, girth) =
            if controller == Controller::Compound { self.compound() } else { self.figure() };
        let script = self.script(controller, tilt, hertz, ticks);
        Walker {
            form,
            girth,
            skin: self.pick(&[0.002, 0.005, 0.01, 0.02, 0.02, 0.02, 0.05]),
            step: self.pick(&[0.0, 0.0, 0.15, 0.3, 0.3, 0.5]),
            snap: self.pick(&[0.0, 0.1, 0.1, 0.1, 0.3]),
            max_angle: self.pick(&[30.0, 45.0, 45.0, 45.0, 60.0]).to_radians(),
            options: Options {
                constant_speed: has_options && self.chance(0.5),
                climbs_walls: has_options && self.chance(0.5),
                wall_cancels: has_options && self.chance(0.5),
                stops_at_ceiling: has_options && self.chance(0.5),
                hears_solids: !self.chance(0.9),
                always_falls: controller == Controller::DropIn && self.chance(0.5),
                steps_onto_one_ways: self.chance(0.3),
                ..Options::default()
            },
            at: V::ZERO,
            velocity: V::ZERO,
            script,
        }
    }
}
