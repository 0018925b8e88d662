//! Finding the floor below, and staying on it.

use super::crease::crease_floor;
use super::ground::{GroundContacts, GroundState};
use super::planes::Normals;
use super::settings::WalkSettings;
use super::slider::{Flow, Response, Slider};
use super::support::{has_ground_below, stands_on};
use super::sweep::{Contact, Phase, Sweep};
use super::tolerance::depth;
use super::vector::{Maths, SlideScalar, SlideVector};
use std::f64::consts::FRAC_1_SQRT_2;

/// A drop of exactly the reach is within reach, by this many skins.
const REACH_SLACK: f64 = 10.0 * depth::SLACK;
/// Two looks to each length of the reach leave no stair between them unseen.
const PROBES_PER_REACH: f64 = 2.0;
/// A descent ends on a floor, or between at most three steep faces.
const DESCENT_SWEEPS: u32 = 4;
/// The most places along one horizontal motion at which stairs are looked for.
const MAX_STAIR_PROBES: f64 = 16.0;

/// A surface that has turned by less than the 8° of this cosine in one stretch is still the same one.
const SAME_CURVE: f64 = 0.99;

/// Goes straight down, and on down any steep face, until it finds a floor.
struct Descent<'a, V: SlideVector, T> {
    walk: &'a WalkSettings,
    /// The floor that the body last stood on.
    last_floor: Option<&'a Contact<V, T>>,
    met: Normals<V>,
    supporting: Option<Contact<V, T>>,
    /// Where it first touched something.
    first_stop: Option<V>,
    /// Where it touched the second thing.
    second_stop: Option<V>,
    floor: Option<Contact<V, T>>,
    is_in_crease: bool,
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Descent<'_, V, S::Tag> {
    fn steer(&mut self, slider: &Slider<V, S>, desired: V) -> V {
        let (motion, up) = (self.met.clip(desired), slider.rules.up);
        if motion.dot(up) < V::NOISE * desired.dot(up) {
            motion.times(desired.dot(up) / motion.dot(up))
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
        let is_in_reach =
            self.last_floor.is_none_or(|floor| self.walk.can_climb(&rules, floor, &contact));
        let stands =
            stands_on(slider, &contact, if is_in_reach { self.walk.snap_depth() } else { 0.0 });
        self.floor = if stands {
            Some(contact)
        } else {
            crease_floor(&rules, &self.met, &mut self.supporting, contact)
        };
        self.is_in_crease = !stands;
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
    /// How far the foot is below the floor's point, which in a crease is where the body first leaned.
    pub below_point: f64,
}

/// Looks for a floor within `reach` below the body, which stays where it is.
pub(crate) fn landing<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    walk: &WalkSettings,
    last_floor: Option<&Contact<V, S::Tag>>,
    reach: f64,
) -> Option<Landing<V, S::Tag>> {
    let (start, last_motion) = (slider.position, slider.last_motion);
    let met = Normals::new();
    let mut descent = Descent {
        walk,
        last_floor,
        met,
        supporting: None,
        first_stop: None,
        second_stop: None,
        floor: None,
        is_in_crease: false,
    };
    let reach = reach + REACH_SLACK * slider.rules.skin;
    slider.during(Phase::Snap, |slider| {
        slider.slide(slider.rules.up.times(-reach), DESCENT_SWEEPS, &mut descent)
    });
    let foot = slider.position;
    (slider.position, slider.last_motion) = (start, last_motion);
    let below = descent.first_stop?;
    let slip = descent.second_stop.map_or(V::zero(), |stop| stop - below);
    let (floor, to_foot) = (descent.floor?, (below - foot).dot(slider.rules.up));
    let has_slid = descent.is_in_crease
        && descent.met.as_slice().first()
            == descent.supporting.as_ref().map(|supporting| &supporting.normal);
    Some(Landing { floor, below, slip, to_foot, below_point: if has_slid { to_foot } else { 0.0 } })
}

/// What holds a body that leans on something steep, touches no floor, and is about to walk `horizontal_motion`.
pub(crate) fn hold_on_steep<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    walk: &WalkSettings,
    ground: &GroundContacts<V, S::Tag>,
    ground_state: GroundState,
    horizontal_motion: V,
) -> Option<Contact<V, S::Tag>> {
    if let Some(edge) = ground.edge
        && (ground_state == GroundState::Edge || has_ground_below(slider, &edge, walk.snap_depth()))
    {
        return Some(edge);
    }
    // Part of the way up a slanted riser, the floor at its foot still counts.
    let walks = !slider.rules.is_negligible(horizontal_motion);
    if !walks && ground.leanings < 2 {
        return None;
    }
    let reach = if walks { walk.step_height } else { 0.0 };
    let Landing { floor, to_foot, .. } = landing(slider, walk, None, reach + slider.rules.skin)?;
    // The slope of a floor that it does not touch must not steer it.
    let is_above = to_foot > (depth::TOUCH - 1.0) * slider.rules.skin;
    Some(if is_above { Contact { normal: slider.rules.up, ..floor } } else { floor })
}

/// A horizontal motion that was just walked.
pub(crate) struct Travelled<V> {
    pub from: V,
    pub desired: V,
    /// How far below its end a floor may lie.
    pub reach: f64,
}

