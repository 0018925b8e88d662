//! The 3D scenes whose whole tick is timed.

use rapier3d::prelude::*;

/// In metres per second.
const SPEED: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scene {
    Idle,
    Flat,
    Wall,
    Stairs,
    Terrain,
    Clutter,
    Dense,
}

fn hills(x: f32, z: f32) -> f32 {
    1.5 * (0.3 * x).sin() * (0.25 * z).cos()
}

fn hill_mesh(half_width: f32, cell: f32) -> ColliderBuilder {
    let half = (half_width / cell) as i32;
    let line = || (-half..=half).map(move |index| index as f32 * cell);
    let points = line().flat_map(|z| line().map(move |x| Vector::new(x, hills(x, z), z))).collect();
    let row = 2 * half as u32 + 1;
    let cells = (0..row * (row - 1)).filter(|index| index % row != row - 1);
    let faces = cells.flat_map(|i| [[i, i + row, i + 1], [i + 1, i + row, i + row + 1]]);
    ColliderBuilder::trimesh(points, faces.collect()).expect("a mesh")
}

pub fn floor() -> ColliderBuilder {
    ColliderBuilder::cuboid(100.0, 0.5, 100.0).translation(Vector::Y * -0.5)
}

impl Scene {
    pub const ORDINARY: [Self; 6] =
        [Self::Idle, Self::Flat, Self::Wall, Self::Stairs, Self::Terrain, Self::Clutter];

    /// At `scale` times the usual size there are that many more characters, or triangles in the dense mesh.
    pub fn level(self, scale: usize) -> Vec<ColliderBuilder> {
        let stair = |index: u8| {
            let (left, top) = (0.3 * f32::from(index), 0.2 * f32::from(index + 1));
            let half = Vector::new(if index < 19 { 0.15 } else { 20.0 }, top / 2.0, 90.0);
            ColliderBuilder::cuboid(half.x, half.y, half.z).translation(Vector::new(
                left + half.x,
                half.y,
                0.0,
            ))
        };
        let cube = |index: i16| {
            let [x, z] = [index % 45, index / 45].map(|place| f32::from(place - 22) * 3.0);
            ColliderBuilder::cuboid(0.5, 0.5, 0.5)
                .translation(Vector::new(x, 0.5, z))
                .rotation(Vector::Y * 0.7 * f32::from(index))
        };
        let wall = ColliderBuilder::cuboid(100.0, 2.0, 0.5).translation(Vector::new(0.0, 2.0, 1.5));
        match self {
            Self::Idle | Self::Flat => vec![floor()],
            Self::Wall => vec![floor(), wall],
            Self::Stairs => (0..20).map(stair).chain([floor()]).collect(),
            Self::Terrain => vec![hill_mesh(64.0, 1.0)],
            Self::Clutter => (0..45 * 45).map(cube).chain([floor()]).collect(),
            Self::Dense => vec![hill_mesh(5.0, 0.05 / (scale as f32).sqrt())],
        }
    }

    /// Where the soles start.
    pub fn starts(self, scale: usize) -> Vec<Vector> {
        let count = if self == Self::Dense { 1 } else { 16 * scale };
        let side = (count as f32).sqrt().ceil() as usize;
        let start = |slot: usize| {
            let in_line = (slot as f32 - count as f32 / 2.0) * (160.0 / count as f32).min(2.4);
            // A multiple of the cubes' spacing, so that each starts between them.
            let spacing = 3.0 * (28 / side) as f32;
            let [x, z] = match self {
                Self::Wall => [in_line, 0.0],
                Self::Stairs => [-1.0, in_line],
                Self::Dense => [1.0, -1.8],
                _ => [slot % side, slot / side]
                    .map(|place| (place as f32 - (side / 2) as f32) * spacing + 1.5),
            };
            let is_hilly = matches!(self, Self::Terrain | Self::Dense);
            Vector::new(x, if is_hilly { hills(x, z) + 0.25 } else { 0.0 }, z)
        };
        (0..count).map(start).collect()
    }

    /// The level velocity on `tick`.
    pub fn run(self, tick: u32) -> Vector {
        let heading = |turn: f32| Rotation::from_rotation_y(-turn) * Vector::X * SPEED;
        match self {
            Self::Idle => Vector::ZERO,
            Self::Wall => heading(std::f32::consts::FRAC_PI_4),
            Self::Stairs => Vector::X * if tick < 100 { SPEED } else { -SPEED },
            Self::Dense => heading(0.03 * tick as f32),
            _ => heading(0.01 * tick as f32),
        }
    }
}
