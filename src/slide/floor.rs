//! Finding the floor, and staying on it.

use super::depth;
use super::gait::Gait;
use super::recover::{Recovery, presses, recover};
use super::slider::{Flow, Response, Rules, Side, Slider};
use super::solver::Normals;
use super::sweep::{Contact, Sweep};
use super::vector::{Maths, SlideScalar, SlideVector};

/// A descent ends on a floor, or between at most three steep faces.
const DESCENT_SWEEPS: u32 = 4;
/// The most places along one stride at which stairs are looked for.
const MAX_STAIR_PROBES: f64 = 16.0;

/// How far `contact` is above `floor`: the less of straight up, and of over the floor's slope.
pub(crate) fn rise<V: SlideVector, T>(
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
    let tread = tread(rules, floor);
    Some((contact.point? - floor.point?).dot(tread) / tread.dot(rules.up))
}

/// The normal that makes `floor` one: on the edge of a stair, the face behind it.
pub(crate) fn tread<V: SlideVector, T>(rules: &Rules<V>, floor: &Contact<V, T>) -> V {
    if rules.is_floor(floor.face) { floor.face } else { floor.normal }
}

/// Whether `contact` is the edge of a floor, met from too far aside to be a floor itself.
pub(crate) fn is_floor_edge<V: SlideVector, T>(rules: &Rules<V>, contact: &Contact<V, T>) -> bool {
    contact.steppable && contact.normal.dot(rules.up) > 0.0 && rules.is_floor(contact.face)
}

/// Whether there is ground within `depth` below the edge in `contact`.
pub(crate) fn is_stair<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    contact: &Contact<V, S::Tag>,
    depth: f64,
) -> bool {
    let Rules { up, skin, .. } = slider.rules;
    let outward = contact.normal.without(up).direction(0.0);
    depth > 0.0
        && contact.point.zip(outward).is_none_or(|(edge, outward)| {
            slider.sweep.ray_hits(edge + outward.times(skin / 2.0), up.times(-depth - skin / 10.0))
        })
}

/// The cosine of the steepest crease that holds a body. It is half the floor's limit, or the
/// inside corner of two steep slopes would be a way up them.
fn crease_cos<V: SlideVector>(rules: &Rules<V>) -> f64 {
    ((1.0 + rules.floor_cos) / 2.0).sqrt()
}

/// The way on along a crease between two of the `walls`, which lifts the body off its `floor`.
pub(crate) fn along_crease<V: SlideVector>(
    rules: &Rules<V>,
    walls: &Normals<V>,
    floor: V,
    level: V,
) -> Option<V> {
    let walls = walls.as_slice();
    let pairs = (0..walls.len())
        .flat_map(|second| (0..second).map(move |first| (walls[first], walls[second])));
    let creases = pairs.filter_map(|(first, second)| {
        Some(level.without(first).without(second.without(first).direction(1.0e-3)?))
    });
    let is_open = |way: &V| {
        let (length, rise) = (way.length(), way.dot(rules.up));
        let is_gentle = way.without(rules.up).length() > crease_cos(rules) * length;
        (is_gentle || rise < 0.0)
            && walls.iter().chain([&floor]).all(|normal| way.dot(*normal) >= -V::NOISE * length)
    };
    creases.filter(is_open).max_by(|a, b| a.dot(level).total_cmp(&b.dot(level)))
}

/// The floor that the steep faces `met` make together, if the body cannot slide down between them.
/// It has the point and the tag of `bearer`, the one that bears most weight, which `last` may become.
pub(crate) fn crease_floor<V: SlideVector, T: Copy>(
    rules: &Rules<V>,
    met: &Normals<V>,
    bearer: &mut Option<Contact<V, T>>,
    last: Contact<V, T>,
) -> Option<Contact<V, T>> {
    bearer.take_if(|bearer| (bearer.normal - last.normal).dot(rules.up) <= 0.0);
    let bearer = bearer.get_or_insert(last);
    if met.as_slice().len() < 2 {
        return None;
    }
    let normal = (rules.up + met.clip(-rules.up)).direction(0.0)?;
    (normal.dot(rules.up) > crease_cos(rules)).then_some(Contact {
        normal,
        face: normal,
        ..*bearer
    })
}

/// How much of `travel` was stairs, if it began on a floor with the same `tread` as the one it ended on.
#[inline]
pub(crate) fn stair_height<V: SlideVector, T>(
    rules: &Rules<V>,
    (start_tread, start_is_edge): (V, bool),
    end: &Contact<V, T>,
    travel: V,
) -> Option<f64> {
    if tread(rules, end).dot(start_tread) < 1.0 - 1.0e-6 {
        return None;
    }
    let height = travel.dot(start_tread) / start_tread.dot(rules.up);
    Some(if start_is_edge || end.is_edge() || height.abs() > rules.skin { height } else { 0.0 })
}

