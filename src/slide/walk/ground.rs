//! What a body can stand on: floors, the edges of stairs, and creases between steep faces.

use super::depenetrate::presses;
use super::planes::Normals;
use super::prelude::*;

/// How far out from an edge the ground below it is looked for, in skins: clear of the riser.
const CLEAR_OF_RISER: f64 = 0.5;
/// How much deeper than asked that ground may lie, in skins, so that rounding loses no stair.
const STAIR_SLACK: f64 = 0.1;
/// Faces at less than this angle to each other, in radians, are one face and make no crease.
const LEAST_FOLD: f64 = 1.0e-3;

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
    pub is_pressed: bool,
}

impl<V: SlideVector, T: Copy> GroundContacts<V, T> {
    /// Probes the ground where the body is now.
    pub fn probe<S: Sweep<V, Tag = T>>(slider: &mut Slider<V, S>) -> Self {
        let mut ground = Self { floor: None, edge: None, leanings: 0, is_pressed: false };
        let rules = slider.rules;
        slider.touching(slider.position, |contact| ground.add(&rules, contact));
        ground
    }

    /// The floor, or else the edge of one.
    pub fn support(&self) -> Option<&Contact<V, T>> {
        self.floor.as_ref().or(self.edge.as_ref())
    }

    /// Whether the body is right down on a floor.
    pub fn rests(&self, skin: f64) -> bool {
        self.floor.as_ref().is_some_and(|floor| rests_on(floor, skin))
    }

    #[inline]
    fn add(&mut self, rules: &Rules<V>, contact: &Contact<V, T>) {
        let height = |contact: &Contact<V, T>| contact.point.map_or(0.0, |p| p.dot(rules.up));

        self.is_pressed |= presses(contact, rules.skin);
        let support = Support::of(rules, contact);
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
    }
}

/// Whether the body is right down on `floor`.
#[inline]
pub(crate) fn rests_on<V: SlideVector, T>(floor: &Contact<V, T>, skin: f64) -> bool {
    floor.distance() <= (1.0 + depth::SLACK) * skin
}

/// What one contact offers the feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    /// It is flat enough to stand on.
    Floor,
    /// The edge of a floor, met from too far aside to be a floor itself. A stair's holds the body,
    /// and a cliff's does not: see [`stands_on`].
    Edge,
    /// It faces up, but the body slides off it, unless it makes a crease with another.
    Steep,
    /// An upright wall, an overhang or a ceiling.
    Nothing,
}

impl Support {
    pub fn of<V: SlideVector, T>(rules: &Rules<V>, contact: &Contact<V, T>) -> Self {
        let lean = contact.normal.dot(rules.up);
        if rules.is_floor(contact) {
            Self::Floor
        } else if lean > 0.0 && contact.steppable && rules.is_gentle(contact.face) {
            Self::Edge
        } else if lean > LEAST_LEAN {
            Self::Steep
        } else {
            Self::Nothing
        }
    }

    /// Whether it is a floor or the edge of one.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::Edge)
    }
}

/// Whether `contact` holds the body: a floor, or the edge of a stair up to `stair_height` high.
pub(crate) fn stands_on<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    contact: &Contact<V, S::Tag>,
    stair_height: f64,
) -> bool {
    match Support::of(&slider.rules, contact) {
        Support::Floor => true,
        Support::Edge => has_ground_below(slider, contact, stair_height),
        Support::Steep | Support::Nothing => false,
    }
}

/// Whether there is ground within `reach` below the edge in `contact`.
pub(crate) fn has_ground_below<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    contact: &Contact<V, S::Tag>,
    reach: f64,
) -> bool {
    let Rules { up, skin, .. } = slider.rules;
    let outward = contact.normal.without(up).direction(0.0);
    reach > 0.0
        && contact.point.zip(outward).is_none_or(|(edge, outward)| {
            let from = edge + outward.times(CLEAR_OF_RISER * skin);
            slider.sweep.cast_ray(from, up.times(-reach - STAIR_SLACK * skin)).is_some()
        })
}

