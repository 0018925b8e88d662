//! Where two steep faces meet, and hold a body between them.

use super::slider::Rules;
use super::solver::Normals;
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
    level: V,
) -> Option<V> {
    let walls = walls.as_slice();
    let pairs = (0..walls.len())
        .flat_map(|second| (0..second).map(move |first| (walls[first], walls[second])));
    let creases = pairs.filter_map(|(first, second)| {
        let way = level.without(first).without(second.without(first).direction(LEAST_FOLD)?);
        let bearer = if (first - second).dot(rules.up) > 0.0 { first } else { second };
        (bears(bearer) || way.dot(rules.up) <= 0.0).then_some(way)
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
    if met.as_slice().len() < 2 || bearer.walkable == Some(false) {
        return None;
    }
    let normal = (rules.up + met.clip(-rules.up)).direction(0.0)?;
    (normal.dot(rules.up) > crease_cos(rules)).then_some(Contact {
        normal,
        face: normal,
        ..*bearer
    })
}
