//! Crouching, and standing up when there is room.

use super::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crouch {
    pub is_on: bool,
}

impl Crouch {
    /// Takes the second of the `shapes` while `is_down` and the first while not, if there is room for that.
    pub fn ask(
        &mut self,
        body: &mut CharacterBody,
        world: &mut WorldMut,
        shapes: &[SharedShape; 2],
        is_down: bool,
    ) -> Result<(), Error> {
        if is_down == self.is_on {
            return Ok(());
        }
        // In the air the legs come up. They go down again, unless a floor is in their way.
        let is_in_air = body.get_time_since_floor().is_some() && !body.is_on_floor();
        let anchors: &[_] =
            if is_in_air { &[ShapeAnchor::Head, ShapeAnchor::Feet] } else { &[ShapeAnchor::Feet] };
        for &anchor in anchors {
            match body.set_shape_anchored(&mut *world, shapes[usize::from(is_down)].clone(), anchor)
            {
                Err(Error::NoRoom) => {}
                changed => return changed.map(|()| self.is_on = is_down),
            }
        }
        Ok(())
    }
}
