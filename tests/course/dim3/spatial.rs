//! Cases that need the third dimension.

use super::common::stays_put;
use super::rapier::prelude::*;
use super::rig::{Level, Rig, level_part};
use super::trial::{Build, Case, DT, STEP, Trial, Verdict};
use super::trial::{listed, require};
use super::{DIM, xy, yawed};

const TAU: Real = std::f64::consts::TAU as Real;

pub fn all() -> Vec<Case> {
    listed![Case, DIM; wall_slide, corner_rest, turntable, rolling_hills, rubble, crags]
}

fn floor(trial: &Trial) -> Level {
    let mut level = Level::new(trial);
    level.ground(&[[-20.0, 0.0], [20.0, 0.0]]);
    level
}

/// A wall three metres high from `from` to `to`, whose face is on that line and whose
/// bulk, if it has any, lies towards `(to - from) × up`.
fn wall(level: &mut Level, build: Build, from: Vector, to: Vector) {
    let (along, up) = ((to - from).normalize(), Vector::Y * 3.0);
    level.add(match build {
        Build::Solids => ColliderBuilder::cuboid(from.distance(to) / 2.0, 1.5, 0.25)
            .rotation(Vector::Y * -along.z.atan2(along.x))
            .translation((from + to + up) / 2.0 + along.cross(Vector::Y) * 0.25),
        Build::Mesh => {
            let corners = vec![from, to, to + up, from + up];
            ColliderBuilder::trimesh(corners, vec![[0, 2, 1], [0, 3, 2]]).expect("a mesh")
        }
    });
}

/// Square cells of one metre, `half` to each side of the origin.
pub fn terrain(half: i32, height: impl Fn(Real, Real) -> Real) -> ColliderBuilder {
    let line = || (-half..=half).map(|i| i as Real);
    let vertices = line().flat_map(|z| line().map(move |x| (x, z)));
    let vertices = vertices.map(|(x, z)| Vector::new(x, height(x, z), z)).collect();
    let row = 2 * half as u32 + 1;
    let cells = (0..row - 1).flat_map(|z| (0..row - 1).map(move |x| z * row + x));
    let triangles = cells.flat_map(|i| [[i, i + row, i + 1], [i + 1, i + row, i + row + 1]]);
    ColliderBuilder::trimesh(vertices, triangles.collect()).expect("a mesh")
}

/// Pressed at an angle against a wall of two-metre panels, it keeps its speed along the wall.
fn wall_slide(trial: &mut Trial) -> Verdict {
    let along = yawed(trial.between(0.0, TAU));
    let into = along.cross(Vector::Y);
    let mut level = floor(trial);
    for panel in (-8..8).map(|i| i as Real * 2.0) {
        wall(&mut level, trial.build, along * panel, along * (panel + 2.0));
    }
    let mut rig = level.spawn(along * -12.0 - into * 0.7, trial.pick(&[0.0, STEP])).settled()?;
    let (angle, speed) = (trial.between(10.0, 70.0).to_radians(), trial.between(2.0, 8.0));
    let walk = (along * angle.cos() + into * angle.sin()) * speed;
    for _ in 0..180 {
        let share = rig.tick(walk)?.dot(along) / (walk.dot(along) * DT);
        require!((0.95..1.05).contains(&share), "{}: {share:.2} of a stride", rig.at());
        require!(rig.grounded && rig.feet().abs() < 0.02, "{}: left the floor", rig.at());
    }
    Ok(())
}

fn corner_rest(trial: &mut Trial) -> Verdict {
    let (facing, half) = (trial.between(0.0, TAU), trial.between(12.0, 70.0).to_radians());
    let mut level = floor(trial);
    wall(&mut level, trial.build, yawed(facing - half) * -10.0, Vector::ZERO);
    wall(&mut level, trial.build, Vector::ZERO, yawed(facing + half) * -10.0);
    let mut rig = level.spawn(yawed(facing) * -4.0, trial.pick(&[0.0, STEP])).settled()?;
    let walk = yawed(facing + trial.between(-0.1, 0.1)) * trial.between(3.0, 10.0);
    rig.hold(walk, 180)?;
    stays_put(&mut rig, walk)?;
    let cornered = rig.centre;
    rig.hold(-walk, 10)?;
    require!(
        rig.centre.distance(cornered) >= walk.length() * DT * 9.0,
        "{}: cannot back out",
        rig.at()
    );
    Ok(())
}

