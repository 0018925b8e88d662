//! Setting the presence body up for the collision events that are asked for, and for no others.

use super::flags::{LentEvents, Loan, asks_for_events, is_plain};
use super::neighbours::Neighbours;
use super::prelude::*;

/// Which events a character has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EventMode {
    Nothing,
    /// Those of sensors, and of the solids that ask.
    #[default]
    Sensors,
    Everything,
}

impl EventMode {
    pub fn new(sensor_events: bool, solid_events: bool) -> Self {
        match (sensor_events, solid_events) {
            (false, _) => Self::Nothing,
            (true, false) => Self::Sensors,
            (true, true) => Self::Everything,
        }
    }
}

/// What decides the flags of a character's own colliders.
pub(super) struct Listener<'a> {
    pub mode: EventMode,
    pub neighbours: &'a Neighbours,
    /// Whether a physics step is known to have come since the flags were last set.
    pub has_stepped: bool,
    /// The contact skin that makes a touch a contact to Rapier, and the one that did so before.
    pub touch_skins: [Real; 2],
}

impl Listener<'_> {
    /// Sets up the solid colliders of `body`, and its neighbours. Returns whether that may make new pairs.
    #[inline]
    pub fn set_up(&self, body: &RigidBody, colliders: &mut ColliderSet) -> bool {
        let is_idle = self.mode != EventMode::Everything
            && self.neighbours.loans.is_empty()
            && !self.neighbours.need_attention()
            && body.colliders().iter().all(|&own| colliders.get(own).is_none_or(is_plain));
        !is_idle && self.lend(body, colliders)
    }

    #[inline(never)]
    fn lend(&self, body: &RigidBody, colliders: &mut ColliderSet) -> bool {
        let mut has_new_pairs = false;
        for &(handle, loan) in &self.neighbours.loans {
            has_new_pairs |= loan.give(handle, colliders) && self.neighbours.keeps_leaf;
        }
        for &handle in body.colliders() {
            let Some(own) = colliders.get(handle).filter(|own| !own.is_sensor()) else { continue };
            let hears_all = match self.mode {
                EventMode::Nothing => false,
                EventMode::Sensors => asks_for_events(own),
                EventMode::Everything => true,
            };
            let (loan, skin) = (self.own_loan(own, hears_all), self.contact_skin(own, hears_all));
            if skin != own.contact_skin() {
                colliders[handle].set_contact_skin(skin);
            }
            has_new_pairs |= loan.give(handle, colliders) && hears_all;
        }
        has_new_pairs
    }

    fn own_loan(&self, own: &Collider, hears_all: bool) -> Loan {
        let events = match Loan::of(own).events {
            _ if hears_all || self.neighbours.has_silent_sensor => LentEvents::Yes,
            _ if self.mode == EventMode::Nothing => LentEvents::No,
            events if !self.has_stepped => events,
            LentEvents::Yes => LentEvents::Expiring,
            LentEvents::Expiring | LentEvents::No => LentEvents::No,
        };
        Loan {
            pairs_with_fixed: hears_all,
            pairs_with_kinematic: hears_all,
            passes: self.neighbours.has_passed,
            events,
            is_attentive: hears_all || self.neighbours.need_attention(),
        }
    }

    /// A character stops a skin short, which may be too far for Rapier to count it a contact. A contact
    /// skin that the game has given stays.
    fn contact_skin(&self, own: &Collider, hears_all: bool) -> Real {
        let is_ours = own.contact_skin() == 0.0
            || Loan::of(own).is_attentive && self.touch_skins.contains(&own.contact_skin());
        match (is_ours, hears_all || self.neighbours.has_asking_solid) {
            (false, _) => own.contact_skin(),
            (true, true) => self.touch_skins[0],
            (true, false) => 0.0,
        }
    }
}
