//! When a body that has feet tries a step, and what a step does to the rest of its move.

use super::slider::{Collision, Side, Slider};
use super::step::{Step, try_step};
use super::sweep::{Contact, Phase, Sweep};
use super::vector::{Maths, SlideVector};
use super::walker::Walker;

impl<V: SlideVector, T: Copy> Walker<'_, V, T> {
    /// Steps onto `obstacle` if it can, and takes the fraction of `desired` that this used.
    pub(crate) fn climb<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        obstacle: &Contact<V, T>,
        remaining: V,
        desired: &mut V,
    ) -> Option<()> {
        let (position, travel, up) = (slider.position, slider.last_motion, slider.rules.up);
        let floor = self.walking_on.or_else(|| self.floor_in_air(slider, obstacle))?;
        let horizontal_motion = (remaining.without(up), self.risen_on_edge);
        let step = slider.during(Phase::Step, |slider| {
            try_step(slider, self.walk, &floor, obstacle, horizontal_motion)
        })?;
        // Part of the way up a slanted riser, the floor at its foot has yet to be found.
        let is_on_top = step.floor.point != floor.point;
        if self.walking_on.is_none() && !is_on_top || self.has_passed_ledge(slider, position) {
            slider.position = position;
            slider.last_motion = travel;
            return None;
        }
        (slider.report)(&Collision {
            contact: *obstacle,
            side: Side::Floor,
            position,
            travel,
            remaining,
        });
        let risen = (slider.position - position).dot(up);
        self.stepped += risen;
        self.take_step(slider, &step, risen, desired);
        self.just_stepped = !self.rising && step.used > 1.0 - V::NOISE && is_on_top;
        Some(())
    }

    fn take_step<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        step: &Step<V, T>,
        risen: f64,
        desired: &mut V,
    ) {
        let up = slider.rules.up;
        if self.rising {
            // The jump goes on, less the height that the step has given.
            let rise = (desired.dot(up) - risen).max(0.0);
            *desired = desired.without(up).times(1.0 - step.used) + up.times(rise);
        } else {
            *desired = desired.times(1.0 - step.used);
            self.walking_on = Some(step.floor);
        }
        if let Some(wall) = step.wall {
            slider.collision(wall, slider.rules.side(&wall), *desired);
        }
        self.risen_on_edge = step.risen;
        self.floor_before = None;
        self.tried = None;
    }
}
