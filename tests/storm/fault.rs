//! What can go wrong.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The physics step panicked, which ends the room.
    StepPanic,
    /// A panic, an error, or a number that is not finite.
    Broke,
    /// Its centre left the room.
    Escaped,
    /// No path leads from where it was to where it is.
    Through,
    /// It is inside the fixed level.
    Inside,
    /// It is inside a mover, and not reported crushed.
    InMover,
    /// It moved into a crate or another character.
    Barged,
    /// It is reported crushed, with room to spare within a short reach.
    FalseCrush,
    /// It sank through the middle of a one-way top that its feet were clear of.
    FellThrough,
    /// It went further than asked, allowing for steps, snaps, carries and pushes.
    TooFar,
    /// It did not go where it was asked, with that way clear.
    Stall,
    /// It stood still, with the way clear within 60 degrees of its heading.
    Snag,
    /// It met a floor and flew on, and is on a floor with nothing under it.
    Grazed,
    /// It walked, and is on a floor with nothing under it.
    FloorInAir,
    /// It stands idle on one face that is too steep.
    Cling,
    /// Gravity held it on walkable ground for two ticks, and it is not on a floor.
    NoFloor,
    /// Gravity has not moved it for ten ticks, and it is neither on a floor nor at rest on what is never one.
    Hang,
    /// It moved while idle on a floor, or relative to the platform that it rides.
    Drift,
    /// It stays on ledges, and walked over a great drop.
    OverLedge,
    /// It keeps going back and forth under steady input.
    Shake,
}

impl Kind {
    /// Whether a player would call the game broken.
    pub fn is_grave(self) -> bool {
        self <= Self::InMover || self == Self::FellThrough
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: Kind,
    pub tick: usize,
    pub walker: usize,
    pub note: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?} on tick {} for walker {}: {}", self.kind, self.tick, self.walker, self.note)
    }
}