/// What the last move ended on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    /// The mover has no memory.
    Unknown,
    Air,
    Floor,
    /// The edge of a floor, which holds the body even with no stair below it.
    Edge,
}

/// What the body touches, sorted for the question of what it stands on.
pub(crate) struct Footing<V: SlideVector, T> {
    /// The nearest floor.
    pub floor: Option<Contact<V, T>>,
    /// The lowest edge of a floor.
    pub edge: Option<Contact<V, T>>,
    /// Whether it leans on something too steep to stand on.
    pub leans: bool,
    /// Whether anything is near enough to push it.
    pub pressed: bool,
}

impl<V: SlideVector, T: Copy> Footing<V, T> {
    pub const NONE: Self = Self { floor: None, edge: None, leans: false, pressed: false };

    /// Takes the body out of any overlap, and feels there. One query serves both, as a rule.
    #[inline(always)]
    pub fn recover_and_feel<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
    ) -> Option<Recovery<V, T>> {
        self.feel(slider);
        if !self.pressed {
            return None;
        }
        let recovery = recover(slider);
        self.feel(slider);
        Some(recovery)
    }

    /// Whether the body is right down on a floor.
    #[inline]
    pub fn rests(&self, skin: f64) -> bool {
        self.floor.as_ref().is_some_and(|floor| floor.distance() <= (1.0 + depth::SLACK) * skin)
    }

    /// Finds what the body touches where it is now.
    #[inline]
    pub fn feel<S: Sweep<V, Tag = T>>(&mut self, slider: &mut Slider<V, S>) {
        let rules = slider.rules;
        let height = |contact: &Contact<V, T>| contact.point.map_or(0.0, |p| p.dot(rules.up));
        (self.floor, self.edge, self.leans, self.pressed) = (None, None, false, false);
        slider.touching(slider.position, |contact| {
            self.pressed |= presses(contact, rules.skin);
            if rules.is_floor(contact.normal) {
                if self.floor.as_ref().is_none_or(|floor| contact.distance() < floor.distance()) {
                    self.floor = Some(*contact);
                }
            } else if contact.normal.dot(rules.up) > depth::SLACK {
                self.leans = true;
                let is_lower = |edge| height(contact) < height(edge);
                if is_floor_edge(&rules, contact) && self.edge.as_ref().is_none_or(is_lower) {
                    self.edge = Some(*contact);
                }
            }
        });
    }
}

/// Goes straight down, and on down any steep face, until it finds a floor.
struct Descent<'a, V: SlideVector, T> {
    gait: &'a Gait,
    /// The floor that the body last stood on.
    last_floor: Option<&'a Contact<V, T>>,
    met: Normals<V>,
    bearer: Option<Contact<V, T>>,
    /// Where it first touched something.
    first_stop: Option<V>,
    /// Where it touched the second thing.
    second_stop: Option<V>,
    floor: Option<Contact<V, T>>,
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Descent<'_, V, S::Tag> {
    fn steer(&mut self, slider: &Slider<V, S>, wish: V) -> V {
        let (way, up) = (self.met.clip(wish), slider.rules.up);
        if way.dot(up) < V::NOISE * wish.dot(up) {
            way.times(wish.dot(up) / way.dot(up))
        } else {
            V::zero()
        }
    }

    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: Contact<V, S::Tag>,
        _: V,
        _: &mut V,
    ) -> Flow {
        let rules = slider.rules;
        let stop = if self.met.is_empty() { &mut self.first_stop } else { &mut self.second_stop };
        stop.get_or_insert(slider.position);
        self.met.push(contact.normal);
        let stands = rules.is_floor(contact.normal)
            || is_floor_edge(&rules, &contact)
                && self.last_floor.is_none_or(|floor| self.gait.can_climb(&rules, floor, &contact))
                && is_stair(slider, &contact, self.gait.snap_depth());
        self.floor = if stands {
            Some(contact)
        } else {
            crease_floor(&rules, &self.met, &mut self.bearer, contact)
        };
        if self.floor.is_some() { Flow::Stop } else { Flow::Slide }
    }
}

/// A floor below the body, and the way to it.
pub(crate) struct Landing<V: SlideVector, T> {
    pub floor: Contact<V, T>,
    /// Where the body comes to rest straight below.
    below: V,
    /// The first stretch from there down a steep face; zero if `below` is on the floor.
    slip: V,
    /// How far the floor is below `below`.
    to_foot: f64,
}

