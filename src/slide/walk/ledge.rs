//! Keeping a walker from a drop, by an upright wall along its ledge.
//!
//! The shape itself probes the ground along the horizontal motion, so whatever would hold it counts as ground.

use super::assists::Assists;
use super::ground::{Support, has_ground_below, rise_from};
use super::landing::landing;
use super::prelude::*;
use super::settings::{WalkSettings, step_limit};
use super::step::place_ahead;
use super::sweep::Hit;

/// A foot has begun to roll over an edge once its contact has tipped by this gradient, of 10°.
const TIPPED: f64 = 0.18;
/// A ledge is found to this many skins. The rounding of a sharp foot's skin is several times as wide.
const PRECISION: f64 = 0.1;
/// The wall takes its heading from up to this fraction of the shape's half-width past the ledge. From the
/// ledge itself no slide would get along a curve, and from further off one would swing to and fro in a corner.
const PAST_LEDGE: f64 = 0.15;
/// Floors are looked for as far down as a slope of this gradient, of 76°, leads.
const STEEPEST: f64 = 4.0;
/// A horizontal motion that needs more probes than this ends where they did.
const MOST_PROBES: u32 = 1024;

pub(crate) struct LedgeGuard<'a, V: SlideVector, T> {
    pub assists: &'a Assists<'a, V>,
    pub settings: &'a WalkSettings,
    /// What the body walks on, unless it is in the air.
    pub floor: Option<Contact<V, T>>,
    /// The greatest drop that may be walked over.
    pub drop: f64,
    /// The lowest [`Below::height`] so far in this move.
    pub lowest: f64,
    /// Once this move has met a ledge, the way to that from the body's origin.
    pub ledge_offset: Option<V>,
}

/// A straight part of the move. Distances along it are horizontal ones.
#[derive(Clone, Copy)]
struct Stretch<V> {
    from: V,
    per_unit: V,
    heading: V,
    length: f64,
}

impl<V: SlideVector> Stretch<V> {
    fn at(&self, distance: f64) -> V {
        self.from + self.per_unit.times(distance)
    }
}

/// How far it is safe to go, and the wall there.
type Ledge<V, T> = (f64, Contact<V, T>);

fn free_fraction<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    from: V,
    motion: V,
) -> f64 {
    slider.cast(from, motion).map_or(1.0, |hit| hit.fraction.to_f64())
}

/// What is below a place on the way.
#[derive(Clone, Copy)]
struct Below<V: SlideVector, T> {
    /// The height at which the body's origin would rest on it.
    height: f64,
    contact: Contact<V, T>,
    /// The last floor on the way here, which on a steep face is at its top.
    floor: Contact<V, T>,
    /// The height at which it would rest on that floor.
    brim: f64,
}

enum Outlook<V: SlideVector, T> {
    Safe(Below<V, T>),
    /// The wall along the ledge, if the shape touched that.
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

/// How much a surface with this upward `normal` sinks per unit of horizontal travel, each way.
fn descent<V: SlideVector>(rules: &Rules<V>, normal: V) -> V {
    normal.without(rules.up).times(1.0 / normal.dot(rules.up).max(depth::SLACK))
}

/// The horizontal way in which the shape is going over the rim or down the steep face in `contact`.
fn outward<V: SlideVector, T>(rules: &Rules<V>, contact: &Contact<V, T>) -> Option<V> {
    let is_rim = contact.is_edge() && contact.face.dot(rules.up) > rules.floor_cos_on(contact);
    // Both planes hold the edge, so their gradients differ only across it.
    let across = descent(rules, contact.normal) - descent(rules, contact.face);
    match (is_rim, rules.is_floor(contact)) {
        (true, true) => across.direction(TIPPED),
        (true, false) => across.direction(0.0),
        (false, true) => None,
        (false, false) => rules.upright(contact.normal),
    }
}

impl<'a, V: SlideVector, T: Copy> LedgeGuard<'a, V, T> {
    /// For a body whose origin starts at `height`. `None` if it walks off anything.
    pub fn new(
        assists: &'a Assists<'a, V>,
        settings: &'a WalkSettings,
        height: f64,
    ) -> Option<Self> {
        let lowest = height - assists.walked_off.unwrap_or(0.0);
        Some(Self {
            assists,
            settings,
            floor: None,
            drop: assists.ledge?,
            lowest,
            ledge_offset: None,
        })
    }

    /// Where `motion` must stop for a ledge, if that comes before the surface that it would `hit`.
    pub fn first_ledge<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        motion: V,
        hit: Option<&Hit<V, T>>,
    ) -> Option<Hit<V, T>> {
        let horizontal = motion.without(slider.rules.up);
        let heading = horizontal.direction(V::NOISE * motion.length())?;
        let (length, free) = (horizontal.length(), hit.map_or(1.0, |hit| hit.fraction.to_f64()));
        let stretch = Stretch {
            from: slider.position,
            per_unit: motion.times(1.0 / length),
            heading,
            length: free * length,
        };
        let (safe, wall) = slider.during(Phase::Snap, |slider| match self.ledge_offset {
            None => self.find_ledge_ahead(slider, stretch, hit.is_none()),
            Some(ledge_offset) => self.find_ledge_beside(slider, stretch, ledge_offset),
        })?;
        Some(Hit::new(V::Scalar::from_f64(safe / length), wall))
    }

