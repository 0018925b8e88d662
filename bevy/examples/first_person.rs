//! Click to look with the mouse. WASD runs, Space jumps twice, Shift dashes, C crouches, T shows the trace,
//! and Esc lets go. Walk into the ladder to climb it, and into the pool to swim.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_rapier_slide::dim3::*;
use bevy_rapier3d::prelude::*;

const RADIANS_PER_PIXEL: f32 = 0.002;

#[derive(Component)]
struct Lift;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, RapierPhysicsPlugin::<NoUserData>::default(), SlidePlugin))
        .insert_resource(TimestepMode::Interpolated {
            dt: 1.0 / 60.0,
            time_scale: 1.0,
            substeps: 1,
        })
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.9)))
        .add_systems(Startup, (build_level, spawn_player))
        .add_systems(Update, (look, steer, run_lift))
        .add_systems(
            PostUpdate,
            place_eyes.after(SlideSystems::Draw).before(TransformSystems::Propagate),
        )
        .run();
}

fn figure(height: f32) -> Collider {
    Collider::capsule_y(height / 2.0 - 0.4, 0.4)
}

fn spawn_player(mut commands: Commands) {
    commands.spawn((
        Character::default().step_height(0.3),
        Locomotion::default().air_jumps(1),
        Stances { standing: figure(1.8), crouching: figure(1.1) },
        figure(1.8),
        Transform::from_xyz(0.0, 1.0, 6.0),
        Visibility::default(),
        children![(Camera3d::default(), Transform::from_xyz(0.0, 0.7, 0.0))],
    ));
}

fn build_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut block = |middle: [f32; 3], [x, y, z]: [f32; 3], hue: f32| {
        let look = (
            Mesh3d(meshes.add(Cuboid::new(x, y, z))),
            MeshMaterial3d(materials.add(Color::hsl(hue, 0.4, 0.5))),
        );
        (
            look,
            Collider::cuboid(x / 2.0, y / 2.0, z / 2.0),
            Transform::from_translation(middle.into()),
        )
    };
    commands.spawn(block([-7.0, -1.5, 0.0], [26.0, 3.0, 40.0], 110.0));
    commands.spawn(block([16.0, -1.5, 0.0], [8.0, 3.0, 40.0], 110.0));
    commands.spawn(block([9.0, -3.0, 0.0], [6.0, 1.0, 40.0], 110.0));
    commands.spawn((block([9.0, -1.35, 0.0], [6.0, 2.3, 40.0], 215.0), Water));
    commands.spawn(block([-9.0, 2.5, -7.0], [3.0, 5.0, 3.0], 35.0));
    commands.spawn((block([-9.0, 2.5, -5.45], [0.8, 5.0, 0.1], 0.0), Ladder { facing: Vec3::Z }));
    for step in (1..=8).map(|step| step as f32) {
        commands.spawn(block([0.0, step * 0.1, -step * 0.4], [3.0, step * 0.2, 0.4], 35.0));
    }
    commands.spawn(block([0.0, 0.8, -5.4], [3.0, 1.6, 4.0], 35.0));
    // A beam to crouch under.
    commands.spawn(block([-4.0, 1.5, -3.0], [5.0, 0.2, 2.0], 0.0));
    commands.spawn((block([-5.0, 0.05, -9.0], [2.0, 0.1, 6.0], 270.0), Conveyor(Vec3::Z * 2.0)));
    let smooth = TransformInterpolation::default();
    let lift = (Lift, RigidBody::KinematicVelocityBased, Velocity::linear(Vec3::Y), smooth);
    commands.spawn((block([3.0, 0.1, -5.4], [2.8, 0.2, 3.0], 210.0), lift));
    for x in [2.5, 3.8] {
        let loose = (RigidBody::Dynamic, ColliderMassProperties::Mass(15.0), smooth);
        commands.spawn((block([x, 0.4, -1.0], [0.8; 3], 20.0), loose));
    }
    let sun = Transform::from_xyz(2.0, 5.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((
        DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() },
        sun,
    ));
}

/// The mouse turns the player, and tilts its camera.
fn look(
    (buttons, keys): (Res<ButtonInput<MouseButton>>, Res<ButtonInput<KeyCode>>),
    mouse: Res<AccumulatedMouseMotion>,
    mut cursor: Single<&mut CursorOptions>,
    mut player: Single<&mut Transform, With<Character>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Character>)>,
) {
    if buttons.just_pressed(MouseButton::Left) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    } else if keys.just_pressed(KeyCode::Escape) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
    } else if !cursor.visible {
        let turn = -mouse.delta * RADIANS_PER_PIXEL;
        player.rotate_y(turn.x);
        let tilt = camera.rotation.to_scaled_axis().x + turn.y;
        camera.rotation = Quat::from_rotation_x(tilt.clamp(-1.5, 1.5));
    }
}

fn steer(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    player: Single<(Entity, &Transform, &mut Locomotion)>,
) {
    let (entity, transform, mut gait) = player.into_inner();
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    gait.wish = transform.right() * axis(KeyCode::KeyD, KeyCode::KeyA)
        + transform.forward() * axis(KeyCode::KeyW, KeyCode::KeyS);
    gait.hold_jump(keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space));
    gait.hold_crouch(keys.pressed(KeyCode::KeyC));
    if keys.just_pressed(KeyCode::ShiftLeft) {
        gait.dash(Vec3::ZERO);
    }
    if keys.just_pressed(KeyCode::KeyT) {
        commands.entity(entity).insert(ShowTrace);
    }
}

/// Eases the eyes over stairs, and into a crouch.
fn place_eyes(
    time: Res<Time>,
    player: Single<(&Collider, &StairOffset)>,
    mut camera: Single<&mut Transform, With<Camera>>,
    mut over_feet: Local<Option<f32>>,
) {
    let half_height = player.0.raw.compute_local_aabb().half_extents().y;
    let wanted = 2.0 * half_height - 0.2;
    let over_feet = over_feet.get_or_insert(wanted);
    over_feet.smooth_nudge(&wanted, 15.0, time.delta_secs());
    camera.translation.y = *over_feet - half_height + player.1.y;
}

fn run_lift(mut lift: Single<(&Transform, &mut Velocity), With<Lift>>) {
    if !(0.1..3.0).contains(&lift.0.translation.y) {
        lift.1.linear.y = (1.5 - lift.0.translation.y).signum();
    }
}
