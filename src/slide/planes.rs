//! The plane solver: the motion nearest to a desired one that a set of planes allows.
//!
//! Sliding, depenetration, being carried and soft crowds all come to this.

use super::vector::{Maths, SlideVector};
use arrayvec::ArrayVec;

/// More planes than this at once means sliding round a curve, where the oldest are behind us.
pub(crate) const MAX_PLANES: usize = 8;
/// The most planes of one problem. A contact may give two.
pub(crate) const MAX_SOLVED_PLANES: usize = 3 * MAX_PLANES;
/// Nearly opposed planes would shoot the body out sideways. A solution that is further off than this
/// many times the deepest push counts as none.
pub(crate) const MAX_PUSH_GAIN: f64 = 6.0;
/// Finds how far planes must give way to a millionth of their push.
const HALVINGS: u32 = 20;
/// A normal with less than this fraction of the rounding left free lies in the planes already fixed.
const LEAST_FREEDOM: f64 = 0.25;

/// Allows the motions `x` for which `normal · x >= offset`. A positive offset pushes the body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CollisionPlane<V> {
    pub normal: V,
    pub offset: f64,
    /// Where planes leave no room, those of the lowest priority give way.
    pub priority: u8,
}

impl<V> CollisionPlane<V> {
    pub fn new(normal: V, offset: f64) -> Self {
        Self { normal, offset, priority: 0 }
    }

    pub fn with_priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// Has it push the body by at most `limit`. With 0 it only blocks.
    pub fn with_push_limit(self, limit: f64) -> Self {
        Self { offset: self.offset.min(limit), ..self }
    }
}

/// The planes of one problem.
pub(crate) type Planes<V> = ArrayVec<CollisionPlane<V>, MAX_SOLVED_PLANES>;

/// The outcome of [`solve_planes`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solution<V> {
    pub motion: V,
    /// How far planes had to give way to leave room for it; 0 if none did.
    pub loss: f64,
}

/// The motion nearest to `desired` that `planes` allow. If they leave no room, those of the lowest
/// priority give way, all by the same least distance, and then those of the next.
///
/// `allowance` is how far from `desired` the motion may be with no push to account for it.
pub(crate) fn solve_planes<V: SlideVector>(
    desired: V,
    planes: &Planes<V>,
    allowance: f64,
) -> Solution<V> {
    let violation = |plane: &CollisionPlane<V>, motion: V| plane.offset - plane.normal.dot(motion);
    let deepest = |planes: &Planes<V>, motion: V| {
        planes.iter().map(|plane| violation(plane, motion)).fold(0.0, f64::max)
    };
    let scale = deepest(planes, desired) + allowance;
    let weakest = planes.iter().map(|plane| plane.priority).min();
    let with_loss = |loss: f64| {
        let mut eased = planes.clone();
        let weak = eased.iter_mut().filter(|plane| Some(plane.priority) == weakest);
        weak.for_each(|plane| plane.offset -= loss);
        let furthest = MAX_PUSH_GAIN * deepest(&eased, desired) + allowance;
        nearest(desired, &eased, scale).filter(|&motion| (motion - desired).length() <= furthest)
    };
    // With no planes there is nothing to give way, whatever the numbers are.
    if let Some(motion) = with_loss(0.0).or(weakest.is_none().then_some(desired)) {
        return Solution { motion, loss: 0.0 };
    }

    let firmer = planes.iter().filter(|plane| Some(plane.priority) != weakest).copied().collect();
    let without_weakest = solve_planes(desired, &firmer, allowance);
    if without_weakest.loss > 0.0 {
        return without_weakest;
    }
    let motion = without_weakest.motion;
    let (mut too_little, mut enough) = (0.0, Solution { motion, loss: deepest(planes, motion) });
    for _ in 0..HALVINGS {
        let loss = (too_little + enough.loss) / 2.0;
        match with_loss(loss) {
            Some(motion) => enough = Solution { motion, loss },
            None => too_little = loss,
        }
    }
    enough
}

/// Adds `item` to a bounded list, and drops the oldest if that is full.
pub(crate) fn push_latest<T>(list: &mut ArrayVec<T, MAX_PLANES>, item: T) {
    if list.is_full() {
        list.remove(0);
    }
    list.push(item);
}

/// The unit normals of the surfaces met so far: planes that only block.
#[derive(Clone, Debug)]
pub(crate) struct Normals<V>(ArrayVec<V, MAX_PLANES>);

impl<V: SlideVector> Normals<V> {
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    pub fn push(&mut self, normal: V) {
        push_latest(&mut self.0, normal);
    }

    /// These normals as `change` sees them, less those it drops.
    pub fn mapped(&self, change: impl Fn(V) -> Option<V>) -> Self {
        Self(self.iter().filter_map(|&normal| change(normal)).collect())
    }

    /// The vector nearest to `desired` that goes into none of the surfaces.
    pub fn clip(&self, desired: V) -> V {
        match **self {
            [] => desired,
            [normal] => desired - normal.times(desired.dot(normal).min(0.0)),
            _ => {
                let planes: ArrayVec<_, MAX_PLANES> =
                    self.iter().map(|&normal| CollisionPlane::new(normal, 0.0)).collect();
                nearest(desired, &planes, desired.length()).unwrap_or_else(V::zero)
            }
        }
    }
}

impl<V> std::ops::Deref for Normals<V> {
    type Target = [V];

    fn deref(&self) -> &[V] {
        &self.0
    }
}

/// The point nearest to `desired` that all `planes` allow, if any. `scale` is the problem's size.
fn nearest<V: SlideVector>(desired: V, planes: &[CollisionPlane<V>], scale: f64) -> Option<V> {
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
