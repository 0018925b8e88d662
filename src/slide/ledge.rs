//! Keeping a walker from a drop, by an upright wall along its brink.
//!
//! The shape itself probes the ground along the stride, so whatever would hold it counts as ground.

use super::aids::Aids;
use super::gait::{Gait, step_limit};
use super::slider::{Rules, Slider};
use super::snap::landing;
use super::support::{self, Support};
use super::sweep::{Contact, Hit, Phase, Sweep};
use super::tolerance::depth;
use super::vector::{Maths, SlideScalar, SlideVector};

/// A foot has begun to roll over an edge once its contact has tipped by this gradient, of 10°.
const TIPPED: f64 = 0.18;
/// A brink is found to this many skins. The rounding of a sharp foot's skin is several times as wide.
const PRECISION: f64 = 0.1;
/// Floors are looked for as far down as a slope of this gradient, of 76°, leads.
const STEEPEST: f64 = 4.0;
/// A stride that needs more probes than this ends where they did.
const MOST_PROBES: u32 = 1024;

pub(super) struct Guard<'a, V> {
    pub aids: &'a Aids<'a, V>,
    pub gait: &'a Gait,
    /// The greatest drop that may be walked over.
    pub drop: f64,
    /// The lowest [`Ground::height`] so far in this move.
    pub lowest: f64,
}

/// What is below a place on the way.
#[derive(Clone, Copy)]
struct Ground<V: SlideVector, T> {
    /// The height at which the body's origin would rest on it.
    height: f64,
    contact: Contact<V, T>,
    /// The last floor on the way here, which on a steep face is at its top.
    floor: Contact<V, T>,
}

enum Probe<V: SlideVector, T> {
    Safe(Ground<V, T>),
    /// The wall along the brink, if the shape touched that.
    Drop(Option<Contact<V, T>>),
}

/// An upright wall across the way `outward`, on the collider of `ground`.
fn wall<V: SlideVector, T: Copy>(ground: &Contact<V, T>, outward: V) -> Contact<V, T> {
    Contact {
        point: ground.point,
        steppable: false,
        ..Contact::new(-outward, ground.gap, ground.tag)
    }
}

/// How much a surface with this upward `normal` sinks per unit of level travel, each way.
fn descent<V: SlideVector>(rules: &Rules<V>, normal: V) -> V {
    normal.without(rules.up).times(1.0 / normal.dot(rules.up).max(depth::SLACK))
}

/// The level way in which the shape is going over the rim or down the steep face in `contact`.
fn outward<V: SlideVector, T>(rules: &Rules<V>, contact: &Contact<V, T>) -> Option<V> {
    if contact.is_edge() && rules.is_face_floor(contact) {
        // Both planes hold the edge, so their gradients differ only across it.
        (descent(rules, contact.normal) - descent(rules, contact.face)).direction(TIPPED)
    } else {
        rules.upright(contact.normal).filter(|_| !rules.is_floor(contact))
    }
}