fn turntable(trial: &mut Trial) -> Verdict {
    let mut level = Level::new(trial);
    let table = level.platform([-6.0, 6.0], [-0.5, 0.0]);
    let (radius, spin) = (trial.between(1.0, 4.0), trial.between(0.3, 2.0));
    let mut rig = level.spawn(xy(radius, 0.0), STEP).settled()?;
    let place = rig.relative_to(table);
    for _ in 0..600 {
        let body = &mut rig.level.world.bodies[table];
        match trial.build {
            Build::Solids => body.set_angvel(Vector::Y * spin, true),
            Build::Mesh => {
                let turned = Rotation::from_rotation_y(spin * DT) * *body.rotation();
                body.set_next_kinematic_rotation(turned.normalize());
            }
        }
        rig.tick(Vector::ZERO)?;
        let off = rig.relative_to(table).distance(place);
        require!(off <= radius * spin * DT + 0.01, "{}: slipped {off:.3}", rig.at());
        require!(rig.grounded, "{}: left the table", rig.at());
    }
    Ok(())
}

fn rolling_hills(trial: &mut Trial) -> Verdict {
    let (height, phase) = (trial.between(0.5, 1.8), trial.between(0.0, TAU));
    let mut level = Level::new(trial);
    level.add(terrain(32, |x, z| height * (0.3 * x + phase).sin() * (0.25 * z).cos()));
    let mut rig = level.spawn(xy(0.0, height * phase.sin() + 0.4), STEP).settled()?;
    let speed = trial.between(2.0, 8.0);
    for tick in 0..600 {
        let walk = yawed(phase + 0.01 * tick as Real) * speed;
        let share = rig.tick(walk)?.dot(walk) / (speed * speed * DT);
        require!((0.6..1.2).contains(&share), "{}: {share:.2} of a stride", rig.at());
        require!(rig.grounded, "{}: left the ground", rig.at());
    }
    Ok(())
}

/// Runs and jumps at random. The character never ends a tick inside the level, never crosses a
/// surface, is never thrown, and never stalls with open ground ahead.
pub fn roams(trial: &mut Trial, mut rig: Rig, lowest: Real) -> Verdict {
    let roomy = rig.level.figure(0.05);
    let mut walk = Vector::ZERO;
    while rig.ticks < 1000 && rig.feet() > lowest {
        if rig.ticks.is_multiple_of(40) {
            walk = yawed(trial.between(0.0, TAU)) * trial.between(1.0, 12.0);
            if rig.grounded && trial.between(0.0, 1.0) < 0.3 {
                rig.rise = 8.0;
            }
        }
        let (from, lifted) = (rig.centre, rig.centre + Vector::Y * 0.1);
        let ahead = lifted + walk.normalize() * 0.2;
        let open = rig.grounded && !rig.overlaps(&roomy, lifted) && !rig.overlaps(&roomy, ahead);
        let moved = rig.tick(walk)?;
        let crossed = moved != Vector::ZERO
            && rig
                .level
                .world
                .cast_ray(
                    &Ray::new(from + rig.level.start(), moved),
                    1.0,
                    true,
                    QueryFilter::only_fixed(),
                )
                .is_some();
        require!(!crossed, "{}: went through a surface", rig.at());
        let (went, asked) = (level_part(moved).length(), walk.length() * DT);
        require!(went <= asked + rig.rise.abs() * DT + 0.05, "{}: thrown {went:.3}", rig.at());
        require!(!open || went >= 0.1 * asked, "{}: stalled on open ground", rig.at());
    }
    Ok(())
}

fn rubble(trial: &mut Trial) -> Verdict {
    let mut level = floor(trial);
    for _ in 0..150 {
        let [a, b, c] = [(); 3].map(|()| trial.between(0.1, 1.0));
        let piece = match trial.pick(&[0, 0, 1, 2, 3]) {
            0 => ColliderBuilder::cuboid(a, b, c),
            1 => ColliderBuilder::ball(a),
            2 => ColliderBuilder::capsule_y(a, b / 2.0),
            _ => ColliderBuilder::cylinder(a, b),
        };
        let turn = Vector::from([(); 3].map(|()| trial.between(-2.0, 2.0)));
        let place = yawed(trial.between(0.0, TAU)) * trial.between(2.5, 12.0);
        level.add(piece.rotation(turn).translation(place + Vector::Y * trial.between(-0.3, 1.0)));
    }
    let rig = level.spawn(Vector::ZERO, STEP);
    roams(trial, rig, -5.0)
}

/// Roams one mesh of random facets, many of them too steep to walk.
fn crags(trial: &mut Trial) -> Verdict {
    let relief = trial.between(0.3, 2.0);
    let heights: Vec<Real> = (0..33 * 33).map(|_| trial.between(-relief, 0.0)).collect();
    let mut level = Level::new(trial);
    level.add(terrain(16, |x, z| heights[((z + 16.0) * 33.0 + x + 16.0) as usize]));
    roams(trial, level.spawn(Vector::ZERO, STEP), -5.0)
}
