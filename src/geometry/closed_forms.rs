//! The nearest points of points, segments, triangles and boxes, worked out directly.

use super::DVec;
use crate::slide::Maths;

/// How a shape lies to an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Negative in overlap.
    pub gap: f64,
    /// From the obstacle to the shape.
    pub normal: DVec,
    /// On the obstacle.
    pub point: DVec,
}

/// The nearest point of the obstacle's primitive, and the way from there to the shape's.
pub(super) type Nearest = (DVec, DVec);

/// `numerator / denominator` within 0 to 1, and 0 for a zero denominator.
#[inline]
pub(super) fn fraction(numerator: f64, denominator: f64) -> f64 {
    if numerator <= 0.0 {
        0.0
    } else if numerator >= denominator {
        1.0
    } else {
        numerator / denominator
    }
}

#[inline]
pub(crate) fn point_to_segment(point: DVec, p: DVec, q: DVec) -> Nearest {
    let nearest = p + (q - p) * fraction((point - p).dot(q - p), p.distance_squared(q));
    (nearest, point - nearest)
}

#[inline]
pub(super) fn segment_to_segment(a: DVec, b: DVec, p: DVec, q: DVec) -> Nearest {
    let (ours, theirs, apart) = (b - a, q - p, p - a);
    let across = [ours, theirs];
    let on_line = a + ours
        * fraction(DVec::cross_dot([apart, theirs], across), DVec::cross_dot(across, across));
    let (nearest, _) = point_to_segment(on_line, p, q);
    let (_, back) = point_to_segment(nearest, a, b);
    (nearest, -back)
}

/// Along the segment, the slope of the squared distance is linear between the places where it
/// crosses the plane of a face, so bracketing its zero between two of those is exact.
#[inline(always)]
pub(super) fn segment_to_box(start: DVec, along: DVec, half: DVec) -> Nearest {
    let at = |t: f64| {
        let point = start + along * t;
        let inside = point.max(-half).min(half);
        (inside, point - inside)
    };
    let first = at(0.0);
    let (mut low, mut low_slope) = (0.0, first.1.dot(along));
    if low_slope >= 0.0 {
        return first;
    }
    let last = at(1.0);
    let (mut high, mut high_slope) = (1.0, last.1.dot(along));
    if high_slope <= 0.0 {
        return last;
    }
    let (to_faces, speeds) =
        ([(-half - start).to_array(), (half - start).to_array()], along.to_array());
    for index in 0..6 {
        let t = to_faces[index / 3][index % 3] / speeds[index % 3];
        if low < t && t < high {
            match at(t).1.dot(along) {
                slope if slope < 0.0 => (low, low_slope) = (t, slope),
                slope => (high, high_slope) = (t, slope),
            }
        }
    }
    at(low + (high - low) * low_slope / (low_slope - high_slope))
}

/// For two boxes along the world's axes, each as its centre and half extents. Where faces meet, the point is the
/// one nearest to a corner of the shape.
#[inline(always)]
pub(super) fn box_to_box([center, half]: [DVec; 2], [other, other_half]: [DVec; 2]) -> Nearest {
    let (low, high) = (other - other_half, other + other_half);
    let point = (center + half.copysign(center.max(low).min(high) - center)).max(low).min(high);
    (point, point.max(center - half).min(center + half) - point)
}

#[inline]
fn edges(&[a, b, c]: &[DVec; 3]) -> [(DVec, DVec); 3] {
    [(a, b), (b, c), (c, a)]
}

#[inline]
fn is_beyond((p, q): (DVec, DVec), normal: DVec, point: DVec) -> bool {
    (q - p).cross(point - p).dot(normal) < 0.0
}

#[inline(always)]
pub(super) fn is_over_triangle(point: DVec, &[a, b, c]: &[DVec; 3], normal: DVec) -> bool {
    !(is_beyond((a, b), normal, point)
        || is_beyond((b, c), normal, point)
        || is_beyond((c, a), normal, point))
}

#[inline]
fn nearer(a: Nearest, b: Nearest) -> Nearest {
    if b.1.length_squared() < a.1.length_squared() { b } else { a }
}

/// The corner or edge that is nearest is told from how far `point` is along two sides, as seen
/// from each corner.
#[inline]
pub(super) fn point_to_triangle(point: DVec, &[a, b, c]: &[DVec; 3], normal: DVec) -> Nearest {
    let (ab, ac) = (b - a, c - a);
    let along = |corner: DVec| (ab.dot(point - corner), ac.dot(point - corner));
    let ((ab_a, ac_a), (ab_b, ac_b), (ab_c, ac_c)) = (along(a), along(b), along(c));
    let (past_b, before_c) = (ac_b - ab_b, ab_c - ac_c);
    let nearest = if ab_a <= 0.0 && ac_a <= 0.0 {
        a
    } else if ab_b >= 0.0 && past_b <= 0.0 {
        b
    } else if ac_c >= 0.0 && before_c <= 0.0 {
        c
    } else if ab_a >= 0.0 && ab_b <= 0.0 && ab_a * ac_b <= ab_b * ac_a {
        a + ab * fraction(ab_a, ab_a - ab_b)
    } else if ac_a >= 0.0 && ac_c <= 0.0 && ab_c * ac_a <= ab_a * ac_c {
        a + ac * fraction(ac_a, ac_a - ac_c)
    } else if past_b >= 0.0 && before_c >= 0.0 && ab_b * ac_c <= ab_c * ac_b {
        b + (c - b) * fraction(past_b, past_b + before_c)
    } else {
        let motion = normal * (point - a).dot(normal);
        return (point - motion, motion);
    };
    (nearest, point - nearest)
}

#[inline]
pub(super) fn segment_to_triangle(
    a: DVec,
    b: DVec,
    corners: &[DVec; 3],
    normal: DVec,
) -> Option<Nearest> {
    let (height_a, height_b) = ((a - corners[0]).dot(normal), (b - corners[0]).dot(normal));
    let (near, far) = if height_a.abs() <= height_b.abs() { (a, b) } else { (b, a) };
    let from_near = point_to_triangle(near, corners, normal);
    if from_near.1.dot(far - near) >= 0.0 {
        return Some(from_near);
    }
    if height_a * height_b < 0.0 {
        let crossing = a + (b - a) * (height_a / (height_a - height_b));
        if is_over_triangle(crossing, corners, normal) {
            return None;
        }
    }
    let to_edge = |(p, q)| segment_to_segment(a, b, p, q);
    let [first, second, third] = edges(corners);
    Some(nearer(nearer(nearer(from_near, to_edge(first)), to_edge(second)), to_edge(third)))
}