/// How far `contact` is above `floor`: the less of straight up, and of over the floor's slope.
pub(crate) fn rise_from<V: SlideVector, T>(
    rules: &Rules<V>,
    floor: &Contact<V, T>,
    contact: &Contact<V, T>,
) -> Option<f64> {
    Some((contact.point? - floor.point?).dot(rules.up).min(rise_over_slope(rules, floor, contact)?))
}

/// How far `contact` is above where `floor` would be, if it went on as it is.
pub(crate) fn rise_over_slope<V: SlideVector, T>(
    rules: &Rules<V>,
    floor: &Contact<V, T>,
    contact: &Contact<V, T>,
) -> Option<f64> {
    let tread = tread_normal(rules, floor);
    Some((contact.point? - floor.point?).dot(tread) / tread.dot(rules.up))
}

/// The normal that makes `floor` one: on the edge of a stair, the face behind it.
pub(crate) fn tread_normal<V: SlideVector, T>(rules: &Rules<V>, floor: &Contact<V, T>) -> V {
    if rules.is_gentle(floor.face) { floor.face } else { floor.normal }
}

/// How much of `travel` was stairs, if it began on a floor with the same `tread` as the one it ended on.
#[inline(always)]
pub(crate) fn stair_height<V: SlideVector, T>(
    rules: &Rules<V>,
    (start_tread, start_is_edge): (V, bool),
    end: &Contact<V, T>,
    travel: V,
) -> Option<f64> {
    if tread_normal(rules, end).dot(start_tread) < SAME_DIRECTION {
        return None;
    }
    let height = travel.dot(start_tread) / start_tread.dot(rules.up);
    Some(if start_is_edge || end.is_edge() || height.abs() > rules.skin { height } else { 0.0 })
}

/// The cosine of the steepest crease that holds a body. It is half the floor's limit, or the
/// inside corner of two steep slopes would be a way up them.
fn crease_cos<V: SlideVector>(rules: &Rules<V>) -> f64 {
    ((1.0 + rules.floor_cos) / 2.0).sqrt()
}

/// The way on along a crease between two of the `walls`, which lifts the body off its `floor`. It
/// leads up only where [`crease_floor`] will hold the body, so on a face that `bears` weight.
pub(crate) fn along_crease<V: SlideVector>(
    rules: &Rules<V>,
    walls: &Normals<V>,
    bears: impl Fn(V) -> bool,
    floor: V,
    horizontal: V,
) -> Option<V> {
    let pairs = (0..walls.len())
        .flat_map(|second| (0..second).map(move |first| (walls[first], walls[second])));
    let creases = pairs.filter_map(|(first, second)| {
        let motion =
            horizontal.without(first).without(second.without(first).direction(LEAST_FOLD)?);
        let supporting = if (first - second).dot(rules.up) > 0.0 { first } else { second };
        (bears(supporting) || motion.dot(rules.up) <= 0.0).then_some(motion)
    });
    let is_open = |motion: &V| {
        let (length, rise) = (motion.length(), motion.dot(rules.up));
        let is_gentle = motion.without(rules.up).length() > crease_cos(rules) * length;
        (is_gentle || rise < 0.0)
            && walls.iter().chain([&floor]).all(|normal| motion.dot(*normal) >= -V::NOISE * length)
    };
    creases.filter(is_open).max_by(|a, b| a.dot(horizontal).total_cmp(&b.dot(horizontal)))
}

/// The floor that the steep faces `met` make together, if the body cannot slide down between them.
/// It has the point and the tag of `supporting`, the one that bears most weight, which `last` may become.
pub(crate) fn crease_floor<V: SlideVector, T: Copy>(
    rules: &Rules<V>,
    met: &Normals<V>,
    supporting: &mut Option<Contact<V, T>>,
    last: Contact<V, T>,
) -> Option<Contact<V, T>> {
    supporting.take_if(|supporting| (supporting.normal - last.normal).dot(rules.up) <= 0.0);
    let supporting = supporting.get_or_insert(last);
    if met.len() < 2 || supporting.walkable == Some(false) {
        return None;
    }
    let normal = (rules.up + met.clip(-rules.up)).direction(0.0)?;
    (normal.dot(rules.up) > crease_cos(rules)).then_some(Contact {
        normal,
        face: normal,
        ..*supporting
    })
}
