//! Writing `Transform`s, so that motion is smooth between steps.

use super::bevy_rapier::prelude::*;
use super::clock::Clock;
use super::dim;
use super::hierarchy::Hierarchy;
use super::placement::{self, Placement, Placements, Stride};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// What to add to a camera or a model to ease it over stairs, in world units and world space. It is
/// the opposite of each step taken, and fades in about a fifth of a second. Default zero.
///
/// Every `Character` has one, which is written on every frame.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
pub struct StairOffset(pub Vect);

#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    placements: ResMut<'w, Placements>,
    hierarchy: Hierarchy<'w, 's>,
    stairs: Query<'w, 's, &'static mut StairOffset>,
    order: Local<'s, Vec<(usize, Entity)>>,
}

/// Which place of an entity to draw.
#[derive(Clone, Copy)]
enum Moment {
    /// Where the physics has it.
    Stepped,
    /// This share of its stride back from there, and on its carrier as that is drawn.
    Behind(f32),
}

impl Canvas<'_, '_> {
    /// Draws each entity for which there is a `moment`, parents first.
    fn draw(&mut self, mut moment: impl FnMut(&mut Placement) -> Option<Moment>) {
        let mut order = std::mem::take(&mut *self.order);
        let held = self.placements.0.iter().filter(|(_, placement)| placement.is_held);
        order.extend(held.map(|(&entity, _)| (self.hierarchy.depth(entity), entity)));
        order.sort_unstable();
        for (_, entity) in order.drain(..) {
            self.draw_one(entity, &mut moment);
        }
        *self.order = order;
    }

    fn draw_one(
        &mut self,
        entity: Entity,
        moment: impl FnOnce(&mut Placement) -> Option<Moment>,
    ) -> Option<()> {
        // One that we draw ourselves trails by as much as its rider.
        let carrier = self.placements.0.get(&entity)?.carrier.filter(|carrier| {
            self.placements.0.get(&carrier.entity).is_none_or(|below| below.stride.ticks == 0)
        });
        let (placement, hierarchy) = (self.placements.0.get_mut(&entity)?, &mut self.hierarchy);
        let (behind, carrier) = match moment(placement)? {
            Moment::Stepped => (0.0, None),
            Moment::Behind(share) => (share, carrier),
        };
        let mut local = *hierarchy.transforms.get(entity).ok()?;
        placement.take_nudge(&local, hierarchy.parent(entity));
        if placement.is_edited(&local, hierarchy.parent(entity)) {
            return None;
        }

        let Stride { own, stairs: [before, after], .. } = placement.stride;
        let eased = placement.position + placement.nudge - own * behind;
        let carry = carrier.and_then(|carrier| {
            let carry = placement::carry(eased, &carrier.pose, &hierarchy.pose(carrier.entity)?);
            (carry.length() <= carrier.reach).then_some(carry)
        });
        // Any other parent's motion since the last run is still to be followed.
        let frame = if carry.is_some() || hierarchy.is_on_vehicle(entity) {
            hierarchy.parent_frame(entity)
        } else {
            placement.parent_frame
        };
        placement.drawn = eased + carry.unwrap_or_default();
        let present = frame.transform_point(local.translation);
        if dim::physical(present) != placement.drawn {
            let wanted = dim::with_physical(present, placement.drawn);
            let within = dim::physical(frame.affine().inverse().transform_point3(wanted));
            local.translation = dim::with_physical(local.translation, within);
        }
        if local.translation.is_finite() {
            hierarchy.transforms.get_mut(entity).ok()?.set_if_neq(local);
            placement.local = local;
        }
        self.stairs.get_mut(entity).ok()?.set_if_neq(StairOffset(after.lerp(before, behind)));
        Some(())
    }
}

/// Undoes bevy_rapier's write-back, which knows neither the game's rotation nor the place between steps.
pub fn after_writeback(mut canvas: Canvas, clock: Clock, leads: Query<&SimulationToRenderTime>) {
    let Canvas { placements, hierarchy, .. } = &mut canvas;
    for (&entity, placement) in placements.0.iter_mut().filter(|(_, held)| held.is_held) {
        if let Ok(mut transform) = hierarchy.transforms.get_mut(entity) {
            if !dim::physical(placement.local.translation).is_finite() {
                placement.local.translation = transform.translation;
            }
            transform.set_if_neq(Transform { scale: transform.scale, ..placement.local });
        }
    }
    canvas.draw(|placement| {
        placement.stride.is_in_fixed_loop = clock.is_in_fixed_loop();
        if clock.is_in_fixed_loop() {
            return Some(Moment::Stepped);
        }
        let lag = clock.lag(leads.get(placement.context).ok()?);
        Some(Moment::Behind(lag / placement.stride.ticks.max(1) as f32))
    });
}

/// The game's fixed systems see the place that the physics has. If this tick moves nothing, it stays.
pub fn before_fixed_tick(mut canvas: Canvas) {
    canvas.draw(|Placement { stride, .. }| {
        stride.is_in_fixed_loop.then(|| {
            *stride = Stride { own: Vect::ZERO, stairs: [stride.stairs[1]; 2], ..*stride };
            Moment::Stepped
        })
    });
}

pub fn between_fixed_ticks(mut canvas: Canvas, time: Res<Time<Fixed>>) {
    let behind = Moment::Behind((1.0 - time.overstep_fraction()).max(0.0));
    canvas.draw(|placement| placement.stride.is_in_fixed_loop.then_some(behind));
}
