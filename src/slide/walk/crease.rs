//! Where two steep faces meet, and hold a body between them.

use super::planes::Normals;
use super::slider::Rules;
use super::sweep::Contact;
use super::vector::{Maths, SlideVector};

/// Faces at less than this angle to each other, in radians, are one face and make no crease.
const LEAST_FOLD: f64 = 1.0e-3;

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
    let walls = walls.as_slice();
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
    if met.as_slice().len() < 2 || supporting.walkable == Some(false) {
        return None;
    }
    let normal = (rules.up + met.clip(-rules.up)).direction(0.0)?;
    (normal.dot(rules.up) > crease_cos(rules)).then_some(Contact {
        normal,
        face: normal,
        ..*supporting
    })
}
