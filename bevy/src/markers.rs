//! The components that are the same in 2D and 3D.

use bevy::prelude::*;

/// Leaves this entity's `KinematicCharacterController` to bevy_rapier.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
pub struct KeepRapierController;

/// Makes a collider always a floor, however steep, or never one, however flat. Without it, the slope
/// decides. It also holds for the entity's child colliders.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Debug, Clone, PartialEq)]
pub struct Walkable(pub bool);

/// Scales how fast `Locomotion` speeds up and brakes on a collider: 0.1 is ice. Without it, the grip is 1. It also
/// holds for the entity's child colliders.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Debug, Clone, PartialEq)]
pub struct Grip(pub f32);
