//! A body's choices that are the same in every dimension.

/// Whether a body has floors and ceilings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde-serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MotionMode {
    /// It walks: surfaces are floors, walls or ceilings. The default.
    #[default]
    Grounded,
    /// It is seen from above, or flies: every surface is a wall, and it neither snaps nor steps.
    Floating,
}

/// What a body keeps of a platform's velocity when it leaves it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde-serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PlatformOnLeave {
    /// All of it, added to `velocity`, which is then through the world.
    AddVelocity,
    /// All but its downward part, so that a jump from a descending lift is a full one.
    AddUpwardVelocity,
    /// None of it.
    DoNothing,
    /// All of it, but apart from `velocity`, which stays relative to the platform until the body
    /// lands. So a game that sets its horizontal velocity on every tick lands where it jumped on a train.
    /// A train or a lift goes on carrying a body that is over it, through bends and braking too.
    /// The default.
    #[default]
    KeepFrame,
}

/// The part of a character that stays where it is when its shape changes, along up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShapeAnchor {
    /// Its lowest point, as in a crouch on the floor.
    Feet,
    /// Halfway between the others.
    Middle,
    /// Its highest point, as when it pulls up its legs in a jump.
    Head,
}

/// What a character that `Locomotion` drives is doing, for choosing its animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// It stands still on its floor, or floats in one place. The default.
    #[default]
    Idle,
    /// It moves along its floor, or floats along.
    Running,
    /// It is in the air, and going up.
    Rising,
    /// It is in the air, and not going up.
    Falling,
    /// It slides down a wall or a slope.
    Sliding,
    /// It is on a ladder.
    Climbing,
    /// It swims, under water or at the surface.
    Swimming,
    /// It dashes.
    Dashing,
}
