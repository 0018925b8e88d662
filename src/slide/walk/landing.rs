//! Probing for a floor below a place.

use super::ground::{GroundContacts, GroundState, crease_floor, has_ground_below, stands_on};
use super::planes::Normals;
use super::prelude::*;
use super::settings::WalkSettings;
use super::slider::{Flow, Response};

/// A drop of exactly the reach is within reach, by this many skins.
const REACH_SLACK: f64 = 10.0 * depth::SLACK;
/// A descent ends on a floor, or between at most three steep faces.
const DESCENT_SWEEPS: u32 = 4;

/// Goes straight down, and on down any steep face, until it finds a floor.
struct Descent<'a, V: SlideVector, T> {
    settings: &'a WalkSettings,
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
            self.last_floor.is_none_or(|floor| self.settings.can_climb(&rules, floor, &contact));
        let stands =
            stands_on(slider, &contact, if is_in_reach { self.settings.snap_depth() } else { 0.0 });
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
    pub below: V,
    /// The first stretch from there down a steep face; zero if `below` is on the floor.
    pub slip: V,
    /// How far the floor is below `below`.
    pub to_foot: f64,
    /// How far the foot is below the floor's point, which in a crease is where the body first leaned.
    pub below_point: f64,
}

/// Looks for a floor within `reach` below the place `from`.
pub(crate) fn landing<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    last_floor: Option<&Contact<V, S::Tag>>,
    from: V,
    reach: f64,
) -> Option<Landing<V, S::Tag>> {
    let mut descent = Descent {
        settings,
        last_floor,
        met: Normals::new(),
        supporting: None,
        first_stop: None,
        second_stop: None,
        floor: None,
        is_in_crease: false,
    };
    let reach = reach + REACH_SLACK * slider.rules.skin;
    let down = slider.rules.up.times(-reach);
    let (foot, _) = slider.probe(from, |slider| {
        slider.during(Phase::Snap, |slider| slider.slide(down, DESCENT_SWEEPS, &mut descent))
    });
    let below = descent.first_stop?;
    let slip = descent.second_stop.map_or(V::zero(), |stop| stop - below);
    let (floor, to_foot) = (descent.floor?, (below - foot).dot(slider.rules.up));
    let has_slid = descent.is_in_crease
        && descent.met.first() == descent.supporting.as_ref().map(|supporting| &supporting.normal);
    Some(Landing { floor, below, slip, to_foot, below_point: if has_slid { to_foot } else { 0.0 } })
}

/// What holds a body that leans on something steep, touches no floor, and is about to walk `horizontal`.
pub(crate) fn hold_on_steep<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    settings: &WalkSettings,
    ground: &GroundContacts<V, S::Tag>,
    ground_state: GroundState,
    horizontal: V,
) -> Option<Contact<V, S::Tag>> {
    if let Some(edge) = ground.edge
        && (ground_state == GroundState::Edge
            || has_ground_below(slider, &edge, settings.snap_depth()))
    {
        return Some(edge);
    }
    // Part of the way up a slanted riser, the floor at its foot still counts.
    let walks = !slider.rules.is_negligible(horizontal);
    if !walks && ground.leanings < 2 {
        return None;
    }
    let reach = if walks { settings.step_height } else { 0.0 };
    let Landing { floor, to_foot, .. } =
        landing(slider, settings, None, slider.position, reach + slider.rules.skin)?;
    // The slope of a floor that it does not touch must not steer it.
    let is_above = to_foot > (depth::TOUCH - 1.0) * slider.rules.skin;
    Some(if is_above { Contact { normal: slider.rules.up, ..floor } } else { floor })
}