    /// A flat sole holds until its heel is over the ledge. So if the way on `is_open`, this looks
    /// ahead by the heel, which stops the middle there.
    fn find_ledge_ahead<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        stretch: Stretch<V>,
        is_open: bool,
    ) -> Option<Ledge<V, T>> {
        let (up, Stretch { heading, length, .. }) = (slider.rules.up, stretch);
        let heel = if is_open { self.assists.end_of_side(-up, -heading).max(0.0) } else { 0.0 };
        let onward = heading + up.times(stretch.per_unit.dot(up).max(0.0));
        let room = heel * free_fraction(slider, stretch.at(length), onward.times(heel));
        let place = |distance: f64| {
            stretch.at(distance.min(length)) + onward.times((distance - length).max(0.0))
        };
        let (safe, wall) = self.find_ledge(slider, place, heading, length + room)?;
        let stop = (safe - heel).clamp(0.0, length);
        self.ledge_offset = Some(place(safe) - place(stop));
        Some((stop, wall))
    }

    /// The slide along a ledge keeps the place that met it, at `ledge_offset`, on safe ground too. A look ahead
    /// along each new heading would find another line, and the body would zigzag between them.
    fn find_ledge_beside<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        stretch: Stretch<V>,
        ledge_offset: V,
    ) -> Option<Ledge<V, T>> {
        let own = self.find_ledge(
            slider,
            |distance| stretch.at(distance),
            stretch.heading,
            stretch.length,
        );
        // Between two ledges it would rattle by their precision.
        let skin = slider.rules.skin;
        let steady = |(safe, wall)| (if safe < skin { 0.0 } else { safe }, wall);
        if ledge_offset.length() < skin {
            return own.map(steady);
        }
        let lead = Stretch {
            from: stretch.from
                + ledge_offset.times(free_fraction(slider, stretch.from, ledge_offset)),
            ..stretch
        };
        let length = own.as_ref().map_or(stretch.length, |(safe, _)| *safe);
        let length = length * free_fraction(slider, lead.from, lead.per_unit.times(length));
        self.find_ledge(slider, |distance| lead.at(distance), lead.heading, length)
            .or(own)
            .map(steady)
    }

    /// Whether the body would go over a ledge on the short way from where it is `to` a place.
    pub fn is_passed<S: Sweep<V, Tag = T>>(&self, slider: &mut Slider<V, S>, to: V) -> bool {
        let (from, motion) = (slider.position, (to - slider.position).without(slider.rules.up));
        slider.during(Phase::Snap, |slider| {
            motion.direction(0.0).zip(self.ground_below(slider, from)).is_some_and(
                |(heading, last)| {
                    matches!(
                        self.probe(slider, to, heading, motion.length(), &last),
                        Outlook::Drop(_)
                    )
                },
            )
        })
    }

    /// How far along `heading` it is safe to go, and the wall there, if not for the whole `length`.
    fn find_ledge<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        place: impl Fn(f64) -> V,
        heading: V,
        length: f64,
    ) -> Option<Ledge<V, T>> {
        let precision = PRECISION * slider.rules.skin;
        // No gap that the shape could fall into lies between two probes.
        let spacing =
            (self.assists.shape.extent(heading) + self.assists.shape.extent(-heading)) / 2.0;
        // A pointed foot at the very rim is on its floor, though a probe slips past that.
        let height = place(0.0).dot(slider.rules.up);
        let at_rim = self.floor.map(|floor| Below { height, contact: floor, floor, brim: height });
        let mut ground = self.ground_below(slider, place(0.0)).or(at_rim)?;
        let (mut safe, mut suspect, mut ledge) = (0.0, None, None);
        for _ in 0..MOST_PROBES {
            let next = match suspect {
                Some(suspect) if suspect - safe > precision => (safe + suspect) / 2.0,
                Some(suspect) => suspect,
                None if safe >= length => return None,
                None => length.min(safe + spacing),
            };
            match self.probe(slider, place(next), heading, next - safe, &ground) {
                Outlook::Safe(found) => {
                    self.lowest = self.lowest.min(found.height);
                    ground = found;
                    safe = next;
                    suspect = suspect.filter(|&suspect| suspect > safe);
                }
                Outlook::Drop(touched) => {
                    let near = ledge.filter(|&(at, _)| at - next <= PAST_LEDGE * spacing);
                    ledge = near.or(touched.map(|wall| (next, wall))).or(ledge);
                    if next - safe <= precision {
                        break;
                    }
                    suspect = Some(next);
                }
            }
        }
        Some((safe, ledge.map_or_else(|| wall(&ground.contact, heading), |(_, wall)| wall)))
    }

    fn ground_below<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        place: V,
    ) -> Option<Below<V, T>> {
        let height = self.lowest.min(place.dot(slider.rules.up));
        let ground = Self::lower(slider, place, height - self.drop)?;
        if Support::of(&slider.rules, &ground.contact).is_ground() {
            return Some(ground);
        }
        Some(Below { floor: self.floor.unwrap_or(ground.floor), ..ground })
    }

    /// What the shape meets on its way down from `place` to the height `bottom`.
    fn lower<S: Sweep<V, Tag = T>>(
        slider: &mut Slider<V, S>,
        place: V,
        bottom: f64,
    ) -> Option<Below<V, T>> {
        let Rules { up, skin, .. } = slider.rules;
        let reach = (place.dot(up) - bottom).max(0.0) + skin;
        let hit = slider.cast(place, up.times(-reach))?;
        let (rules, rest) = (slider.rules, place - up.times(reach * hit.fraction.to_f64()));
        let mut contact = hit.contact;
        // A floor may hold it too, beside the rim or the steep face that was met first.
        if outward(&rules, &contact).is_some() {
            slider.touching(rest, |other| {
                if rules.is_floor(other) && outward(&rules, other).is_none() {
                    contact = *other;
                }
            });
        }
        Some(Below { height: rest.dot(up), contact, floor: contact, brim: rest.dot(up) })
    }

    /// What is below `place`, which is `run` on along `heading` from the `last` ground.
    fn probe<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        place: V,
        heading: V,
        run: f64,
        last: &Below<V, T>,
    ) -> Outlook<V, T> {
        let rules = slider.rules;
        let lowest = last.brim - step_limit(&rules, self.drop);
        let Some(mut ground) = Self::lower(slider, place, lowest - run * STEEPEST) else {
            return Outlook::Drop(None);
        };
        match (Support::of(&rules, &ground.contact), ground.contact.point) {
            (Support::Floor, _) => {}
            (Support::Edge, Some(edge)) => {
                ground.brim =
                    edge.dot(rules.up) + self.assists.shape.extent(-rules.up) + rules.skin;
            }
            _ => ground = Below { floor: last.floor, brim: last.brim, ..ground },
        }
        if let Some(outward) = outward(&rules, &ground.contact) {
            let is_leaving = outward.dot(heading) > depth::SLACK;
            let is_returning = outward.dot(heading) < -depth::SLACK;
            let is_unsafe = is_leaving || !is_returning && !rules.is_floor(&ground.contact);
            if is_unsafe && self.leads_to_drop(slider, place, &ground, outward) {
                return Outlook::Drop(Some(wall(
                    &ground.contact,
                    if is_leaving { outward } else { heading },
                )));
            }
        }
        let floors =
            [&last.contact, &ground.contact].into_iter().filter(|floor| rules.is_floor(floor));
        let slope =
            floors.map(|floor| descent(&rules, floor.normal).dot(heading)).fold(0.0, f64::max);
        // Only between the faces of floors does the slope tell all that the body sinks.
        let is_plain = |contact: &Contact<V, T>| rules.is_floor(contact) && !contact.is_edge();
        let rounding =
            if is_plain(&last.contact) && is_plain(&ground.contact) { 0.0 } else { rules.skin };
        if ground.height >= lowest - run * slope - rounding {
            Outlook::Safe(ground)
        } else {
            Outlook::Drop(None)
        }
    }

    /// Whether the shape at `place` would fall too far if it went on `outward` until it was clear of `ground`.
    fn leads_to_drop<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        place: V,
        ground: &Below<V, T>,
        outward: V,
    ) -> bool {
        let (rules, extent) = (slider.rules, |direction| self.assists.shape.extent(direction));
        let Some(to_rim) = ground.contact.point.map(|point| point - place) else { return true };
        let way = (to_rim.dot(outward) + extent(-outward)).max(0.0) + depth::TOUCH * rules.skin;
        let clear = place_ahead(slider, place, outward, way);
        let limit = step_limit(&rules, self.drop);
        // A wall may keep the shape over the rim, and yet let it slip through further on.
        let is_kept_over = (clear - place).dot(outward) < way - rules.skin;
        if is_kept_over
            && ground.contact.is_edge()
            && !has_ground_below(slider, &ground.contact, limit)
        {
            return true;
        }
        let slope = rules.steepest_gradient().min(STEEPEST) * (extent(outward) + extent(-outward));
        let reach = (-to_rim.dot(rules.up) - extent(-rules.up)).max(0.0) + limit + slope;
        // The edge of a lower stair holds it only if the one below that is near enough too.
        let settings = WalkSettings { snap: self.drop, step_height: 0.0, ..*self.settings };
        landing(slider, &settings, None, clear, reach).is_none_or(|found| {
            rise_from(&rules, &found.floor, &ground.floor)
                .is_some_and(|rise| rise + found.below_point > limit)
        })
    }
}
