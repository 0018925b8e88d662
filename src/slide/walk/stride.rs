//! The common walk: along the floor and walls that the body touches already, and into nothing new.
//!
//! It is the slide loop with the [steering](Steering) of a walk, over a world that only proves misses. At the
//! first doubt it gives up, and the whole walk is made. Where it does not, it ends as that would, bit for bit.

use super::ground::{rests_on, stair_height, tread_normal};
use super::prelude::*;
use super::rules::{Side, goes_along};
use super::settings::WalkSettings;
use super::slider::{Flow, Response};
use super::steer::Steering;
use super::step::may_step;

/// A world in which nothing moves. Its casts stop only at faces that the body touches already.
pub(crate) trait Proofs<V: SlideVector>: Sweep<V> {
    /// The floor that the body touches at `position`, unless anything presses on it there.
    fn floor(&mut self, rules: &Rules<V>, position: V) -> Option<&Contact<V, Self::Tag>>;

    /// Whether a cast may have missed something.
    fn has_doubt(&self) -> bool;
}

/// The outcome of [`stride`].
pub(crate) struct Stride<V: SlideVector, T> {
    pub floor: Contact<V, T>,
    /// How much of the way was up or down a stair.
    pub stepped: f64,
    /// Whether gravity slid the body down its floor.
    pub has_slipped: bool,
}

/// Walks by `desired`, if that is proven to meet nothing new and to end right down on a floor.
#[inline(always)]
pub(crate) fn stride<V: SlideVector, S: Proofs<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    desired: V,
) -> Option<Stride<V, S::Tag>> {
    let (rules, from) = (slider.rules, slider.position);
    if rules.is_rising(desired) || !settings.slides {
        return None;
    }
    let start = *slider.sweep.floor(&rules, from)?;
    if goes_along(desired, -start.normal) {
        slider.collide(start, Side::Floor, desired);
    }
    if stands_still(&rules, settings, &start, desired) {
        return rests_on(&start, rules.skin).then_some(Stride {
            floor: start,
            stepped: 0.0,
            has_slipped: false,
        });
    }
    let tread = (tread_normal(&rules, &start), start.is_edge());
    let steering = Steering::new(settings, false, Some(start));
    let mut strider = Strider { settings, steering, has_slipped: false, has_doubt: false };
    slider.slide(desired, rules.max_slides, &mut strider);
    if strider.has_doubt || slider.sweep.has_doubt() {
        return None;
    }
    let floor =
        slider.sweep.floor(&rules, slider.position).filter(|floor| rests_on(floor, rules.skin))?;
    let stepped = stair_height(&rules, tread, floor, slider.position - from).unwrap_or(0.0);
    Some(Stride { floor: *floor, stepped, has_slipped: strider.has_slipped })
}

/// Whether the steering would leave nothing of `desired` on `floor`.
#[inline(always)]
fn stands_still<V: SlideVector, T>(
    rules: &Rules<V>,
    settings: &WalkSettings,
    floor: &Contact<V, T>,
    desired: V,
) -> bool {
    desired.without(rules.up).length_squared() == 0.0 && !settings.slips_on(rules, floor)
}

/// The state of the slide loop in a stride.
struct Strider<'a, V: SlideVector, T> {
    settings: &'a WalkSettings,
    steering: Steering<'a, V, T>,
    has_slipped: bool,
    /// Whether the whole walk might do more than slide.
    has_doubt: bool,
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Strider<'_, V, S::Tag> {
    #[inline(always)]
    fn steer(&mut self, Slider { rules, .. }: &Slider<V, S>, desired: V) -> V {
        let motion = self.steering.steer(rules, desired);
        self.has_slipped |= self.steering.slips(rules, desired, motion);
        self.has_doubt |=
            self.steering.foresight(rules, desired, motion) > 0.0 && !rules.is_negligible(motion);
        motion
    }

    #[inline(always)]
    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        wall: Contact<V, S::Tag>,
        remaining: V,
        _: &mut V,
    ) -> Flow {
        let is_stair = |floor| may_step(&slider.rules, self.settings, floor, &wall);
        self.has_doubt |= wall.normal.dot(slider.rules.up).abs() > LEAST_LEAN
            || self.steering.walking_on.as_ref().is_some_and(is_stair);
        slider.collide(wall, Side::Wall, remaining);
        self.steering.met.push(wall.normal);
        if self.has_doubt { Flow::Stop } else { Flow::Slide }
    }
}
