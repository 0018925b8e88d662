//! Scenes that must give the same bits on every machine. `.ci/release` compares what this prints with wasm's.

mod digests;

#[test]
fn every_scene_repeats_to_the_bit() {
    for scene in 0..digests::scene_count() {
        let digest = digests::digest(scene);
        assert_eq!(digest, digests::digest(scene), "in scene {scene}");
        println!("scene {scene} {digest}");
    }
}