/// Puts a body that walked from `last_floor` back on a floor, if one is within reach.
pub(crate) fn settle<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    walk: &WalkSettings,
    last_floor: Option<&Contact<V, S::Tag>>,
    ground: &GroundContacts<V, S::Tag>,
    horizontal_motion: &Travelled<V>,
) -> Option<Contact<V, S::Tag>> {
    let (rules, GroundContacts { floor, edge, .. }) = (slider.rules, ground);
    let (end, travel) = (slider.position, slider.position - horizontal_motion.from);
    // A slow climb leaves the body at the very rim of an edge, which a snap would miss.
    let keeps_edge = |edge: &Contact<V, S::Tag>| {
        (edge.normal.dot(horizontal_motion.desired) <= 0.0
            || edge.normal.dot(travel.without(rules.up)) < 0.0)
            && last_floor.is_some_and(|floor| walk.can_climb(&rules, floor, edge))
    };
    if floor.is_none() && edge.as_ref().is_some_and(keeps_edge) {
        return *edge;
    }

    // Following a slope past its crest must not leave the body in the air.
    let reach =
        horizontal_motion.reach + travel.dot(rules.up).max(0.0) + (depth::TOUCH - 1.0) * rules.skin;
    let found = landing(slider, walk, last_floor, reach).or_else(|| {
        let reach = slider.during(Phase::Snap, |slider| {
            reach_down_stairs(slider, walk, travel, horizontal_motion.reach)
        })?;
        landing(slider, walk, last_floor, reach)
    });
    let touched = *floor;
    let Some(Landing { floor, below, slip, to_foot, .. }) = found else {
        return touched;
    };
    // What is left of the horizontal motion takes it down a steep face, but never back against that horizontal motion.
    let spare = if slip.dot(horizontal_motion.desired) < 0.0 {
        0.0
    } else {
        (horizontal_motion.desired.length() - travel.without(rules.up).length()).max(0.0)
    };
    let sideways = slip.without(rules.up).length();
    let fraction =
        if sideways <= spare + depth::SLACK * rules.skin { 1.0 } else { spare / sideways };
    // Left on the steep face, it is on a floor only if the next move will find that floor too.
    let is_on_riser =
        !rules.is_negligible(horizontal_motion.desired) && to_foot <= walk.step_height + rules.skin;
    // Down the crease between two faces, the first stretch does not get to the foot.
    let is_short =
        fraction < 1.0 || to_foot + slip.dot(rules.up) > (depth::TOUCH - 1.0) * rules.skin;
    if is_short && !is_on_riser {
        return touched;
    }
    slider.position = below + slip.times(fraction);
    if fraction == 0.0 || slip == V::zero() || come_to_rest(slider, to_foot) {
        return Some(floor);
    }
    slider.position = end;
    touched
}

/// Lowers a body by up to `reach` after a straight slip, since the face may have curved away. Returns
/// whether anything is under it there.
fn come_to_rest<V: SlideVector, S: Sweep<V>>(slider: &mut Slider<V, S>, reach: f64) -> bool {
    let (up, skin) = (slider.rules.up, slider.rules.skin);
    let down = up.times(-reach - skin);
    let hit = slider.during(Phase::Snap, |slider| slider.cast(slider.position, down));
    hit.inspect(|hit| slider.position = slider.position + down.scaled_by(hit.fraction)).is_some()
}

/// How far down to look after a `travel` so long that it may have cleared several stairs, each of
/// them within `reach` of the one before.
fn reach_down_stairs<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    walk: &WalkSettings,
    travel: V,
    reach: f64,
) -> Option<f64> {
    if walk.step_height == 0.0 || reach == 0.0 {
        return None;
    }
    let probes = (PROBES_PER_REACH * travel.length() / reach).ceil().min(MAX_STAIR_PROBES) as u32;
    let mut below = 0.0;
    for probe in 1..probes {
        let back = travel.times(1.0 - f64::from(probe) / f64::from(probes));
        let hit = slider.cast(slider.position - back, slider.rules.up.times(-below - reach))?;
        let contact = hit.contact;
        let stands = stands_on(slider, &contact, reach);
        // A round foot that rolls over a high ledge also goes down little by little.
        if !stands || contact.is_edge() && !has_ground_below(slider, &contact, reach) {
            return None;
        }
        below = (below + reach) * hit.fraction.to_f64();
    }
    (below > 0.0).then_some(below + reach)
}

/// Takes a body whose last stretch led up a floor and onto a part that is too steep back to where that
/// begins, and returns the floor there. Otherwise it would slip and climb for ever. One that heads more
/// along that part than up it is on its way elsewhere, and goes on.
pub(crate) fn back_to_floor<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    ground: &mut GroundContacts<V, S::Tag>,
    floor: V,
) -> Option<Contact<V, S::Tag>> {
    let (end, stretch, mut has_steepened) = (slider.position, slider.last_motion, false);
    let (rules, horizontal) = (slider.rules, stretch.without(slider.rules.up));
    let is_ahead = |wall: V| -horizontal.dot(wall) > FRAC_1_SQRT_2 * horizontal.length();
    slider.touching(end, |contact| {
        has_steepened |= contact.normal.dot(floor) > SAME_CURVE
            && rules.upright(contact.normal).is_some_and(is_ahead)
    });
    if !has_steepened {
        return None;
    }
    for fraction in [0.5, 0.75, 0.875, 1.0] {
        slider.position = end - stretch.times(fraction);
        ground.probe(slider);
        if ground.floor.is_some() {
            slider.last_motion = stretch.times(1.0 - fraction);
            return ground.floor;
        }
    }
    slider.position = end;
    None
}
