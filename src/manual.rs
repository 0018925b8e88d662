//! The manual. Start with [the tick](tick).

/// Makes a module of each page, so that rustdoc shows it and `cargo test` runs its examples. A page links
/// to another by a label, and the label's first definition wins: here the module, and in the page the file.
macro_rules! pages {
    ($($name:ident: $path:literal, $summary:literal;)+) => {$(
        #[doc = $summary]
        ///
        /// [figures#limits]: mod@crate::manual::figures#limits
        /// [figures#scale]: mod@crate::manual::figures#scale
        /// [forces#being-hit]: mod@crate::manual::forces#being-hit
        /// [living-world#seats-and-large-worlds]: mod@crate::manual::living_world#seats-and-large-worlds
        /// [moves]: mod@crate::manual::moves
        /// [living-world#leaving-and-landing]: mod@crate::manual::living_world#leaving-and-landing
        /// [networking]: mod@crate::manual::networking
        /// [one-way]: mod@crate::manual::one_way
        /// [one-way#stairs]: mod@crate::manual::one_way#stairs
        /// [recipes#a-guard-on-a-wall]: mod@crate::manual::recipes#a-guard-on-a-wall
        /// [recipes#forgiving-jumps]: mod@crate::manual::recipes#forgiving-jumps
        /// [recipes#loop]: mod@crate::manual::recipes#loop
        /// [recipes#planet]: mod@crate::manual::recipes#planet
        /// [recipes#surf]: mod@crate::manual::recipes#surf
        /// [rollback#across-machines]: mod@crate::manual::rollback#across-machines
        /// [settings]: mod@crate::manual::settings
        /// [targets#f64]: mod@crate::manual::targets#f64
        /// [tick#editing-the-world]: mod@crate::manual::tick#editing-the-world
        /// [tick#momentum]: mod@crate::manual::tick#momentum
        /// [tick#overlaps]: mod@crate::manual::tick#overlaps
        /// [tick#slopes]: mod@crate::manual::tick#slopes
        ///
        #[doc = include_str!($path)]
        pub mod $name {}
    )+};
}

pages! {
    tick: "../docs/tick.md", "The order of a tick, what a move does, editing the world, and frame rates.";
    settings: "../docs/settings.md", "Every setting, its default, and when to change it.";
    moves: "../docs/moves.md", "Running, jumping, dashing, crouching, ladders, swimming and animation.";
    forces: "../docs/forces.md", "Launches, root motion and impacts.";
    recipes: "../docs/recipes.md", "Forgiving jumps, footsteps, planets and loops.";
    living_world: "../docs/living-world.md", "Platforms, crushing, pushing, crowds and triggers.";
    one_way: "../docs/one-way.md", "One-way platforms and doors.";
    planar: "../docs/planar.md", "A 2D mover in a 3D world.";
    rollback: "../docs/rollback.md", "Saving, restoring and determinism.";
    networking: "../docs/networking.md", "Client prediction for one character.";
    targets: "../docs/targets.md", "`f64` worlds, and the browser.";
    from_rapier: "../docs/from-rapier.md", "Replacing Rapier's controller, with each difference.";
    from_godot: "../docs/from-godot.md", "Godot's names, with each difference.";
    from_unity: "../docs/from-unity.md", "Unity's names, with each difference.";
    troubleshooting: "../docs/troubleshooting.md", "Symptoms and cures.";
    figures: "../docs/figures.md", "What was measured, and how.";
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
