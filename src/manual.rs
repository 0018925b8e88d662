//! Has `cargo test` run the programs in the manual. The Bevy plugin runs those of its own page.

macro_rules! pages {
    ($($name:ident: $path:literal,)+) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )+};
}

pages! {
    readme: "../README.md",
    core_api: "../docs/core.md",
    crowds: "../docs/crowds.md",
    filters: "../docs/filters.md",
    forces: "../docs/forces.md",
    from_rapier: "../docs/from-rapier.md",
    from_unity: "../docs/from-unity.md",
    getting_started: "../docs/getting-started.md",
    moves: "../docs/moves.md",
    networking: "../docs/networking.md",
    one_way: "../docs/one-way.md",
    planar: "../docs/planar.md",
    platforms: "../docs/platforms.md",
    presence_body: "../docs/presence-body.md",
    pushing: "../docs/pushing.md",
    recipes: "../docs/recipes.md",
    rollback: "../docs/rollback.md",
    sensors: "../docs/sensors.md",
    settings: "../docs/settings.md",
    slopes: "../docs/slopes.md",
    tick: "../docs/tick.md",
}
