//! What single colliders do beyond being solid.

use super::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Surface {
    one_way_side: Option<Vector>,
    side_is_local: bool,
    conveyor: Vector,
    walkable: Option<bool>,
    grip: Option<Real>,
    is_water: bool,
    /// The side that a ladder is climbed from, in the collider's frame.
    ladder: Option<Vector>,
}

/// The one-way doors, conveyor belts, special floors, ladders and water of a level, by collider. Empty by default.
///
/// Build it once and give each character a clone with `set_surfaces`: clones share their memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surfaces {
    table: Option<Arc<BTreeMap<(u32, u32), Surface>>>,
    /// What has ever been set. Nobody looks for the rest.
    pub(crate) has_contact_rules: bool,
    pub(crate) has_water: bool,
    pub(crate) has_ladders: bool,
}

impl Surfaces {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `collider` one-way, whatever its groups. It blocks only a character on the side that
    /// `side` points to, in world space: a platform's side is up. Any length will do.
    ///
    /// # Errors
    /// A zero or non-finite `side`.
    #[doc(alias = "one_way_collision")]
    pub fn set_one_way(&mut self, collider: ColliderHandle, side: Vector) -> Result<(), Error> {
        self.set_side(collider, side, false)
    }

    /// As [`set_one_way`](Self::set_one_way), but `side` is in the collider's frame and turns with it.
    ///
    /// # Errors
    /// A zero or non-finite `side`.
    pub fn set_one_way_local(
        &mut self,
        collider: ColliderHandle,
        side: Vector,
    ) -> Result<(), Error> {
        self.set_side(collider, side, true)
    }

    /// Has `collider` carry whoever stands on it at `velocity`, in world units per second and in
    /// the collider's frame. Only the part along the surface counts.
    ///
    /// # Errors
    /// A non-finite `velocity`.
    #[doc(alias = "constant_linear_velocity")]
    pub fn set_conveyor(
        &mut self,
        collider: ColliderHandle,
        velocity: Vector,
    ) -> Result<(), Error> {
        let velocity = velocity.checked("conveyor velocity")?;
        self.entry(collider).conveyor = velocity;
        Ok(())
    }

    /// Makes `collider` always a floor, however steep, or never one, however flat. By default its
    /// slope decides.
    ///
    /// Upright sides and overhangs are no floor either way. On a floor that is steeper than
    /// `floor_max_angle`, only the uphill part of a horizontal motion slows. What is never a floor acts as a slope
    /// that is too steep: it is not walked up or stepped onto, and the character slides off it.
    #[doc(alias = "WalkableSlopeOverride", alias = "CanCharacterStepUpOn")]
    pub fn set_walkable(&mut self, collider: ColliderHandle, is_walkable: bool) {
        self.entry(collider).walkable = Some(is_walkable);
        self.has_contact_rules = true;
    }

    /// Scales how fast `Locomotion` speeds up and brakes on `collider`: 0.1 is ice. Default 1.
    ///
    /// # Errors
    /// A non-finite or negative `grip`.
    #[doc(alias = "friction", alias = "ice")]
    pub fn set_grip(&mut self, collider: ColliderHandle, grip: Real) -> Result<(), Error> {
        crate::error::not_negative("grip", grip.into())?;
        self.entry(collider).grip = Some(grip);
        Ok(())
    }

    /// Fills `collider` with water. Make it a sensor, or it blocks. A mesh or polyline must be closed.
    pub fn set_water(&mut self, collider: ColliderHandle) {
        self.entry(collider).is_water = true;
        self.has_water = true;
    }

    /// Makes `collider` a ladder, which may be a sensor or a solid.
    ///
    /// `facing` points from the ladder to whoever climbs it, in the collider's frame and at any length. Give
    /// zero for one with no wall behind it, such as a rope, or a ladder that is seen from the front in a 2D game.
    ///
    /// # Errors
    /// A non-finite `facing`.
    pub fn set_ladder(&mut self, collider: ColliderHandle, facing: Vector) -> Result<(), Error> {
        let facing = to_real(to_f64(facing.checked("facing")?).normalize());
        self.entry(collider).ladder = Some(facing);
        self.has_ladders = true;
        Ok(())
    }

    /// Forgets what was set for `collider`.
    pub fn remove(&mut self, collider: ColliderHandle) {
        if let Some(table) = &mut self.table {
            Arc::make_mut(table).remove(&collider.into_raw_parts());
        }
    }

    fn set_side(
        &mut self,
        collider: ColliderHandle,
        side: Vector,
        is_local: bool,
    ) -> Result<(), Error> {
        let side = to_real(to_f64(side).checked_direction("one-way side")?);
        let surface = self.entry(collider);
        (surface.one_way_side, surface.side_is_local) = (Some(side), is_local);
        self.has_contact_rules = true;
        Ok(())
    }

    fn entry(&mut self, collider: ColliderHandle) -> &mut Surface {
        Arc::make_mut(self.table.get_or_insert_default())
            .entry(collider.into_raw_parts())
            .or_default()
    }

    fn get(&self, collider: ColliderHandle) -> Option<&Surface> {
        self.table.as_ref()?.get(&collider.into_raw_parts())
    }

    pub(crate) fn grip(&self, collider: ColliderHandle) -> Option<Real> {
        self.get(collider)?.grip
    }

    pub(crate) fn is_water(&self, collider: ColliderHandle) -> bool {
        self.get(collider).is_some_and(|surface| surface.is_water)
    }

    pub(crate) fn ladder(&self, collider: ColliderHandle) -> Option<Vector> {
        self.get(collider)?.ladder
    }

    pub(crate) fn one_way_side(&self, collider: ColliderHandle, pose: &Pose) -> Option<Vector> {
        let surface = self.get(collider)?;
        surface
            .one_way_side
            .map(|side| if surface.side_is_local { pose.rotation * side } else { side })
    }

    pub(crate) fn walkable(&self, collider: ColliderHandle) -> Option<bool> {
        self.get(collider)?.walkable
    }

    pub(crate) fn conveyor(&self, collider: ColliderHandle) -> Option<Vector> {
        self.get(collider).map(|surface| surface.conveyor)
    }
}
