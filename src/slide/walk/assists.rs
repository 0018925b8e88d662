//! The optional help that a body gets: at ledges, round corners, and onto steps in the air.

use super::corner;
use super::ledge::Guard;
use super::slider::Slider;
use super::sweep::{Contact, Hit, Sweep};
use super::vector::{Maths, SlideVector};
use super::walker::Walker;

/// A side of the shape that leans by less than this gradient counts as flat.
const FLAT_SIDE: f64 = 0.02;
/// One move may clip a corner on each side of a gap.
const MOST_NUDGES: u32 = 2;

/// Which assists are on, and what they must know of the body. Lengths are in world units.
pub(crate) struct Assists<'a, V> {
    /// How far the shape reaches from its origin along a unit vector.
    pub extent: &'a dyn Fn(V) -> f64,
    /// They span the space that the body moves in.
    pub axes: [V; 3],
    /// The greatest drop that it walks over.
    pub ledge: Option<f64>,
    /// If it is in the air after walking over a lesser one, how far below it the ground was seen to go.
    pub walked_off: Option<f64>,
    /// The deepest clip of a corner that it is nudged round.
    pub corner: f64,
    pub steps_in_air: bool,
}

impl<V: SlideVector> Assists<'_, V> {
    /// How far along `aside` the side of the shape that faces `direction` reaches. They are square to each other.
    pub(crate) fn end_of_side(&self, direction: V, aside: V) -> f64 {
        let leaning = direction + aside.times(FLAT_SIDE);
        let length = leaning.length();
        ((self.extent)(leaning.times(1.0 / length)) * length - (self.extent)(direction)) / FLAT_SIDE
    }
}

/// The assists in the course of one move.
pub(crate) struct AssistState<'a, V> {
    assists: &'a Assists<'a, V>,
    nudges: u32,
    /// How low the ground has been seen to go on the way so far, as the height of the body's origin there.
    lowest: f64,
    /// See [`Guard::ledge_offset`].
    ledge_offset: Option<V>,
}

impl<'a, V> AssistState<'a, V> {
    /// For a body whose origin starts at `height`.
    pub fn new(assists: &'a Assists<'a, V>, height: f64) -> Self {
        Self {
            assists,
            nudges: 0,
            ledge_offset: None,
            lowest: height - assists.walked_off.unwrap_or(0.0),
        }
    }
}

impl<'a, V: SlideVector, T: Copy> Walker<'a, V, T> {
    /// What keeps the body from a drop, unless it has jumped or is falling.
    fn guard(&self) -> Option<Guard<'a, V, T>> {
        let AssistState { assists, lowest, ledge_offset, .. } = *self.assisted.as_ref()?;
        let drop = assists.ledge.filter(|_| self.is_guarded())?;
        Some(Guard { assists, walk: self.walk, floor: self.walking_on, drop, lowest, ledge_offset })
    }

    /// Whether ledges stop the body. One that slides down a steep face is past saving.
    pub fn is_guarded(&self) -> bool {
        self.assisted.as_ref().is_some_and(|AssistState { assists, .. }| {
            assists.ledge.is_some()
                && !self.rising
                && (self.walking_on.is_some()
                    || assists.walked_off.is_some() && !self.has_met_slope)
        })
    }

    /// [`Assists::walked_off`] for the next move, if this one ended at `height`.
    #[inline]
    pub fn walked_off(&self, height: f64) -> Option<f64> {
        let assisted =
            self.assisted.as_ref().filter(|_| self.floor.is_none() && self.is_guarded())?;
        Some((height - assisted.lowest).max(0.0))
    }

    #[inline(never)]
    pub(crate) fn advance_to_ledge<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        motion: V,
    ) -> Option<Hit<V, T>> {
        let mut hit = slider.cast(slider.position, motion);
        if let (Some(mut guard), Some(assisted)) = (self.guard(), &mut self.assisted) {
            hit = guard.first_ledge(slider, motion, hit.as_ref()).or(hit);
            assisted.lowest = guard.lowest;
            assisted.ledge_offset = guard.ledge_offset;
        }
        slider.go(motion, hit)
    }

    /// Makes the fall in what is `left` of the desired motion after a ledge, which is no surface and holds nothing up.
    #[inline(never)]
    pub(crate) fn fall_beside_ledge<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        left: V,
    ) {
        let has_met_ledge =
            self.assisted.as_ref().is_some_and(|assisted| assisted.ledge_offset.is_some());
        if has_met_ledge && self.walking_on.is_none() {
            self.tried = None;
            slider.slide(left - left.without(slider.rules.up), 1, self);
        }
    }

    /// Whether a step or a nudge `from` a place has taken the body over a ledge.
    pub(crate) fn has_passed_ledge<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        from: V,
    ) -> bool {
        self.guard().is_some_and(|guard| guard.is_passed(slider, from))
    }

    /// A floor right under the feet of a body in the air, from which it may step onto `obstacle`.
    pub(crate) fn floor_in_air<S: Sweep<V, Tag = T>>(
        &self,
        slider: &Slider<V, S>,
        obstacle: &Contact<V, T>,
    ) -> Option<Contact<V, T>> {
        let assists =
            self.assisted.as_ref().filter(|assisted| assisted.assists.steps_in_air)?.assists;
        let up = slider.rules.up;
        let point = slider.position - up.times((assists.extent)(-up) + slider.rules.skin);
        Some(Contact { point: Some(point), ..Contact::new(up, obstacle.gap, obstacle.tag) })
    }

    /// Nudges the body round the corner in `contact`, and returns whether it did.
    #[inline(never)]
    pub(crate) fn round_corner<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: &Contact<V, T>,
        desired: V,
    ) -> bool {
        let (from, is_walking) = (slider.position, self.walking_on.is_some());
        let Some(side) = self
            .assisted
            .as_mut()
            .and_then(|assisted| assisted.nudge(slider, contact, desired, is_walking))
        else {
            return false;
        };
        if self.has_passed_ledge(slider, from) {
            slider.position = from;
            return false;
        }
        self.met.push(side);
        self.tried = None;
        true
    }
}

impl<V: SlideVector> AssistState<'_, V> {
    /// Moves the body clear of the corner in `contact`, and returns the normal of the side that it will pass.
    pub fn nudge<S: Sweep<V>>(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: &Contact<V, S::Tag>,
        desired: V,
        is_walking: bool,
    ) -> Option<V> {
        if self.assists.corner == 0.0 || self.nudges == MOST_NUDGES {
            return None;
        }
        let side = corner::nudge(slider, self.assists, contact, desired, is_walking)?;
        self.nudges += 1;
        Some(side)
    }
}