impl<V: SlideVector> Guard<'_, V> {
    /// Where `motion` must stop for a ledge, if that comes before the surface that it would `hit`.
    pub fn first_ledge<S: Sweep<V>>(
        &mut self,
        slider: &mut Slider<V, S>,
        motion: V,
        hit: Option<&Hit<V, S::Tag>>,
    ) -> Option<Hit<V, S::Tag>> {
        let (from, up) = (slider.position, slider.rules.up);
        let length = motion.without(up).length();
        let heading = motion.without(up).direction(V::NOISE * motion.length())?;
        let (way, free) =
            (motion.times(1.0 / length), hit.map_or(1.0, |hit| hit.fraction.to_f64()) * length);
        // A flat sole holds until its heel is over the brink. Looking ahead by that stops its middle there.
        let heel = self.aids.end_of_side(-up, -heading).max(0.0);
        let onward = heading + up.times(way.dot(up).max(0.0));
        let place = |distance: f64| {
            from + way.times(distance.min(free)) + onward.times((distance - free).max(0.0))
        };
        slider.during(Phase::Snap, |slider| {
            let room = match hit {
                Some(_) => 0.0,
                None => slider
                    .cast(place(free), onward.times(heel))
                    .map_or(1.0, |hit| hit.fraction.to_f64()),
            };
            let (safe, wall) = self.find_brink(slider, place, heading, free + room * heel)?;
            let share = ((safe - heel) / length).clamp(0.0, free / length);
            Some(Hit::new(V::Scalar::from_f64(share), wall))
        })
    }

    /// Whether the body has gone over a brink on its way here `from` a place near by.
    pub fn is_passed<S: Sweep<V>>(&self, slider: &mut Slider<V, S>, from: V) -> bool {
        let (to, way) = (slider.position, (slider.position - from).without(slider.rules.up));
        slider.during(Phase::Snap, |slider| {
            way.direction(0.0).zip(self.ground_below(slider, from)).is_some_and(
                |(heading, last)| {
                    matches!(self.probe(slider, to, heading, way.length(), &last), Probe::Drop(_))
                },
            )
        })
    }

    /// How far along `heading` it is safe to go, and the wall there, if not for the whole `length`.
    fn find_brink<S: Sweep<V>>(
        &mut self,
        slider: &mut Slider<V, S>,
        place: impl Fn(f64) -> V,
        heading: V,
        length: f64,
    ) -> Option<(f64, Contact<V, S::Tag>)> {
        let precision = PRECISION * slider.rules.skin;
        // No gap that the shape could fall into lies between two probes.
        let spacing = ((self.aids.extent)(heading) + (self.aids.extent)(-heading)) / 2.0;
        let mut ground = self.ground_below(slider, place(0.0))?;
        let (mut safe, mut suspect, mut brink) = (0.0, None, None);
        for _ in 0..MOST_PROBES {
            let next = match suspect {
                Some(suspect) if suspect - safe > precision => (safe + suspect) / 2.0,
                Some(suspect) => suspect,
                None if safe >= length => return None,
                None => length.min(safe + spacing),
            };
            match self.probe(slider, place(next), heading, next - safe, &ground) {
                Probe::Safe(found) => {
                    self.lowest = self.lowest.min(found.height);
                    ground = found;
                    safe = next;
                    suspect = suspect.filter(|&suspect| suspect > safe);
                }
                Probe::Drop(touched) => {
                    // The first is the furthest on, so a slide along a curved brink cuts inside it.
                    brink = brink.or(touched);
                    if next - safe <= precision {
                        break;
                    }
                    suspect = Some(next);
                }
            }
        }
        Some((safe, brink.unwrap_or_else(|| wall(&ground.contact, heading))))
    }

    fn ground_below<S: Sweep<V>>(
        &self,
        slider: &mut Slider<V, S>,
        place: V,
    ) -> Option<Ground<V, S::Tag>> {
        let floor = self.lowest.min(place.dot(slider.rules.up));
        Self::lower(slider, place, floor - self.drop)
    }

    /// What the shape meets on its way down from `place` to the height `bottom`.
    fn lower<S: Sweep<V>>(
        slider: &mut Slider<V, S>,
        place: V,
        bottom: f64,
    ) -> Option<Ground<V, S::Tag>> {
        let Rules { up, skin, .. } = slider.rules;
        let reach = (place.dot(up) - bottom).max(0.0) + skin;
        let hit = slider.cast(place, up.times(-reach))?;
        Some(Ground {
            height: place.dot(up) - reach * hit.fraction.to_f64(),
            contact: hit.contact,
            floor: hit.contact,
        })
    }

    /// What is below `place`, which is `run` on along `heading` from the `last` ground.
    fn probe<S: Sweep<V>>(
        &self,
        slider: &mut Slider<V, S>,
        place: V,
        heading: V,
        run: f64,
        last: &Ground<V, S::Tag>,
    ) -> Probe<V, S::Tag> {
        let rules = slider.rules;
        let lowest = last.height - step_limit(&rules, self.drop);
        let Some(mut ground) = Self::lower(slider, place, lowest - run * STEEPEST) else {
            return Probe::Drop(None);
        };
        if !Support::of(&rules, &ground.contact).is_ground() {
            ground.floor = last.floor;
        }
        if let Some(outward) = outward(&rules, &ground.contact) {
            let is_leaving = outward.dot(heading) > depth::SLACK;
            let is_returning = outward.dot(heading) < -depth::SLACK;
            let is_unsafe = is_leaving || !is_returning && !rules.is_floor(&ground.contact);
            if is_unsafe && self.leads_to_drop(slider, place, &ground, outward) {
                return Probe::Drop(Some(wall(
                    &ground.contact,
                    if is_leaving { outward } else { heading },
                )));
            }
        }
        let floors =
            [&last.contact, &ground.contact].into_iter().filter(|floor| rules.is_floor(floor));
        let slope =
            floors.map(|floor| descent(&rules, floor.normal).dot(heading)).fold(0.0, f64::max);
        // A sharp foot sinks by its skin as it rounds an edge.
        let rounding = if ground.contact.is_edge() { rules.skin } else { 0.0 };
        if ground.height >= lowest - run * slope - rounding {
            Probe::Safe(ground)
        } else {
            Probe::Drop(None)
        }
    }

    /// Whether the shape at `place` would fall too far if it went on `outward` until it was clear of `ground`.
    fn leads_to_drop<S: Sweep<V>>(
        &self,
        slider: &mut Slider<V, S>,
        place: V,
        ground: &Ground<V, S::Tag>,
        outward: V,
    ) -> bool {
        let (rules, extent) = (slider.rules, self.aids.extent);
        let Some(to_rim) = ground.contact.point.map(|point| point - place) else { return true };
        let clear = outward
            .times((to_rim.dot(outward) + extent(-outward)).max(0.0) + depth::TOUCH * rules.skin);
        let clear = slider.cast(place, clear).map_or(clear, |hit| clear.scaled_by(hit.fraction));
        let limit = step_limit(&rules, self.drop);
        let slope = rules.steepest_gradient().min(STEEPEST) * (extent(outward) + extent(-outward));
        let reach = (-to_rim.dot(rules.up) - extent(-rules.up)).max(0.0) + limit + slope;
        // The edge of a lower stair holds it only if the one below that is near enough too.
        let gait = Gait { snap: self.drop, step_height: 0.0, ..*self.gait };
        let kept = std::mem::replace(&mut slider.position, place + clear);
        let found = landing(slider, &gait, None, reach);
        slider.position = kept;
        found.is_none_or(|found| {
            support::rise(&rules, &found.floor, &ground.floor).is_some_and(|rise| rise > limit)
        })
    }
}
