//! Keeps a skin for a sweep that only knows when the shape would touch.

use super::sweep::{Cast, Contact, Hit, Sweep};
use super::tolerance::depth;
use super::vector::{Maths, SlideScalar, SlideVector};

/// How many skins past its end a path is tested. A path that closes on a surface at one part in
/// this many is still stopped a skin short of it.
const LOOK_AHEAD: f64 = 256.0;
/// A surface that is a skin from the path is surely found within this many skins.
const BESIDE: f64 = 2.0;

impl<V, F> Sweep<V> for F
where
    V: SlideVector,
    F: FnMut(V, V, V) -> Option<(V::Scalar, V)>,
{
    type Tag = ();

    fn cast(&mut self, cast: &Cast<V>) -> Option<Hit<V>> {
        let (length, skin) = (cast.motion.length(), cast.skin.to_f64());
        let heading = cast.motion.direction(0.0)?;
        let mut touch = |from: V, heading: V, reach: f64| {
            let (fraction, normal) = self(from, from + heading.times(reach), cast.motion)?;
            let (fraction, normal) = (fraction.to_f64(), normal.direction(0.0)?);
            (fraction <= 1.0 && normal.dot(heading) < -V::NOISE)
                .then(|| (fraction.max(0.0) * reach, normal))
        };

        let (distance, normal) = touch(cast.from, heading, length + LOOK_AHEAD * skin)?;
        let closing = -normal.dot(heading);
        let mut stop = (distance - skin / closing).max(0.0);
        if stop > length {
            return None;
        }
        // The surface's plane is a skin away there, but the surface itself may begin further on.
        let is_beside = distance - stop <= BESIDE * skin
            || touch(cast.from + heading.times(stop), -normal, BESIDE * skin).is_some();
        if !is_beside {
            stop = distance - skin;
            if stop > length {
                return None;
            }
        }

        let gap = (distance - stop) * closing;
        let contact = Contact::new(normal, V::Scalar::from_f64(gap), ());
        let mut hit = Hit::new(V::Scalar::from_f64(stop / length), contact);
        // The path may have entered this skin while another surface was the first to be touched.
        if gap < (1.0 - depth::SLACK) * skin {
            let (at, missing) = (cast.from + heading.times(stop), skin - gap);
            let room = touch(at, normal, missing + skin).map(|(room, _)| (room - gap) / 2.0);
            hit.clearance = Some(normal.times(room.map_or(missing, |room| room.max(0.0))));
        }
        Some(hit)
    }
}
