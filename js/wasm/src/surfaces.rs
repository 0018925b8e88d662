//! The level's special colliders, which all characters of a world share.

use crate::fault::Result;
use crate::shadow::{Key, Shadow};
use crate::space::slide::Surfaces;
use crate::space::*;

impl Shadow {
    fn edit_surface(&mut self, key: Key) -> Result<(&mut Surfaces, ColliderHandle)> {
        let handle = self.collider(key)?;
        self.surfaces_version += 1;
        Ok((&mut self.surfaces, handle))
    }

    pub fn forget_surface(&mut self, handle: ColliderHandle) {
        // A handle is never used again, so the characters' own copies may keep it.
        self.surfaces.remove(handle);
    }
}

/// Exports methods of `Surfaces`. After `=>` stands what makes a `Result` of what one returns.
macro_rules! surface_methods {
    ($($export:ident: $method:ident($($arg:ident: $type:ty),*) => $outcome:expr;)+) => {
        exports! {$(
            fn $export(shadow, key: Key $(, $arg: $type)*) -> Result<()> {
                let (surfaces, handle) = shadow.edit_surface(key)?;
                let outcome = surfaces.$method(handle $(, $arg)*);
                $outcome(outcome)
            }
        )+}
    };
}

fn checked(outcome: std::result::Result<(), rapier_slide::Error>) -> Result<()> {
    Ok(outcome?)
}

surface_methods! {
    surface_one_way: set_one_way(side: Vector) => checked;
    surface_one_way_local: set_one_way_local(side: Vector) => checked;
    surface_conveyor: set_conveyor(velocity: Vector) => checked;
    surface_walkable: set_walkable(is_walkable: bool) => Ok;
    surface_grip: set_grip(grip: Real) => checked;
    surface_water: set_water() => Ok;
    surface_ladder: set_ladder(facing: Vector) => checked;
    surface_remove: remove() => Ok;
}
