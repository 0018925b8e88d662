//! The core with no Rapier: a point in a room of straight walls, swept by a closure.

use nalgebra::Vector2;
use rapier_slide::{SlideOptions, collide_and_slide, snap_to_floor};

type V = Vector2<f64>;

fn main() -> Result<(), rapier_slide::Error> {
    // Each wall keeps the point where `normal · point >= offset`: a sloping floor, and an end wall.
    let walls = [(V::new(0.28, 0.96), 0.0), (-V::x(), -8.0)];
    let mut sweep = |from: V, to: V, _remaining: V| {
        let crossings = walls.iter().filter_map(|&(normal, offset)| {
            let (before, after) = (from.dot(&normal) - offset, to.dot(&normal) - offset);
            (after < 0.0 && after < before).then(|| (before / (before - after), normal))
        });
        crossings.min_by(|a, b| a.0.total_cmp(&b.0))
    };

    let (options, up, dt) = (SlideOptions::default(), V::y(), 1.0 / 60.0);
    let (mut position, mut velocity, mut was_on_floor) = (V::new(0.0, 1.0), V::zeros(), false);
    for _ in 0..180 {
        let asked = V::new(4.0, velocity.y - 9.81 * dt);
        let moved = collide_and_slide(&mut sweep, position, asked, dt, up, &options)?;
        (position, velocity) = (moved.position, moved.velocity);

        // The snap gate: on a floor last tick, not now, and not asked to go up.
        let may_snap = was_on_floor && moved.floor.is_none() && asked.dot(&up) <= 0.0;
        was_on_floor = moved.floor.is_some();
        if may_snap && let Some(snap) = snap_to_floor(&mut sweep, position, up, 0.1, &options)? {
            (position, was_on_floor) = (snap.position, true);
        }
    }
    println!("at ({:.2}, {:.2}), on a floor: {was_on_floor}", position.x, position.y);
    assert!(was_on_floor && (position.x - 7.98).abs() < options.skin / 1000.0);
    Ok(())
}
