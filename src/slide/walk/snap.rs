//! The snap: finding what holds a body where its slide ended, and putting it down on that.

use super::ground::{GroundContacts, has_ground_below, stands_on, tread_normal};
use super::landing::{Landing, landing};
use super::prelude::*;
use super::rules::goes_along;
use super::settings::WalkSettings;
use super::walker::Walked;
use std::f64::consts::FRAC_1_SQRT_2;

/// Two looks to each length of the reach leave no stair between them unseen.
const PROBES_PER_REACH: f64 = 2.0;
/// The most places along one move at which stairs are looked for.
const MAX_STAIR_PROBES: f64 = 16.0;
/// A surface that has turned by less than the 8° of this cosine in one stretch is still the same one.
const SAME_CURVE: f64 = 0.99;
/// A body that makes less than this fraction of its fall is held up, if only by its own pushing.
const HELD_STILL: f64 = 2.0e-3;

/// No crest is followed down a gradient steeper than this, 76°, whatever counts as a floor.
const STEEPEST_CREST: f64 = 4.0;

/// The outcome of [`snap`].
#[derive(Clone, Copy)]
pub(crate) struct Snapped<V: SlideVector, T> {
    /// The floor that the move ends on.
    pub floor: Option<Contact<V, T>>,
    /// Whether the fall was stopped: by that floor, or by something that the body does not stand on.
    pub stops_fall: bool,
}

/// Finds what holds a body that has `walked` from the ground at its `start`, and puts it down on that.
pub(crate) fn snap<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    start: &GroundContacts<V, S::Tag>,
    walked: &Walked<V, S::Tag>,
) -> Snapped<V, S::Tag> {
    let rises_from = |floor: &Contact<V, S::Tag>, rules: &Rules<V>| {
        rules.is_rising(walked.desired)
            && (floor.is_edge() || walked.stairs.height > 0.0)
            && goes_along(walked.desired, tread_normal(rules, floor))
    };
    // A jump that brushes the edge of a floor goes on.
    let floor = find_floor(slider, settings, start, walked)
        .filter(|floor| !rises_from(floor, &slider.rules));
    if floor.is_some() || walked.is_rising {
        return Snapped { floor, stops_fall: !walked.is_rising };
    }
    let mut snapped = rest_on_steep(slider, settings, walked);
    // A floor whose edge the body then went over has stopped its fall all the same.
    snapped.stops_fall |= walked.met_floor && !walked.may_snap;
    snapped
}

fn find_floor<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    start: &GroundContacts<V, S::Tag>,
    walked: &Walked<V, S::Tag>,
) -> Option<Contact<V, S::Tag>> {
    if walked.stairs.ends_on_step {
        return walked.last_floor;
    }
    let skin = slider.rules.skin;
    // A jump leaves the floor that it began on, however slowly.
    if walked.is_rising && !walked.met_floor {
        // With momentum, a flight down from a slope may have been kept from leaving it.
        let may_stay = settings.keeps_momentum && !slider.rules.is_rising(walked.desired);
        let ground = may_stay.then(|| GroundContacts::probe(slider))?;
        return ground.floor.filter(|_| ground.rests(skin));
    }
    let probed;
    let ground = if slider.position == walked.from {
        start
    } else {
        probed = GroundContacts::probe(slider);
        &probed
    };
    let flies_off = |floor: &Contact<V, S::Tag>| {
        !settings.snaps() && goes_along(walked.desired, floor.normal) && walked.stairs.height == 0.0
    };
    let is_left_alone = ground.rests(skin)
        || walked.is_rising
        || walked.fall.climbs_wall && walked.last_floor.is_none()
        || ground.floor.as_ref().is_some_and(flies_off);
    if is_left_alone {
        ground.floor
    } else if walked.may_snap || walked.last_floor.is_some() || ground.floor.is_some() {
        pull_down(slider, settings, ground, walked)
    } else {
        None
    }
}

