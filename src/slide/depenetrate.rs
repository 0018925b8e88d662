//! Getting out of overlaps, and being pushed.

use super::planes::{self, CAPACITY, CollisionPlane};
use super::slider::Slider;
use super::sweep::{Contact, Phase, Sweep};
use super::tolerance::{SAME_DIRECTION, depth};
use super::vector::{Maths, SlideScalar, SlideVector};

/// Nearly opposed surfaces would shoot the body out sideways. A way out that is longer than this
/// many times the overlap counts as none.
pub(crate) const LONGEST_WAY_OUT: f64 = 6.0;
/// Finds the gap that must be given up to a millionth of the overlap.
const HALVINGS: u32 = 20;
/// A way out of a tight place can be cut short by the skin on each side, and by no more.
const BOTH_SKINS: f64 = 2.0;

/// The outcome of [`recover`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recovery {
    Free,
    /// The body is still inside something.
    Stuck,
}

/// The surfaces to get clear of, as planes on the displacement.
struct Squeeze<V: SlideVector, T> {
    planes: [CollisionPlane<V>; CAPACITY],
    contacts: [Contact<V, T>; CAPACITY],
    len: usize,
    skin: f64,
}

impl<V: SlideVector, T: Copy> Squeeze<V, T> {
    fn new(first: Contact<V, T>, skin: f64) -> Self {
        let planes = [CollisionPlane { normal: first.normal, offset: first.push(skin) }; CAPACITY];
        Self { planes, contacts: [first; CAPACITY], len: 1, skin }
    }

    /// The plane of a contact that was found after the displacement `at`, unless it is nothing new.
    fn new_plane(&self, contact: &Contact<V, T>, at: V) -> Option<CollisionPlane<V>> {
        let offset = contact.push(self.skin) + contact.normal.dot(at);
        let is_same = |plane: &CollisionPlane<V>| {
            plane.normal.dot(contact.normal) > SAME_DIRECTION
                && plane.offset > offset - depth::SLACK * self.skin
        };
        (!self.planes[..self.len].iter().any(is_same))
            .then_some(CollisionPlane { normal: contact.normal, offset })
    }

    /// Returns whether `contact` was new, and there was room for it.
    fn add(&mut self, contact: Contact<V, T>, at: V) -> bool {
        let Some(plane) = self.new_plane(&contact, at).filter(|_| self.len < CAPACITY) else {
            return false;
        };
        self.planes[self.len] = plane;
        self.contacts[self.len] = contact;
        self.len += 1;
        true
    }

    fn pusher(&self) -> Option<Contact<V, T>> {
        self.contacts[..self.len].iter().find(|contact| contact.moving).copied()
    }

    /// The shortest way out, and how much of the gap had to be given up to find one.
    fn solve(&self) -> (V, f64) {
        let has_pusher = self.pusher().is_some();
        let least = depth::SLACK * self.skin;
        let deepest = self.planes[..self.len].iter().map(|p| p.offset).fold(least, f64::max);
        let with_loss = |loss: f64| {
            let mut planes = self.planes;
            for (plane, contact) in planes.iter_mut().zip(&self.contacts) {
                // Against a moving surface the level never gives up a gap that it has.
                let yields = contact.moving || !has_pusher;
                plane.offset -= if yields { loss } else { loss.min(plane.offset.max(0.0)) };
            }
            planes::nearest(V::zero(), &planes[..self.len], deepest)
                .filter(|motion| motion.length() <= LONGEST_WAY_OUT * (deepest - loss))
        };
        if let Some(motion) = with_loss(0.0) {
            return (motion, 0.0);
        }
        let (mut too_little, mut enough, mut motion) = (0.0, deepest, V::zero());
        for _ in 0..HALVINGS {
            let loss = (too_little + enough) / 2.0;
            match with_loss(loss) {
                Some(found) => (motion, enough) = (found, loss),
                None => too_little = loss,
            }
        }
        (motion, enough)
    }
}

/// Whether a surface is near enough to push the body away.
#[inline]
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
///
/// Surfaces join one at a time, deepest first, so the hidden sides of tiles never get a say.
pub(crate) fn recover<V: SlideVector, S: Sweep<V>>(slider: &mut Slider<V, S>) -> Recovery {
    let (start, skin) = (slider.position, slider.rules.skin);
    let Some(first) = deepest(slider, start) else {
        return Recovery::Free;
    };
    let mut squeeze = Squeeze::new(first, skin);
    let (mut motion, mut loss) = squeeze.solve();
    if !first.moving && first.distance() > 0.0 && slider.rules.is_floor(&first) {
        // Along the normal, a body on a slope would creep downhill.
        let up = slider.rules.up;
        motion = up.times(motion.length() / first.normal.dot(up));
    }
    let (reached, left) = loop {
        // With no room for two skins, the way out leads into the skin of a surface that it allows for.
        let shares_skin = loss > 0.0 && loss < skin && squeeze.pusher().is_none();
        let hit =
            slider.during(Phase::Recover, |slider| slider.cast(start, motion)).filter(|hit| {
                let reached = motion.scaled_by(hit.fraction);
                !shares_skin
                    || (motion - reached).length() > BOTH_SKINS * skin
                    || squeeze.new_plane(&hit.contact, reached).is_some()
            });
        let reached = hit.as_ref().map_or(motion, |hit| motion.scaled_by(hit.fraction));
        let next = hit.map(|hit| hit.contact).or_else(|| deepest(slider, start + reached));
        if !next.is_some_and(|contact| squeeze.add(contact, reached)) {
            break (reached, deepest(slider, start + reached));
        }
        (motion, loss) = squeeze.solve();
    };

    let gap_left = left.map_or(skin, |contact| contact.distance());
    // With no way out, staying put is steadier than trading one overlap for another.
    if gap_left > first.distance() + depth::SLACK * skin {
        slider.position = start + reached;
    }
    for contact in &squeeze.contacts[..squeeze.len] {
        if contact.moving && contact.pushes {
            let contact = Contact { gap: V::Scalar::from_f64(skin - loss), ..*contact };
            slider.collision(contact, slider.rules.side(&contact), V::zero());
        }
    }
    if gap_left < 0.0 { Recovery::Stuck } else { Recovery::Free }
}
