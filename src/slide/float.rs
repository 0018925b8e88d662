//! Plain sliding, with no notion of walking.

use super::planes::Normals;
use super::prelude::*;
use super::rules::Side;
use super::slider::{Flow, Response};
use super::walk::{Assists, Detour, MAX_NUDGES, find_detour};

/// Takes the blocked part out of the motion.
pub(crate) struct Glide<'a, V> {
    met: Normals<V>,
    /// The surfaces that also block the velocity.
    brakes: Normals<V>,
    wall_cancels_velocity: bool,
    /// A hit that is more squarely head-on than this cosine stops the body.
    pub head_on_cos: Option<f64>,
    /// With these, it is nudged round corners.
    pub assists: Option<Assists<'a, V>>,
    nudges: u32,
    /// Where the last floor was met, and its normal.
    floor: Option<(V, V)>,
}

impl<V: SlideVector> Glide<'_, V> {
    pub fn new(wall_cancels_velocity: bool) -> Self {
        let (met, brakes) = (Normals::new(), Normals::new());
        Self {
            met,
            brakes,
            wall_cancels_velocity,
            head_on_cos: None,
            assists: None,
            nudges: 0,
            floor: None,
        }
    }

    /// What the surfaces met allow of `desired`.
    pub fn allowed(&self, desired: V) -> V {
        self.met.clip(desired)
    }

    /// Whether the body met a floor, and is no longer on one.
    pub fn has_left_floor<S: Sweep<V>>(&self, slider: &mut Slider<V, S>) -> bool {
        let Some((_, normal)) = self.floor.filter(|(place, _)| *place != slider.position) else {
            return false;
        };
        // By a cast, since a closure lists no contacts.
        let probe = normal.times(-(depth::TOUCH - 1.0) * slider.rules.skin);
        let below = slider.during(Phase::Snap, |slider| slider.cast(slider.position, probe));
        below.is_none_or(|hit| !slider.rules.is_floor(&hit.contact))
    }

    /// What the surfaces met leave of `velocity`.
    pub fn velocity(&self, velocity: V) -> V {
        self.brakes.clip(velocity)
    }
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Glide<'_, V> {
    fn steer(&mut self, _: &Slider<V, S>, desired: V) -> V {
        self.allowed(desired)
    }

    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: Contact<V, S::Tag>,
        remaining: V,
        desired: &mut V,
    ) -> Flow {
        if let Some(assists) = self.assists.as_ref().filter(|_| self.nudges < MAX_NUDGES)
            && let Some(Detour { side, length, .. }) =
                find_detour(slider, assists, &contact, *desired, false)
        {
            slider.position = slider.position + side.times(length);
            self.nudges += 1;
            self.met.push(side);
            return Flow::Climbed;
        }
        let side = slider.rules.side(&contact);
        slider.collide(contact, side, remaining);
        self.met.push(contact.normal);

        if side == Side::Floor {
            self.floor = Some((slider.position, contact.normal));
        }
        if side != Side::Wall || self.wall_cancels_velocity {
            slider.rules.brake(&contact).inspect(|&normal| self.brakes.push(normal));
        }
        let head_on = self
            .head_on_cos
            .is_some_and(|cos| -desired.dot(contact.normal) > cos * desired.length());
        if head_on { Flow::Stop } else { Flow::Slide }
    }
}