fn landing<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    gait: &Gait,
    last_floor: Option<&Contact<V, S::Tag>>,
    reach: f64,
) -> Option<Landing<V, S::Tag>> {
    let (start, last_motion) = (slider.position, slider.last_motion);
    let met = Normals::new();
    let mut descent = Descent {
        gait,
        last_floor,
        met,
        bearer: None,
        first_stop: None,
        second_stop: None,
        floor: None,
    };
    // A drop of exactly `reach` is within reach.
    let reach = reach + 10.0 * depth::SLACK * slider.rules.skin;
    slider.slide(slider.rules.up.times(-reach), DESCENT_SWEEPS, &mut descent);
    let foot = slider.position;
    (slider.position, slider.last_motion) = (start, last_motion);
    let below = descent.first_stop?;
    let slip = descent.second_stop.map_or(V::zero(), |stop| stop - below);
    Some(Landing {
        floor: descent.floor?,
        below,
        slip,
        to_foot: (below - foot).dot(slider.rules.up),
    })
}

/// What holds a body that leans on something steep, touches no floor, and is about to walk `stride`.
pub(crate) fn hold_on_steep<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    gait: &Gait,
    footing: &Footing<V, S::Tag>,
    stance: Stance,
    stride: V,
) -> Option<Contact<V, S::Tag>> {
    if let Some(edge) = footing.edge
        && (stance == Stance::Edge || is_stair(slider, &edge, gait.snap_depth()))
    {
        return Some(edge);
    }
    // Part of the way up a slanted riser, the floor at its foot still counts.
    let walks = !slider.rules.is_negligible(stride);
    let reach = if walks { gait.step_height } else { 0.0 };
    landing(slider, gait, None, reach + slider.rules.skin).map(|landing| landing.floor)
}

/// A stride that was just walked.
pub(crate) struct Stride<V> {
    pub from: V,
    pub wish: V,
    /// How far below its end a floor may lie.
    pub reach: f64,
}

/// Puts a body that walked from `last_floor` back on a floor, if one is within reach.
pub(crate) fn settle<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    gait: &Gait,
    last_floor: Option<&Contact<V, S::Tag>>,
    footing: &Footing<V, S::Tag>,
    stride: &Stride<V>,
) -> Option<Contact<V, S::Tag>> {
    let (rules, Footing { floor, edge, .. }) = (slider.rules, footing);
    // A slow climb leaves the body at the very rim of an edge, which a snap would miss.
    let keeps_edge = |edge: &Contact<V, S::Tag>| {
        edge.normal.dot(stride.wish) <= 0.0
            && last_floor.is_some_and(|floor| gait.can_climb(&rules, floor, edge))
    };
    if floor.is_none() && edge.as_ref().is_some_and(keeps_edge) {
        return *edge;
    }

    let travel = slider.position - stride.from;
    // Following a slope past its crest must not leave the body in the air.
    let reach = stride.reach + travel.dot(rules.up).max(0.0) + (depth::TOUCH - 1.0) * rules.skin;
    let found = landing(slider, gait, last_floor, reach).or_else(|| {
        let reach = reach_down_stairs(slider, gait, travel, stride.reach)?;
        landing(slider, gait, last_floor, reach)
    });
    let touched = *floor;
    let Some(Landing { floor, below, slip, to_foot }) = found else {
        return touched;
    };
    let spare = (stride.wish.length() - travel.without(rules.up).length()).max(0.0);
    let sideways = slip.without(rules.up).length();
    let share = if sideways <= spare + depth::SLACK * rules.skin { 1.0 } else { spare / sideways };
    // Left on the steep face, it is on a floor only if the next move will find that floor too.
    let is_on_riser = !rules.is_negligible(stride.wish) && to_foot <= gait.step_height + rules.skin;
    // Down the crease between two faces, the first stretch does not get to the foot.
    let is_short = share < 1.0 || to_foot + slip.dot(rules.up) > (depth::TOUCH - 1.0) * rules.skin;
    if is_short && !is_on_riser {
        return touched;
    }
    slider.position = below + slip.times(share);
    Some(floor)
}

/// How far down to look after a `travel` so long that it may have cleared several stairs, each of
/// them within `reach` of the one before.
fn reach_down_stairs<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    gait: &Gait,
    travel: V,
    reach: f64,
) -> Option<f64> {
    if gait.step_height == 0.0 || reach == 0.0 {
        return None;
    }
    let probes = (2.0 * travel.length() / reach).ceil().min(MAX_STAIR_PROBES) as u32;
    let mut depth = 0.0;
    for probe in 1..probes {
        let back = travel.times(1.0 - f64::from(probe) / f64::from(probes));
        let hit = slider.cast(slider.position - back, slider.rules.up.times(-depth - reach))?;
        let contact = hit.contact;
        let stands = slider.rules.side(contact.normal) == Side::Floor
            || is_floor_edge(&slider.rules, &contact) && is_stair(slider, &contact, reach);
        // A round foot that rolls over a high ledge also goes down little by little.
        if !stands || contact.is_edge() && !is_stair(slider, &contact, reach) {
            return None;
        }
        depth = (depth + reach) * hit.fraction.to_f64();
    }
    (depth > 0.0).then_some(depth + reach)
}
