//! Each shape twice: as Rapier has it, and as the oracle does.

use nalgebra::{Isometry3, Quaternion, UnitQuaternion};
use oracle::{Kind, Solid, V};

pub struct Model<S> {
    pub name: &'static str,
    pub shape: S,
    solids: Vec<Solid>,
}

/// The shapes that both dimensions have.
macro_rules! shared_models {
    () => {
        fn one(name: &'static str, shape: SharedShape, kind: Kind, radius: f32) -> Self {
            Self { name, shape, solids: vec![Solid::new(kind, radius)] }
        }

        fn simplex(corners: &[Vector]) -> Kind {
            Kind::Simplex(corners.iter().map(|&corner| Self::widen(corner)).collect())
        }

        fn cells(
            name: &'static str,
            shape: SharedShape,
            cells: impl Iterator<Item = Vec<Vector>>,
        ) -> Self {
            Self {
                name,
                shape,
                solids: cells.map(|cell| Solid::new(Self::simplex(&cell), 0.0)).collect(),
            }
        }

        fn block(name: &'static str, half: Vector, radius: f32) -> Self {
            let sharp = Cuboid::new(half);
            let round =
                rapier::parry::shape::RoundShape { inner_shape: sharp, border_radius: radius };
            let shape =
                if radius > 0.0 { SharedShape::new(round) } else { SharedShape::new(sharp) };
            Self::one(name, shape, Kind::Box(Self::widen(half)), radius)
        }

        fn compound(name: &'static str, parts: Vec<(Vector, Self)>) -> Self {
            let placed =
                || parts.iter().map(|(offset, part)| (Pose::from_translation(*offset), part));
            let shape = SharedShape::compound(
                placed().map(|(pose, part)| (pose, part.shape.clone())).collect(),
            );
            Self {
                name,
                shape,
                solids: placed().flat_map(|(pose, part)| part.solids_at(&pose)).collect(),
            }
        }

        pub fn solids_at(&self, pose: &Pose) -> Vec<Solid> {
            self.solids.iter().map(|solid| solid.placed(&Self::widen_pose(pose))).collect()
        }

        pub fn figures() -> Vec<Self> {
            let ball =
                || Self::one("ball", SharedShape::ball(0.4), Self::simplex(&[Vector::ZERO]), 0.4);
            let block = || Self::block("box", Vector::splat(0.3) + Vector::Y * 0.3, 0.0);
            let mut all = vec![
                ball(),
                block(),
                Self::one(
                    "capsule",
                    SharedShape::capsule_y(0.5, 0.4),
                    Self::simplex(&[Vector::Y * -0.5, Vector::Y * 0.5]),
                    0.4,
                ),
                Self::compound(
                    "compound",
                    vec![(Vector::X * 0.4, ball()), (Vector::X * -0.3, block())],
                ),
            ];
            all.extend(Self::own_figures());
            all
        }

        pub fn obstacles() -> Vec<Self> {
            let half_size = Vector::splat(0.25);
            let keys = [
                IVector::ZERO,
                IVector::X,
                IVector::NEG_X,
                IVector::NEG_Y,
                IVector::ONE,
                IVector::NEG_ONE,
            ];
            let voxel = |key: IVector| {
                let center = Pose::from_translation(
                    rapier::parry::math::ivect_to_vect(key) * 0.5 + half_size,
                );
                Self::block("", half_size, 0.0).solids_at(&center)
            };
            let (a, b, c) = (Vector::splat(-0.7), Vector::X, Vector::Y * 0.6);
            let huge = Self::block("", Vector::splat(200.0), 0.0);
            let mut all = vec![
                Self::block("round box", Vector::splat(0.5), 0.2),
                Self::compound("huge box", vec![(Vector::Y * -200.0, huge)]),
                Self::block("wide slab", Vector::splat(200.0) - Vector::Y * 199.5, 0.0),
                Self::one("segment", SharedShape::segment(a, b), Self::simplex(&[a, b]), 0.0),
                Self::one(
                    "round triangle",
                    SharedShape::round_triangle(a, b, c, 0.1),
                    Self::simplex(&[a, b, c]),
                    0.1,
                ),
                Self::one("half-space", SharedShape::halfspace(Vector::Y), Kind::HalfSpace, 0.0),
                Self::cells(
                    "polyline",
                    SharedShape::polyline(vec![a, c, b], None),
                    [vec![a, c], vec![c, b]].into_iter(),
                ),
                Self::cells(
                    "mesh",
                    SharedShape::trimesh(vec![a, b, c, -c], vec![[0, 1, 2], [0, 1, 3]]).unwrap(),
                    [vec![a, b, c], vec![a, b, -c]].into_iter(),
                ),
                Self {
                    name: "voxels",
                    shape: SharedShape::voxels(half_size * 2.0, &keys),
                    solids: keys.into_iter().flat_map(voxel).collect(),
                },
            ];
            all.extend(Self::figures().into_iter().chain(Self::own_obstacles()));
            all
        }
    };
}

