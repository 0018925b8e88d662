//! What the body touches where it is.

use super::depenetrate::presses;
use super::slider::Slider;
use super::support::Support;
use super::sweep::{Contact, Sweep};
use super::tolerance::{LEAST_LEAN, depth};
use super::vector::{Maths, SlideVector};

/// What the last move ended on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroundState {
    /// The mover has no memory.
    Unknown,
    Air,
    Floor,
    /// The edge of a floor, which holds the body even with no stair below it.
    Edge,
}

/// What the body touches, sorted for the question of what it stands on.
pub(crate) struct GroundContacts<V: SlideVector, T> {
    /// The nearest floor.
    pub floor: Option<Contact<V, T>>,
    /// The lowest edge of a floor.
    pub edge: Option<Contact<V, T>>,
    /// How many things it leans on that are too steep to stand on.
    pub leanings: u32,
    /// Whether anything is near enough to push it.
    pub pressed: bool,
}

impl<V: SlideVector, T: Copy> GroundContacts<V, T> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { floor: None, edge: None, leanings: 0, pressed: false }
    }

    /// Has `recover` take the body out of any overlap, and probes the ground there. One query serves both, as a rule.
    #[inline(always)]
    pub fn depenetrate_and_probe<S: Sweep<V, Tag = T>, R>(
        &mut self,
        slider: &mut Slider<V, S>,
        recover: impl FnOnce(&mut Slider<V, S>) -> R,
    ) -> Option<R> {
        self.probe(slider);
        if !self.pressed {
            return None;
        }
        let outcome = recover(slider);
        self.probe(slider);
        Some(outcome)
    }

    /// Whether the body is right down on a floor.
    #[inline]
    pub fn rests(&self, skin: f64) -> bool {
        self.floor.as_ref().is_some_and(|floor| floor.distance() <= (1.0 + depth::SLACK) * skin)
    }

    /// Finds what the body touches where it is now.
    #[inline]
    pub fn probe<S: Sweep<V, Tag = T>>(&mut self, slider: &mut Slider<V, S>) {
        let rules = slider.rules;
        let height = |contact: &Contact<V, T>| contact.point.map_or(0.0, |p| p.dot(rules.up));
        self.floor = None;
        self.edge = None;
        self.leanings = 0;
        self.pressed = false;
        slider.touching(slider.position, |contact| {
            self.pressed |= presses(contact, rules.skin);
            let support = Support::of(&rules, contact);
            if support == Support::Floor {
                if self.floor.as_ref().is_none_or(|floor| contact.distance() < floor.distance()) {
                    self.floor = Some(*contact);
                }
            } else if contact.normal.dot(rules.up) > LEAST_LEAN {
                self.leanings += 1;
                let is_lower = |edge| height(contact) < height(edge);
                if support == Support::Edge && self.edge.as_ref().is_none_or(is_lower) {
                    self.edge = Some(*contact);
                }
            }
        });
    }
}
