//! What differs between two dimensions and three.

use crate::wire::{Read, Reader, Write, Writer};
pub use dimension::*;
pub use rapier::prelude::*;

#[cfg(feature = "dim2")]
mod dimension {
    use super::*;
    pub use rapier_slide::{CharacterBody2D as CharacterBody, dim2 as slide, rapier2d as rapier};

    impl Read for Rotation {
        fn read(from: &mut Reader) -> Self {
            Self::new(from.read())
        }
    }

    impl Write for Rotation {
        fn write(&self, to: &mut Writer) {
            self.angle().write(to);
        }
    }

    /// The centre of mass, the mass and the inertia.
    impl Read for MassProperties {
        fn read(from: &mut Reader) -> Self {
            Self::new(from.read(), from.read(), from.read())
        }
    }

    pub fn heightfield(heights: Vec<Real>, scale: Vector, _: usize, _: u8) -> Option<SharedShape> {
        (heights.len() > 1).then(|| SharedShape::heightfield(heights, scale))
    }

    /// The torque impulse that adds `spin` to `body`.
    pub fn torque_for(body: &RigidBody, spin: AngVector) -> AngVector {
        body.mass_properties().local_mprops.principal_inertia() * spin
    }
}

#[cfg(feature = "dim3")]
mod dimension {
    use super::*;
    use rapier::parry::{shape::HeightFieldFlags, utils::Array2};
    pub use rapier_slide::{CharacterBody3D as CharacterBody, dim3 as slide, rapier3d as rapier};

    impl Read for Rotation {
        fn read(from: &mut Reader) -> Self {
            Self::from_array(from.read())
        }
    }

    impl Write for Rotation {
        fn write(&self, to: &mut Writer) {
            self.to_array().write(to);
        }
    }

    /// The centre of mass, the mass, the inertia and its frame.
    impl Read for MassProperties {
        fn read(from: &mut Reader) -> Self {
            Self::with_principal_inertia_frame(from.read(), from.read(), from.read(), from.read())
        }
    }

    pub fn heightfield(
        heights: Vec<Real>,
        scale: Vector,
        rows: usize,
        flags: u8,
    ) -> Option<SharedShape> {
        let (columns, flags) =
            (heights.len().checked_div(rows)?, HeightFieldFlags::from_bits_truncate(flags));
        (rows > 1 && columns > 1 && rows * columns == heights.len()).then(|| {
            SharedShape::heightfield_with_flags(Array2::new(rows, columns, heights), scale, flags)
        })
    }

    /// The torque impulse that adds `spin` to `body`.
    pub fn torque_for(body: &RigidBody, spin: AngVector) -> AngVector {
        let own = &body.mass_properties().local_mprops;
        let frame = *body.rotation() * own.principal_inertia_local_frame;
        frame * (own.principal_inertia() * (frame.inverse() * spin))
    }
}
