//! Getting out of overlaps, and being pushed, by solving the planes of the contacts.

use super::planes::{CollisionPlane, MAX_PLANES, Planes, Solution, solve_planes};
use super::prelude::*;
use arrayvec::ArrayVec;

/// A way out of a tight place can be cut short by the skin on each side, and by no more.
const BOTH_SKINS: f64 = 2.0;

/// The surfaces to get clear of, each with its plane on the displacement.
struct Overlaps<V: SlideVector, T> {
    surfaces: ArrayVec<(Contact<V, T>, CollisionPlane<V>), MAX_PLANES>,
    skin: f64,
}

impl<V: SlideVector, T: Copy> Overlaps<V, T> {
    /// The plane of a contact that was found after the displacement `at`, unless it is nothing new.
    fn new_plane(&self, contact: &Contact<V, T>, at: V) -> Option<CollisionPlane<V>> {
        let offset = contact.push(self.skin) + contact.normal.dot(at);
        let is_known = self.surfaces.iter().any(|(_, plane)| {
            plane.normal.dot(contact.normal) > SAME_DIRECTION
                && plane.offset > offset - depth::SLACK * self.skin
        });
        (!is_known).then(|| CollisionPlane::new(contact.normal, offset))
    }

    /// Returns whether `contact` was new, and there was room for it.
    fn add(&mut self, contact: Contact<V, T>, at: V) -> bool {
        self.new_plane(&contact, at)
            .is_some_and(|plane| self.surfaces.try_push((contact, plane)).is_ok())
    }

    fn has_pusher(&self) -> bool {
        self.surfaces.iter().any(|(contact, _)| contact.moving)
    }

    fn solve(&self) -> Solution<V> {
        let mut planes: Planes<V> = self.surfaces.iter().map(|(_, plane)| *plane).collect();
        if self.has_pusher() {
            // A moving surface must not press the body into a still one. That may only stop pushing.
            let still = self.surfaces.iter().filter(|(contact, _)| !contact.moving);
            planes.extend(still.map(|(_, plane)| plane.with_push_limit(0.0).with_priority(1)));
        }
        solve_planes(V::zero(), &planes, 0.0)
    }
}

/// Whether a surface is near enough to push the body away.
pub(crate) fn presses<V: SlideVector, T>(contact: &Contact<V, T>, skin: f64) -> bool {
    // A moving surface pushes from the first, or a slow one would push in jerks.
    contact.pushes
        && contact.distance()
            < skin * if contact.moving { 1.0 - depth::SLACK } else { depth::RECOVER }
}

fn deepest<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    position: V,
) -> Option<Contact<V, S::Tag>> {
    let skin = slider.rules.skin;
    let mut deepest: Option<Contact<V, S::Tag>> = None;
    slider.touching(position, |contact| {
        if presses(contact, skin) && deepest.is_none_or(|d| contact.distance() < d.distance()) {
            deepest = Some(*contact);
        }
    });
    deepest
}

/// Moves the body to the nearest place that is a skin from everything, never through a surface.
/// Returns whether it is then out of every overlap.
///
/// Surfaces join one at a time, deepest first, so the hidden sides of tiles never get a say.
pub(crate) fn push_out<V: SlideVector, S: Sweep<V>>(slider: &mut Slider<V, S>) -> bool {
    push_out_standing(slider, false)
}

/// [`push_out`] for a body that may be known to stand on a floor, and so leaves that upward however deep it is.
pub(crate) fn push_out_standing<V: SlideVector, S: Sweep<V>>(
    slider: &mut Slider<V, S>,
    stands: bool,
) -> bool {
    let (start, skin) = (slider.position, slider.rules.skin);
    let Some(first) = deepest(slider, start) else { return true };
    let mut overlaps = Overlaps { surfaces: ArrayVec::new(), skin };
    overlaps.add(first, V::zero());
    let Solution { mut motion, mut loss } = overlaps.solve();
    if (stands || !first.moving && first.distance() > 0.0) && slider.rules.is_floor(&first) {
        // Along the normal, a body on a slope would creep downhill.
        let up = slider.rules.up;
        motion = up.times(motion.length() / first.normal.dot(up));
    }
    let (reached, left) = loop {
        // With no room for two skins, the way out leads into the skin of a surface that it allows for.
        let shares_skin = loss > 0.0 && loss < skin && !overlaps.has_pusher();
        let hit =
            slider.during(Phase::Recover, |slider| slider.cast(start, motion)).filter(|hit| {
                let reached = motion.scaled_by(hit.fraction);
                !shares_skin
                    || (motion - reached).length() > BOTH_SKINS * skin
                    || overlaps.new_plane(&hit.contact, reached).is_some()
            });
        let reached = hit.as_ref().map_or(motion, |hit| motion.scaled_by(hit.fraction));
        let next = hit.map(|hit| hit.contact).or_else(|| deepest(slider, start + reached));
        if !next.is_some_and(|contact| overlaps.add(contact, reached)) {
            break (reached, deepest(slider, start + reached));
        }
        Solution { motion, loss } = overlaps.solve();
    };

    let gap_left = left.map_or(skin, |contact| contact.distance());
    // With no way out, staying put is steadier than trading one overlap for another.
    if gap_left > first.distance() + depth::SLACK * skin {
        slider.position = start + reached;
    }
    for (contact, _) in
        overlaps.surfaces.iter().filter(|(contact, _)| contact.moving && contact.pushes)
    {
        let contact = Contact { gap: V::Scalar::from_f64(skin - loss), ..*contact };
        slider.collide(contact, slider.rules.side(&contact), V::zero());
    }
    gap_left >= 0.0
}
