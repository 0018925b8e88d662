//! The opening lines of the examples in the docs, which differ from one inclusion of the source to the next.

/// Defines `example!`. With `(prelude)` that opens an example with a floor at y = 0, with `(character)`
/// it also puts a character on the floor, and `(name)` is that character's type.
macro_rules! define_example {
    (module: $($module:ident)::+, rapier: $rapier:literal, uses: $uses:literal, body: $body:literal, floor: $floor:literal, start: $start:literal $(,)?) => {
        macro_rules! example_lines {
            (name) => {
                $body
            };
            (prelude) => {
                concat!(
                    "```\nuse ",
                    $rapier,
                    "::prelude::*;\nuse rapier_slide::",
                    $uses,
                    ";\n\n",
                    "let (mut world, dt) = (PhysicsWorld::new(), 1.0 / 60.0);\n",
                    "world.insert_collider(ColliderBuilder::cuboid(",
                    $floor,
                    ").translation(Vector::Y * -0.5), None);\n",
                    "world.step();"
                )
            };
            (character) => {
                concat!(
                    $crate::$($module)::+::example!(prelude),
                    "\nlet builder = ",
                    $body,
                    "::builder(SharedShape::capsule_y(0.5, 0.4));\n",
                    "let mut player = builder.translation(",
                    $start,
                    ").build(&mut world).unwrap();\n"
                )
            };
        }
        pub(crate) use example_lines as example;
    };
}
pub(crate) use define_example;
