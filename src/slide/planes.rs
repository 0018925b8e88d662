//! The motion nearest to a desired motion that a set of planes allows.

use super::vector::{Maths, SlideVector};

/// Allows the vectors `x` for which `normal · x >= offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CollisionPlane<V> {
    pub normal: V,
    pub offset: f64,
}

/// More planes than this at once means sliding round a curve, where the oldest are behind us.
pub(crate) const CAPACITY: usize = 8;

/// A normal with less than this fraction of the rounding left free lies in the planes already fixed.
const LEAST_FREEDOM: f64 = 0.25;

/// The unit normals of the surfaces met so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Normals<V> {
    normals: [V; CAPACITY],
    len: usize,
}

impl<V: SlideVector> Normals<V> {
    pub fn new() -> Self {
        Self { normals: [V::zero(); CAPACITY], len: 0 }
    }

    pub fn as_slice(&self) -> &[V] {
        &self.normals[..self.len]
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn push(&mut self, normal: V) {
        if self.len == CAPACITY {
            self.normals.rotate_left(1);
            self.len -= 1;
        }
        self.normals[self.len] = normal;
        self.len += 1;
    }

    /// These normals as `change` sees them, less those it drops.
    pub fn mapped(&self, change: impl Fn(V) -> Option<V>) -> Self {
        let mut changed = Self::new();
        self.as_slice().iter().filter_map(|&normal| change(normal)).for_each(|n| changed.push(n));
        changed
    }

    /// The vector nearest to `desired` that goes into none of the surfaces.
    #[inline]
    pub fn clip(&self, desired: V) -> V {
        match *self.as_slice() {
            [] => desired,
            [normal] => desired - normal.times(desired.dot(normal).min(0.0)),
            _ => {
                let planes = self.normals.map(|normal| CollisionPlane { normal, offset: 0.0 });
                nearest(desired, &planes[..self.len], desired.length()).unwrap_or_else(V::zero)
            }
        }
    }
}

/// The point nearest to `desired` that all `planes` allow, if any. `scale` is the problem's size.
pub(crate) fn nearest<V: SlideVector>(
    desired: V,
    planes: &[CollisionPlane<V>],
    scale: f64,
) -> Option<V> {
    nearest_within(desired, planes, [V::zero(); 3], 0, scale * V::NOISE)
}

/// A plane that the best point so far breaks must hold the new best point, so the search goes on
/// within that plane: one more direction is `fixed`.
fn nearest_within<V: SlideVector>(
    desired: V,
    planes: &[CollisionPlane<V>],
    mut fixed: [V; 3],
    fixed_len: usize,
    tolerance: f64,
) -> Option<V> {
    let mut best = desired;
    for (index, plane) in planes.iter().enumerate() {
        if plane.normal.dot(best) >= plane.offset - tolerance {
            continue;
        }
        let unfixed = |direction: V| {
            fixed[..fixed_len].iter().fold(direction, |direction, &axis| direction.without(axis))
        };
        // Twice, or what is left of a nearly fixed normal would be mostly rounding.
        let free = unfixed(unfixed(plane.normal)).direction(V::NOISE * LEAST_FREEDOM)?;
        *fixed.get_mut(fixed_len)? = free;
        let shift = (plane.offset - plane.normal.dot(desired)) / plane.normal.dot(free);
        let on_plane = desired + free.times(shift);
        best = nearest_within(on_plane, &planes[..index], fixed, fixed_len + 1, tolerance)?;
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use nalgebra::Vector3;

    /// The answer is the desired motion itself, or lies on one plane, on two, or at the origin: try them all.
    fn by_brute_force(desired: Vector3<f64>, normals: &[Vector3<f64>]) -> Vector3<f64> {
        let mut candidates = vec![desired];
        for (index, &a) in normals.iter().enumerate() {
            candidates.push(desired.without(a));
            let creases = normals[..index].iter().map(|b| a.cross(b).normalize());
            candidates.extend(creases.map(|crease| crease * Maths::dot(crease, desired)));
        }
        candidates.retain(|&direction| {
            normals.iter().all(|&normal| Maths::dot(normal, direction) > -1.0e-12)
        });
        let nearest = candidates
            .into_iter()
            .min_by(|a, b| (a - desired).norm().total_cmp(&(b - desired).norm()));
        nearest.unwrap_or_default()
    }

    #[test]
    fn clipping_gives_the_nearest_allowed_motion_in_any_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random = || Vector3::from_fn(|_, _| rng.f64() - 0.5).normalize();
        for round in 0..300 {
            let (desired, mut normals) = (random(), Vec::new());
            normals.resize_with(1 + round % 5, &mut random);
            let expected = by_brute_force(desired, &normals);
            for _ in 0..normals.len() {
                normals.rotate_left(1);
                let mut met = Normals::new();
                normals.iter().for_each(|&normal| met.push(normal));
                assert!((met.clip(desired) - expected).norm() < 1.0e-9, "round {round}");
            }
        }
    }

    #[test]
    fn opposed_planes_with_no_room_between_them_have_no_answer() {
        let planes =
            [Vector3::x(), -Vector3::x()].map(|normal| CollisionPlane { normal, offset: 0.1 });
        assert_eq!(nearest(Vector3::<f64>::zeros(), &planes, 1.0), None);
    }
}
