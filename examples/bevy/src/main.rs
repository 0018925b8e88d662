//! A character in Bevy, with no window: it climbs a step, boards a platform and rides it.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_rapier3d::rapier::pipeline::QueryFilter;
use rapier_slide::{CharacterBody3D, dim3::WorldMut};

const DT: f32 = 1.0 / 60.0;

/// What the player's input asks for, in metres per second.
#[derive(Component)]
struct Run(Vec3);

#[derive(Component)]
struct Character(CharacterBody3D);

#[derive(Component)]
struct Platform;

fn spawn(mut commands: Commands) {
    commands.spawn((Collider::cuboid(20.0, 0.5, 20.0), Transform::from_xyz(0.0, -0.5, 0.0)));
    commands.spawn((
        Platform,
        RigidBody::KinematicPositionBased,
        Collider::cuboid(1.5, 0.2, 1.5),
        Transform::from_xyz(3.0, 0.0, 0.0),
    ));
    commands.spawn((
        Run(Vec3::X * 3.0),
        RigidBody::KinematicPositionBased,
        Collider::capsule_y(0.5, 0.4),
        Transform::from_xyz(0.0, 0.92, 0.0),
    ));
}

/// Makes a character of each new runner, once the plugin has given it a rigid body.
fn adopt(
    mut commands: Commands,
    mut context: WriteRapierContext,
    config: Single<&RapierConfiguration>,
    runners: Query<(Entity, &RapierRigidBodyHandle), (With<Run>, Without<Character>)>,
) -> Result {
    let mut context = context.single_mut()?;
    for (entity, handle) in &runners {
        let simulation = &mut *context.simulation;
        let world = WorldMut::new(
            config.gravity,
            &simulation.integration_parameters,
            &mut simulation.broad_phase,
            &simulation.narrow_phase,
            &mut context.rigidbody_set.bodies,
            &mut context.colliders.colliders,
        );
        commands
            .entity(entity)
            .insert(Character(CharacterBody3D::adopt(handle.0).step_height(0.3).build(world)?));
    }
    Ok(())
}

/// Plans each move from the raw `QueryPipeline`, then applies it. The plugin's step takes the rigid
/// body there, and writes the `Transform` back.
fn move_characters(
    mut context: WriteRapierContext,
    config: Single<&RapierConfiguration>,
    mut characters: Query<(&Run, &mut Character)>,
) -> Result {
    let mut context = context.single_mut()?;
    let (simulation, bodies, colliders) =
        (&context.simulation, &mut context.rigidbody_set.bodies, &mut context.colliders.colliders);
    for (run, mut character) in &mut characters {
        let body = &mut character.0;
        body.velocity = run.0.with_y(body.velocity.y) + config.gravity * DT;
        let queries = simulation.broad_phase.as_query_pipeline(
            simulation.narrow_phase.query_dispatcher(),
            bodies,
            colliders,
            QueryFilter::new(),
        );
        let plan = body.plan_move(&queries, config.gravity, DT)?;
        body.apply_move(bodies, colliders, plan)?;
    }
    Ok(())
}

/// After a second the player lets go of the keys, and the platform sets off.
fn script(
    mut ticks: Local<u32>,
    mut run: Single<&mut Run>,
    mut platform: Single<&mut Transform, With<Platform>>,
) {
    *ticks += 1;
    if *ticks > 60 {
        run.0 = Vec3::ZERO;
        platform.translation += Vec3::new(0.0, 1.0, 2.0) * DT;
    }
}

fn main() {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        RapierPhysicsPlugin::<NoUserData>::default(),
    ))
    .insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 })
    .add_systems(Startup, spawn)
    .add_systems(Update, script)
    // Platforms have their targets by then, so riders do not lag.
    .add_systems(
        PostUpdate,
        (adopt, move_characters)
            .chain()
            .after(PhysicsSet::SyncBackend)
            .after(bevy_rapier3d::plugin::RapierBevyComponentApply)
            .before(PhysicsSet::StepSimulation),
    );
    app.finish();
    for _ in 0..180 {
        app.update();
    }

    let world = app.world_mut();
    let (transform, character) =
        world.query::<(&Transform, &Character)>().single(world).expect("one character");
    println!("rode to {:.3}, on a floor: {}", transform.translation, character.0.is_on_floor());
    assert!(
        character.0.is_on_floor()
            && transform.translation.distance(Vec3::new(3.0, 3.12, 4.0)) < 0.001
    );
}
