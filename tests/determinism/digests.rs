//! Scripted scenes, each boiled down to a digest of every position on every tick.
#![allow(clippy::duplicate_mod, clippy::unnecessary_cast, clippy::useless_conversion)]

macro_rules! engine {
    ($name:ident, $rapier:ident, $module:ident, $($body:ident)::+, $($shapes:tt)+) => {
        #[path = "."]
        mod $name {
            use rapier_slide::{$module as slide, $rapier as rapier, $($body)::+ as Body};

            #[path = $($shapes)+]
            mod shapes;
            #[path = "scenes.rs"]
            pub mod scenes;
        }
    };
}

engine!(flat, rapier2d, dim2, CharacterBody2D, "shapes2d.rs");
engine!(deep, rapier3d, dim3, CharacterBody3D, "shapes3d.rs");
engine!(flat_f64, rapier2d_f64, dim2_f64, dim2_f64::CharacterBody, "shapes2d.rs");
engine!(deep_f64, rapier3d_f64, dim3_f64, dim3_f64::CharacterBody, "shapes3d.rs");

const SCENES: [[fn() -> u64; 3]; 4] =
    [flat::scenes::ALL, deep::scenes::ALL, flat_f64::scenes::ALL, deep_f64::scenes::ALL];

#[unsafe(no_mangle)]
pub extern "C" fn scene_count() -> u32 {
    SCENES.as_flattened().len() as u32
}

#[unsafe(no_mangle)]
pub extern "C" fn digest(scene: u32) -> u64 {
    SCENES.as_flattened()[scene as usize]()
}