const HEIGHTS: [f32; 9] = [0.0, 0.6, -0.3, 0.2, 0.5, -0.5, 0.4, 0.0, 0.3];

mod dim2 {
    use super::*;
    use rapier2d::{self as rapier, prelude::*};

    impl Model<SharedShape> {
        shared_models!();

        pub fn widen(vector: Vector) -> V {
            V::new(vector.x.into(), vector.y.into(), 0.0)
        }

        fn widen_pose(pose: &Pose) -> Isometry3<f64> {
            let angle = f64::from(pose.rotation.im).atan2(pose.rotation.re.into());
            Isometry3::new(Self::widen(pose.translation), V::z() * angle)
        }

        pub fn turn(angle: Vector) -> Rotation {
            Rotation::new(angle.x)
        }

        fn own_figures() -> Vec<Self> {
            let corners = [Vector::new(-0.5, -0.4), Vector::new(0.6, -0.2), Vector::new(0.0, 0.7)];
            vec![Self::one(
                "polygon",
                SharedShape::convex_hull(&corners).unwrap(),
                Self::simplex(&corners),
                0.0,
            )]
        }

        fn own_obstacles() -> Vec<Self> {
            let field = HeightField::new(HEIGHTS.to_vec(), Vector::new(4.0, 1.0));
            let cells: Vec<_> = field.segments().map(|cell| vec![cell.a, cell.b]).collect();
            vec![Self::cells("height field", SharedShape::new(field), cells.into_iter())]
        }
    }
}

mod dim3 {
    use super::*;
    use rapier3d::{self as rapier, parry::utils::Array2, prelude::*};

    impl Model<SharedShape> {
        shared_models!();

        pub fn widen(vector: Vector) -> V {
            vector.to_array().map(f64::from).into()
        }

        fn widen_pose(pose: &Pose) -> Isometry3<f64> {
            let turn = UnitQuaternion::new_normalize(Quaternion::from(
                pose.rotation.to_array().map(f64::from),
            ));
            Isometry3::from_parts(Self::widen(pose.translation).into(), turn)
        }

        pub fn turn(angle: Vector) -> Rotation {
            Rotation::from_scaled_axis(angle)
        }

        fn own_figures() -> Vec<Self> {
            let corners = [[-0.5, -0.4, 0.3], [0.6, -0.2, 0.2], [0.0, 0.7, 0.0], [0.0, -0.3, -0.6]]
                .map(Vector::from);
            vec![
                Self::one(
                    "hull",
                    SharedShape::convex_hull(&corners).unwrap(),
                    Self::simplex(&corners),
                    0.0,
                ),
                Self::one(
                    "cylinder",
                    SharedShape::cylinder(0.75, 0.375),
                    Kind::Frustum(0.75, 0.375, 0.375),
                    0.0,
                ),
            ]
        }

        fn own_obstacles() -> Vec<Self> {
            let field =
                HeightField::new(Array2::new(3, 3, HEIGHTS.to_vec()), Vector::new(3.0, 1.0, 3.0));
            let cells: Vec<_> = field.triangles().map(|cell| cell.vertices().to_vec()).collect();
            let [a, b, c] =
                [[-200.0, 0.0, -100.0], [200.0, 0.0, -100.0], [0.0, 0.0, 200.0]].map(Vector::from);
            vec![
                Self::cells("height field", SharedShape::new(field), cells.into_iter()),
                Self::one(
                    "huge triangle",
                    SharedShape::triangle(a, b, c),
                    Self::simplex(&[a, b, c]),
                    0.0,
                ),
                Self::one(
                    "round cone",
                    SharedShape::round_cone(0.75, 0.5, 0.1),
                    Kind::Frustum(0.75, 0.5, 0.0),
                    0.1,
                ),
            ]
        }
    }
}