/// Puts a body that hovers over `ground` on a floor, if one is within reach.
#[inline(never)]
fn pull_down<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    ground: &GroundContacts<V, S::Tag>,
    walked: &Walked<V, S::Tag>,
) -> Option<Contact<V, S::Tag>> {
    let (Rules { up, skin, .. }, last_floor) = (slider.rules, walked.last_floor.as_ref());
    let risen = |since: V| (slider.position - since).dot(up).max(0.0);
    // After a landing on a corner, the rest of the motion went up its tangent.
    let overshoot =
        walked.fall.landed_at.map_or(0.0, |landing| risen(landing) - risen(walked.from));
    let has_climbed = walked.stairs.height > 0.0 || walked.stairs.began_on_riser;
    let climb = if has_climbed && ground.leanings > 0 { settings.step_height } else { 0.0 };
    let snap = if walked.may_snap { settings.snap_depth().max(settings.seam_snap) } else { 0.0 };
    let reach = overshoot.max(climb).max(snap);

    let travelled = Travelled { from: walked.from, desired: walked.desired.without(up), reach };
    let follows_slopes = walked.may_snap && settings.snap > 0.0 && last_floor.is_some();
    let found = settle(slider, settings, last_floor, ground, &travelled)
        .or_else(|| follows_slopes.then(|| follow_slope(slider, &travelled))?);
    // What kept gravity from moving the body is its floor, or it would hang there for good.
    let is_unmoved = (slider.position - walked.from).length() < depth::SLACK * skin;
    let found = found.or(walked.last_floor.filter(|_| is_unmoved)).or_else(|| {
        let leans_uphill = ground.leanings > 0 && slider.rules.is_rising(slider.last_motion);
        back_to_floor(slider, last_floor.filter(|_| leans_uphill)?.normal)
    });
    if found.is_none() && !has_climbed && last_floor.is_some_and(Contact::is_edge) {
        // A corner that it has clipped and passed is no ramp.
        let down = up.times(
            -(slider.position - walked.fall.landed_at.unwrap_or(walked.from)).dot(up).max(0.0),
        );
        slider.position = slider
            .probe(slider.position, |slider| {
                slider.during(Phase::Snap, |slider| slider.advance(down))
            })
            .0;
    }
    found
}

/// Puts a body that has gone over a crest on the floor beyond it, if that floor's own slope explains
/// how much further down it is than the snap reaches.
fn follow_slope<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    travelled: &Travelled<V>,
) -> Option<Contact<V, S::Tag>> {
    let (rules, end) = (slider.rules, slider.position);
    let (travel, steepest) = (end - travelled.from, rules.steepest_gradient().min(STEEPEST_CREST));
    let (stride, reach) =
        (travel.without(rules.up), travelled.reach + travel.dot(rules.up).max(0.0));
    let down = rules.up.times(-reach - steepest * stride.length());
    let hit = slider.during(Phase::Snap, |slider| slider.cast(end, down))?;
    let tread = tread_normal(&rules, &hit.contact);
    let explained = stride.dot(tread) / tread.dot(rules.up);
    let is_followed = rules.is_floor(&hit.contact)
        && explained > depth::SLACK * rules.skin
        && down.scaled_by(hit.fraction).length() <= reach + explained;
    is_followed.then(|| {
        slider.position = end + down.scaled_by(hit.fraction);
        hit.contact
    })
}

/// What the steep faces that a fall has met do about gravity.
fn rest_on_steep<V: SlideVector, S: Sweep<V>>(
    slider: &Slider<V, S>,
    settings: &WalkSettings,
    walked: &Walked<V, S::Tag>,
) -> Snapped<V, S::Tag> {
    let (up, travel) = (slider.rules.up, slider.position - walked.from);
    let least_fall = HELD_STILL * -walked.desired.dot(up);
    let is_slippery = |lean: f64| lean > LEAST_LEAN && lean <= settings.slip_cos;
    let (floor, stops_fall) = match walked.fall.supporting {
        // What is never a floor stops the fall all the same.
        Some(face) if face.walkable == Some(false) => (None, -travel.dot(up) < least_fall),
        Some(face) if !is_slippery(face.normal.dot(up)) => (None, false),
        Some(face) if travel.length() < least_fall => {
            (Some(Contact { normal: up, face: up, ..face }), true)
        }
        // A fall that built up during a climb would undo it.
        Some(_) => (None, !settings.block_on_wall && travel.dot(up) > 0.0),
        None => (None, false),
    };
    Snapped { floor, stops_fall }
}

