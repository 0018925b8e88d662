//! Nudging a body round a corner that it only clips.

use super::assists::Assists;
use super::planes::Normals;
use super::prelude::*;
use std::f64::consts::FRAC_1_SQRT_2;

/// A surface that faces the travel by less than this sine, of 1°, lies along it.
const ALONG: f64 = 0.02;
/// The corner is passed once the widest part of the shape is this many skins beyond it.
const BEYOND: f64 = 0.5;
/// The ways that are tried lie up to 22.5° off the shortest, so each is this many times as long.
const OBLIQUE: f64 = 1.1;
/// An axis with less than this left beside the others adds no new way.
const LEAST_AXIS: f64 = 0.1;

/// One move may clip a corner on each side of a gap.
pub(crate) const MAX_NUDGES: u32 = 2;

/// A way round a corner.
#[derive(Clone, Copy)]
pub(crate) struct Detour<V> {
    /// The normal of the side that is passed, and how far the body must go along that.
    pub side: V,
    pub length: f64,
    /// The travel that then takes it past the corner.
    onward: V,
}

/// The way aside that lets `desired` pass the corner in `contact`, if there is one. A body that
/// `is_walking` stays on its floor.
#[inline(never)]
pub(crate) fn find_detour<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    assists: &Assists<V>,
    contact: &Contact<V, S::Tag>,
    desired: V,
    is_walking: bool,
) -> Option<Detour<V>> {
    let rules = slider.rules;
    let ahead = blocked_heading(&rules, contact.normal, desired, is_walking)?;
    let corner = contact.point.filter(|_| contact.steppable && assists.corner > 0.0)?;
    let axes = axes_across(&rules, assists, ahead, is_walking);
    slider.during(Phase::Step, |slider| {
        // A fall past a ledge is not turned into a climb onto it.
        let directions = directions_aside(&axes, contact.normal)
            .filter(|direction| -desired.dot(*direction) < desired.dot(ahead));
        let best = directions
            .filter_map(|direction| probe_round(slider, assists, corner, ahead, direction, &axes))
            .min_by(|a, b| a.length.total_cmp(&b.length))?;
        let (from, aside) = (slider.position, best.side.times(best.length));
        let is_open =
            slider.cast(from, aside).is_none() && slider.cast(from + aside, best.onward).is_none();
        is_open.then_some(best)
    })
}

/// The direction that a surface with this `normal` blocks most: a jump's, or a dash's. A fall lands.
fn blocked_heading<V: SlideVector>(
    rules: &Rules<V>,
    normal: V,
    desired: V,
    is_walking: bool,
) -> Option<V> {
    let horizontal = desired.without(rules.up);
    let blocked = if !rules.has_floors() {
        desired
    } else if is_walking || horizontal.dot(normal) <= (desired - horizontal).dot(normal) {
        horizontal
    } else {
        rules.up.times(desired.dot(rules.up).max(0.0))
    };
    blocked.direction(0.0).filter(|ahead| ahead.dot(normal) < -ALONG)
}

/// Unit vectors that are square to `ahead` and to each other, and span the ways aside.
fn axes_across<V: SlideVector>(
    rules: &Rules<V>,
    assists: &Assists<V>,
    ahead: V,
    is_walking: bool,
) -> Normals<V> {
    let mut axes = Normals::new();
    for axis in [rules.up].into_iter().chain(assists.axes) {
        let axis = if is_walking { axis.without(rules.up) } else { axis };
        let free = axes.iter().fold(axis.without(ahead), |free, &taken| free.without(taken));
        free.direction(LEAST_AXIS).inspect(|&free| axes.push(free));
    }
    axes
}

/// The unit vector nearest to `vector` that the `axes` span.
fn within<V: SlideVector>(axes: &Normals<V>, vector: V) -> Option<V> {
    let parts = axes.iter().map(|axis| axis.times(vector.dot(*axis)));
    parts.fold(V::zero(), |sum, part| sum + part).direction(ALONG)
}

/// Where `normal` leans, and all round: a flat face does not tell where its edge is.
fn directions_aside<V: SlideVector>(axes: &Normals<V>, normal: V) -> impl Iterator<Item = V> {
    let diagonals = match **axes {
        [first, second] => {
            Some([first + second, first - second].map(|direction| direction.times(FRAC_1_SQRT_2)))
        }
        _ => None,
    };
    let all_round = axes.iter().copied().chain(diagonals.into_iter().flatten());
    within(axes, normal).into_iter().chain(all_round.flat_map(|direction| [direction, -direction]))
}

/// Goes out along `direction`, on past the `corner`, and back to the side that lies beyond it.
fn probe_round<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    assists: &Assists<V>,
    corner: V,
    ahead: V,
    direction: V,
    axes: &Normals<V>,
) -> Option<Detour<V>> {
    let (from, skin) = (slider.position, slider.rules.skin);
    let to_corner = (corner - from).dot(ahead) - assists.end_of_side(-direction, ahead);
    let onward = ahead.times(to_corner.max(0.0) + BEYOND * skin);
    let longest = assists.corner + (1.0 + depth::SLACK) * skin;
    let out = direction.times(OBLIQUE * longest);
    let out = slider.cast(from, out).map_or(out, |hit| out.scaled_by(hit.fraction));
    if slider.cast(from + out, onward).is_some() {
        return None;
    }
    let back = slider.cast(from + out + onward, -out)?;
    // A slope only leads on to more of itself.
    let side =
        within(axes, back.contact.normal).filter(|_| back.contact.normal.dot(ahead) > -ALONG)?;
    let length = out.dot(side) * (1.0 - back.fraction.to_f64());
    (length > 0.0 && length <= longest).then_some(Detour { side, length, onward })
}
