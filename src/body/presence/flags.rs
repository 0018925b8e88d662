//! The flags that a character lends to colliders for a while: to its own, and to those next to it.
//!
//! Rapier tests a pair if the collision types of either collider name it. So lending types to one neighbour
//! makes one pair, and withdrawing them from both colliders ends one. Groups cannot single out a pair,
//! and a change of groups has the physics step refit its whole tree.
//!
//! Each loan uses bits that Rapier has no name for. It can then be told from what the game has set, and
//! taken back, by anyone who finds it, in a world that was saved or rolled back too.

use super::prelude::*;

/// Types hold one bit for each ordered pair of body types, and either order makes the pair.
const WITH_FIXED: ActiveCollisionTypes = ActiveCollisionTypes::from_bits_retain(0x00c0);
const WITH_KINEMATIC: ActiveCollisionTypes = ActiveCollisionTypes::from_bits_retain(0x8c00);

/// Any hook, though it is never called, has the step look at a pair anew and not reuse its contacts.
const ATTENTIVE: ActiveHooks = ActiveHooks::from_bits_retain(1 << 31);
const PASSING: ActiveHooks = ActiveHooks::from_bits_retain(1 << 30);

const EVENTS_LENT: ActiveEvents = ActiveEvents::from_bits_retain(1 << 31);
const EVENTS_EXPIRING: ActiveEvents = ActiveEvents::from_bits_retain(1 << 30);

/// What is lent to one collider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Loan {
    /// Whether it has the types that pair a kinematic body with a fixed one, and with another kinematic one.
    pub pairs_with_fixed: bool,
    pub pairs_with_kinematic: bool,
    /// Whether it goes without the type that pairs a kinematic body with a dynamic one.
    pub passes: bool,
    pub events: LentEvents,
    /// Whether it is a presence collider that has a neighbour to look after.
    pub is_attentive: bool,
}

/// The step reports that a pair has ended only after it has, so lent events outlast their need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LentEvents {
    #[default]
    No,
    Yes,
    Expiring,
}

#[derive(Clone, Copy, PartialEq)]
struct Flags {
    types: ActiveCollisionTypes,
    events: ActiveEvents,
    hooks: ActiveHooks,
}

impl Loan {
    pub fn of(collider: &Collider) -> Self {
        let Flags { types, events, hooks } = Flags::of(collider);
        Self {
            pairs_with_fixed: types.contains(WITH_FIXED),
            pairs_with_kinematic: types & ActiveCollisionTypes::KINEMATIC_KINEMATIC
                == WITH_KINEMATIC,
            passes: hooks.contains(PASSING),
            events: match (events.contains(EVENTS_LENT), events.contains(EVENTS_EXPIRING)) {
                (false, _) => LentEvents::No,
                (true, false) => LentEvents::Yes,
                (true, true) => LentEvents::Expiring,
            },
            is_attentive: hooks.contains(ATTENTIVE),
        }
    }

    /// Makes this the loan of the collider. Returns whether that may give it new pairs.
    pub fn give(self, handle: ColliderHandle, colliders: &mut ColliderSet) -> bool {
        let Some(collider) = colliders.get(handle) else { return false };
        let (had, flags) = (Flags::of(collider), Flags::of_game(collider).with(self));
        if flags != had {
            let collider = &mut colliders[handle];
            collider.set_active_collision_types(flags.types);
            collider.set_active_events(flags.events);
            collider.set_active_hooks(flags.hooks);
            // The step passes over a collider that sleeps and was not moved.
            collider.set_position(*collider.position());
        }
        !had.types.contains(flags.types)
    }
}

/// Whether the game has asked for the collision events of `collider`.
pub(crate) fn asks_for_events(collider: &Collider) -> bool {
    let events = collider.active_events();
    events.contains(ActiveEvents::COLLISION_EVENTS) && !events.contains(EVENTS_LENT)
}

/// Whether `collider` has neither a loan nor a request for events, as nearly every one does.
pub(crate) fn is_plain(collider: &Collider) -> bool {
    collider.active_events().is_empty() && collider.active_hooks().is_empty()
}

impl Flags {
    fn of(collider: &Collider) -> Self {
        Self {
            types: collider.active_collision_types(),
            events: collider.active_events(),
            hooks: collider.active_hooks(),
        }
    }

    fn of_game(collider: &Collider) -> Self {
        let (Self { mut types, mut events, hooks }, loan) =
            (Self::of(collider), Loan::of(collider));
        types.remove(WITH_FIXED);
        if loan.pairs_with_kinematic {
            types.remove(WITH_KINEMATIC);
        }
        if loan.passes {
            types.insert(ActiveCollisionTypes::DYNAMIC_KINEMATIC);
        }
        if loan.events != LentEvents::No {
            events.remove(ActiveEvents::COLLISION_EVENTS | EVENTS_LENT | EVENTS_EXPIRING);
        }
        Self { types, events, hooks: hooks - ATTENTIVE - PASSING }
    }

    fn with(self, loan: Loan) -> Self {
        let Self { mut types, mut events, mut hooks } = self;
        types.set(WITH_FIXED, loan.pairs_with_fixed);
        if loan.pairs_with_kinematic {
            types.insert(WITH_KINEMATIC);
        }
        if loan.passes && types.contains(ActiveCollisionTypes::DYNAMIC_KINEMATIC) {
            types.remove(ActiveCollisionTypes::DYNAMIC_KINEMATIC);
            hooks.insert(PASSING);
        }
        if loan.events != LentEvents::No && !events.contains(ActiveEvents::COLLISION_EVENTS) {
            events.insert(ActiveEvents::COLLISION_EVENTS | EVENTS_LENT);
            events.set(EVENTS_EXPIRING, loan.events == LentEvents::Expiring);
        }
        hooks.set(ATTENTIVE, loan.is_attentive);
        Self { types, events, hooks }
    }
}