/// The horizontal motion that was just walked.
#[derive(Clone, Copy)]
pub(crate) struct Travelled<V> {
    pub from: V,
    pub desired: V,
    /// How far below its end a floor may lie.
    pub reach: f64,
}

/// Puts a body that walked from `last_floor` back on a floor, if one is within reach.
pub(crate) fn settle<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    last_floor: Option<&Contact<V, S::Tag>>,
    ground: &GroundContacts<V, S::Tag>,
    travelled: &Travelled<V>,
) -> Option<Contact<V, S::Tag>> {
    let (rules, GroundContacts { floor, edge, .. }) = (slider.rules, ground);
    let (end, travel) = (slider.position, slider.position - travelled.from);
    // A slow climb leaves the body at the very rim of an edge, which a snap would miss.
    let keeps_edge = |edge: &Contact<V, S::Tag>| {
        (edge.normal.dot(travelled.desired) <= 0.0
            || edge.normal.dot(travel.without(rules.up)) < 0.0)
            && last_floor.is_some_and(|floor| settings.can_climb(&rules, floor, edge))
    };
    if floor.is_none() && edge.as_ref().is_some_and(keeps_edge) {
        return *edge;
    }

    // Following a slope past its crest must not leave the body in the air.
    let reach = travelled.reach + travel.dot(rules.up).max(0.0) + (depth::TOUCH - 1.0) * rules.skin;
    let found = landing(slider, settings, last_floor, end, reach).or_else(|| {
        let reach = slider.during(Phase::Snap, |slider| {
            reach_down_stairs(slider, settings, travel, travelled.reach)
        })?;
        landing(slider, settings, last_floor, end, reach)
    });
    let touched = *floor;
    let Some(Landing { floor, below, slip, to_foot, .. }) = found else {
        return touched;
    };
    // What is left of the horizontal motion takes it down a steep face, but never backwards.
    let spare = if slip.dot(travelled.desired) < 0.0 {
        0.0
    } else {
        (travelled.desired.length() - travel.without(rules.up).length()).max(0.0)
    };
    let sideways = slip.without(rules.up).length();
    let fraction =
        if sideways <= spare + depth::SLACK * rules.skin { 1.0 } else { spare / sideways };
    // Left on the steep face, it is on a floor only if the next move will find that floor too.
    let is_on_riser =
        !rules.is_negligible(travelled.desired) && to_foot <= settings.step_height + rules.skin;
    // Down the crease between two faces, the first stretch does not get to the foot.
    let is_short =
        fraction < 1.0 || to_foot + slip.dot(rules.up) > (depth::TOUCH - 1.0) * rules.skin;
    if is_short && !is_on_riser {
        return touched;
    }
    let place = below + slip.times(fraction);
    let has_slipped = fraction != 0.0 && slip != V::zero();
    let rest = if has_slipped { resting_place(slider, place, to_foot) } else { Some(place) };
    let Some(rest) = rest else { return touched };
    slider.position = rest;
    Some(floor)
}

/// Where a body comes to rest within `reach` below `place`. After a straight slip, the face may have curved away.
fn resting_place<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    place: V,
    reach: f64,
) -> Option<V> {
    let down = slider.rules.up.times(-reach - slider.rules.skin);
    let hit = slider.during(Phase::Snap, |slider| slider.cast(place, down))?;
    Some(place + down.scaled_by(hit.fraction))
}

/// How far down to look after a `travel` so long that it may have cleared several stairs, each of
/// them within `reach` of the one before.
fn reach_down_stairs<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    travel: V,
    reach: f64,
) -> Option<f64> {
    if settings.step_height == 0.0 || reach == 0.0 {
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
fn back_to_floor<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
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
    [0.5, 0.75, 0.875, 1.0].into_iter().find_map(|back| {
        let (place, ground) = slider.probe(end - stretch.times(back), GroundContacts::probe);
        ground
            .floor
            .inspect(|_| (slider.position, slider.last_motion) = (place, stretch.times(1.0 - back)))
    })
}
