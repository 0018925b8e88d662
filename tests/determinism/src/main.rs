//! Prints each scene's digest.

fn main() {
    for scene in 0..determinism::scene_count() {
        println!("{scene} {}", determinism::digest(scene));
    }
}
