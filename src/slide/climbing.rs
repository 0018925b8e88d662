//! When a body that has feet tries a step, and what a step does to the rest of its move.

use super::grounded::Grounded;
use super::slider::{Bump, Side, Slider};
use super::step::{Step, try_step};
use super::sweep::{Contact, Phase, Sweep};
use super::vector::{Maths, SlideVector};

impl<V: SlideVector, T: Copy> Grounded<'_, V, T> {
    /// Steps onto `obstacle` if it can, and takes the share of `wish` that this used.
    pub(super) fn climb<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        obstacle: &Contact<V, T>,
        remaining: V,
        wish: &mut V,
    ) -> Option<()> {
        let (position, travel, up) = (slider.position, slider.last_motion, slider.rules.up);
        let floor = self.walking_on.or_else(|| self.floor_in_air(slider, obstacle))?;
        let stride = (remaining.without(up), self.risen_on_edge);
        let step = slider
            .during(Phase::Step, |slider| try_step(slider, self.gait, &floor, obstacle, stride))?;
        // Part of the way up a slanted riser, the floor at its foot has yet to be found.
        let is_on_top = step.floor.point != floor.point;
        if self.walking_on.is_none() && !is_on_top || self.has_passed_ledge(slider, position) {
            slider.position = position;
            slider.last_motion = travel;
            return None;
        }
        (slider.report)(&Bump {
            contact: *obstacle,
            side: Side::Floor,
            position,
            travel,
            remaining,
        });
        let risen = (slider.position - position).dot(up);
        self.stepped += risen;
        self.take_step(slider, &step, risen, wish);
        self.just_stepped = !self.rising && step.used > 1.0 - V::NOISE && is_on_top;
        Some(())
    }

    fn take_step<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        step: &Step<V, T>,
        risen: f64,
        wish: &mut V,
    ) {
        let up = slider.rules.up;
        if self.rising {
            // The jump goes on, less the height that the step has given.
            let rise = (wish.dot(up) - risen).max(0.0);
            *wish = wish.without(up).times(1.0 - step.used) + up.times(rise);
        } else {
            *wish = wish.times(1.0 - step.used);
            self.walking_on = Some(step.floor);
        }
        if let Some(wall) = step.wall {
            slider.bump(wall, slider.rules.side(&wall), *wish);
        }
        self.risen_on_edge = step.risen;
        self.floor_before = None;
        self.tried = None;
    }
}
