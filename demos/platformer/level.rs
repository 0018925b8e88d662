//! One screen of level, laid out in tiles.

use crate::player::ONE_WAY;
use rapier_slide::{Error, dim2::Surfaces};
use rapier2d::prelude::*;

/// Pixels to the tile, and to the metre.
pub const TILE: f32 = 32.0;
pub const START: Vector = Vector::new(2.0 * TILE, 3.8 * TILE);
pub const GOAL: Vector = Vector::new(2.0 * TILE, 19.0 * TILE);

/// The top of the ground, from left to right.
#[rustfmt::skip]
const GROUND: [[f32; 2]; 18] = [
    [0.0, 23.0], [0.5, 23.0], [0.5, 3.0], [4.0, 3.0], [8.0, 5.0], [11.0, 5.0], [11.0, 5.25], [11.5, 5.25],
    [11.5, 5.5], [14.0, 5.5], [14.0, 1.5], [23.0, 1.5], [23.0, 5.5], [26.0, 5.5], [28.5, 7.0], [33.0, 5.5],
    [39.0, 5.5], [39.0, 23.0],
];

pub const SIGNS: [(&str, [f32; 2]); 10] = [
    ("slopes and steps", [5.5, 2.2]),
    ("moving platform", [16.0, 8.2]),
    ("wall jump", [35.9, 4.2]),
    ("drop through", [22.3, 18.4]),
    ("coyote time", [14.2, 11.6]),
    ("one-way", [7.2, 14.1]),
    ("double jump, dash", [5.6, 20.0]),
    ("swim", [17.6, 2.6]),
    ("ladder", [23.3, 3.4]),
    ("spring", [32.9, 4.2]),
];

pub struct Level {
    pub world: PhysicsWorld,
    pub ferry: RigidBodyHandle,
    pub spring: ColliderHandle,
    pub water: ColliderHandle,
    pub surfaces: Surfaces,
    time: f32,
}

fn block([left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> ColliderBuilder {
    ColliderBuilder::cuboid((right - left) * TILE / 2.0, (top - bottom) * TILE / 2.0)
        .translation(Vector::new(left + right, bottom + top) * TILE / 2.0)
}

fn one_way(x: [f32; 2], top: f32) -> ColliderBuilder {
    block(x, [top - 0.25, top]).collision_groups(InteractionGroups::all().with_memberships(ONE_WAY))
}

impl Level {
    pub fn new() -> Result<Self, Error> {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.length_unit = TILE;
        world.gravity = Vector::Y * -30.0 * TILE;
        let ground = GROUND.windows(2).filter(|pair| pair[0][0] < pair[1][0]).filter_map(|pair| {
            let corners = [pair[0], pair[1], [pair[1][0], 0.0], [pair[0][0], 0.0]];
            ColliderBuilder::convex_hull(&corners.map(|corner| Vector::from(corner) * TILE))
        });
        let rest = [
            block([39.0, 40.0], [0.0, 23.0]),
            block([0.0, 40.0], [21.0, 23.0]),
            block([35.0, 36.0], [8.0, 16.0]),
            block([27.0, 35.0], [15.0, 16.0]),
            block([20.0, 21.0], [15.0, 23.0]),
            block([18.0, 27.0], [12.2, 13.0]),
            block([8.0, 13.0], [12.2, 13.0]),
            block([0.5, 5.0], [17.5, 18.4]),
            one_way([21.0, 27.0], 16.0),
            one_way([7.0, 12.0], 15.0),
        ];
        for collider in ground.chain(rest) {
            world.insert_collider(collider, None);
        }
        let (ferry, _) =
            world.insert(RigidBodyBuilder::kinematic_position_based(), one_way([14.1, 17.1], 5.5));
        let [spring, water, ladder] =
            [([33.5, 34.5], [5.5, 5.7]), ([14.0, 23.0], [1.5, 4.2]), ([22.7, 23.0], [1.5, 5.5])]
                .map(|(x, y)| world.insert_collider(block(x, y).sensor(true), None));
        let mut surfaces = Surfaces::new();
        surfaces.set_water(water);
        surfaces.set_ladder(ladder, -Vector::X)?;
        Ok(Self { world, ferry, spring, water, surfaces, time: 0.0 })
    }

    /// Sets where the coming step takes the platform. Do this before the characters move.
    pub fn drive(&mut self, dt: f32) {
        self.time += dt;
        let across = 2.9 * TILE * (1.0 - (1.2 * self.time).cos());
        self.world.bodies[self.ferry].set_next_kinematic_translation(Vector::X * across);
    }
}
