//! Times a whole frame with 200 walkers: as characters, as upgraded controllers, and with bevy_rapier's own controller.

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_rapier_slide::dim3::*;
use bevy_rapier3d::prelude::*;
use std::time::{Duration, Instant};

const WALKERS: usize = 200;
const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 3.0;
const TURNS: usize = 9;
const FRAMES: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Characters,
    Upgraded,
    BevyRapiers,
}

fn walk(controllers: Query<&mut KinematicCharacterController>) {
    for mut controller in controllers {
        controller.translation = Some(Vec3::new(SPEED, -1.0, 0.0) * DT);
    }
}

fn game(kind: Kind) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, TransformPlugin, RapierPhysicsPlugin::<NoUserData>::default()))
        .insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 })
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(DT)))
        .add_systems(Update, walk);
    if kind != Kind::BevyRapiers {
        app.add_plugins(SlidePlugin);
    }
    let world = app.world_mut();
    world.spawn((Collider::cuboid(100.0, 0.5, 100.0), Transform::from_xyz(0.0, -0.5, 0.0)));
    for index in 0..WALKERS {
        let place = Transform::from_xyz((index % 10) as f32 * 3.0, 0.92, (index / 10) as f32 * 3.0);
        let mut walker =
            world.spawn((Collider::capsule_y(0.5, 0.4), RigidBody::KinematicPositionBased, place));
        let mut gait = Locomotion::default().top_speed(SPEED);
        gait.wish = Vec3::X;
        match kind {
            Kind::Characters => walker.insert(gait),
            _ => walker.insert(KinematicCharacterController::default()),
        };
    }
    (0..FRAMES).for_each(|_| app.update());
    app
}

fn main() {
    let kinds = [Kind::Characters, Kind::Upgraded, Kind::BevyRapiers];
    let mut games = kinds.map(|kind| (game(kind), Vec::new()));
    for _ in 0..TURNS {
        for (app, times) in &mut games {
            let start = Instant::now();
            (0..FRAMES).for_each(|_| app.update());
            times.push(start.elapsed() / FRAMES);
        }
    }
    for (kind, (mut app, mut times)) in kinds.into_iter().zip(games) {
        let mut walkers = app.world_mut().query_filtered::<&Transform, With<RigidBody>>();
        // They start 13.5 m along, on average.
        let walked = walkers.iter(app.world()).map(|place| place.translation.x).sum::<f32>()
            / WALKERS as f32
            - 13.5;
        times.sort();
        println!(
            "{kind:?}: {} µs a frame, and each walked {walked:.1} m",
            times[TURNS / 2].as_micros()
        );
    }
}
