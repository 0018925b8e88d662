//! The optional help that a body gets: at ledges, round corners, and onto steps in the air.

use super::corner;
use super::grounded::Grounded;
use super::ledge::Guard;
use super::slider::Slider;
use super::sweep::{Contact, Hit, Sweep};
use super::vector::{Maths, SlideVector};

/// A side of the shape that leans by less than this gradient counts as flat.
const FLAT_SIDE: f64 = 0.02;
/// One move may clip a corner on each side of a gap.
const MOST_NUDGES: u32 = 2;

/// Which aids are on, and what they must know of the body. Lengths are in world units.
pub(crate) struct Aids<'a, V> {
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

impl<V: SlideVector> Aids<'_, V> {
    /// How far along `aside` the side of the shape that faces `way` reaches. They are square to each other.
    pub(super) fn end_of_side(&self, way: V, aside: V) -> f64 {
        let leaning = way + aside.times(FLAT_SIDE);
        let length = leaning.length();
        ((self.extent)(leaning.times(1.0 / length)) * length - (self.extent)(way)) / FLAT_SIDE
    }
}

/// The aids in the course of one move.
pub(super) struct Aided<'a, V> {
    aids: &'a Aids<'a, V>,
    nudges: u32,
    /// How low the ground has been seen to go on the way so far, as the height of the body's origin there.
    lowest: f64,
    /// See [`Guard::toe`].
    toe: Option<V>,
}

impl<'a, V> Aided<'a, V> {
    /// For a body whose origin starts at `height`.
    pub fn new(aids: &'a Aids<'a, V>, height: f64) -> Self {
        Self { aids, nudges: 0, toe: None, lowest: height - aids.walked_off.unwrap_or(0.0) }
    }
}

impl<'a, V: SlideVector, T: Copy> Grounded<'a, V, T> {
    /// What keeps the body from a drop, unless it has jumped or is falling.
    fn guard(&self) -> Option<Guard<'a, V, T>> {
        let Aided { aids, lowest, toe, .. } = *self.aided.as_ref()?;
        let drop = aids.ledge.filter(|_| self.is_guarded())?;
        Some(Guard { aids, gait: self.gait, floor: self.walking_on, drop, lowest, toe })
    }

    /// Whether ledges stop the body. One that slides down a steep face is past saving.
    pub fn is_guarded(&self) -> bool {
        self.aided.as_ref().is_some_and(|Aided { aids, .. }| {
            aids.ledge.is_some()
                && !self.rising
                && (self.walking_on.is_some() || aids.walked_off.is_some() && !self.has_met_slope)
        })
    }

    /// [`Aids::walked_off`] for the next move, if this one ended at `height`.
    #[inline]
    pub fn walked_off(&self, height: f64) -> Option<f64> {
        let aided = self.aided.as_ref().filter(|_| self.floor.is_none() && self.is_guarded())?;
        Some((height - aided.lowest).max(0.0))
    }

    #[inline(never)]
    pub(super) fn advance_to_ledge<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        motion: V,
    ) -> Option<Hit<V, T>> {
        let mut hit = slider.cast(slider.position, motion);
        if let (Some(mut guard), Some(aided)) = (self.guard(), &mut self.aided) {
            hit = guard.first_ledge(slider, motion, hit.as_ref()).or(hit);
            aided.lowest = guard.lowest;
            aided.toe = guard.toe;
        }
        slider.go(motion, hit)
    }

    /// Makes the fall in what is `left` of the wish after a brink, which is no surface and holds nothing up.
    #[inline(never)]
    pub(super) fn fall_beside_brink<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        left: V,
    ) {
        let has_met_brink = self.aided.as_ref().is_some_and(|aided| aided.toe.is_some());
        if has_met_brink && self.walking_on.is_none() {
            self.tried = None;
            slider.slide(left - left.without(slider.rules.up), 1, self);
        }
    }

    /// Whether a step or a nudge `from` a place has taken the body over a ledge.
    pub(super) fn has_passed_ledge<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        from: V,
    ) -> bool {
        self.guard().is_some_and(|guard| guard.is_passed(slider, from))
    }

    /// A floor right under the feet of a body in the air, from which it may step onto `obstacle`.
    pub(super) fn floor_in_air<S: Sweep<V, Tag = T>>(
        &self,
        slider: &Slider<V, S>,
        obstacle: &Contact<V, T>,
    ) -> Option<Contact<V, T>> {
        let aids = self.aided.as_ref().filter(|aided| aided.aids.steps_in_air)?.aids;
        let up = slider.rules.up;
        let point = slider.position - up.times((aids.extent)(-up) + slider.rules.skin);
        Some(Contact { point: Some(point), ..Contact::new(up, obstacle.gap, obstacle.tag) })
    }

    /// Nudges the body round the corner in `contact`, and returns whether it did.
    #[inline(never)]
    pub(super) fn round_corner<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: &Contact<V, T>,
        wish: V,
    ) -> bool {
        let (from, is_walking) = (slider.position, self.walking_on.is_some());
        let Some(side) =
            self.aided.as_mut().and_then(|aided| aided.nudge(slider, contact, wish, is_walking))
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

impl<V: SlideVector> Aided<'_, V> {
    /// Moves the body clear of the corner in `contact`, and returns the normal of the side that it will pass.
    pub fn nudge<S: Sweep<V>>(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: &Contact<V, S::Tag>,
        wish: V,
        is_walking: bool,
    ) -> Option<V> {
        if self.aids.corner == 0.0 || self.nudges == MOST_NUDGES {
            return None;
        }
        let side = corner::nudge(slider, self.aids, contact, wish, is_walking)?;
        self.nudges += 1;
        Some(side)
    }
}
