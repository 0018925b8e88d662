//! The arrows run, climb and swim. Space jumps, in the air and off walls too, and with Down drops through
//! a one-way. Shift dashes, and T shows the trace.

use bevy::prelude::*;
use bevy_rapier_slide::dim2::*;
use bevy_rapier2d::prelude::*;

const PIXELS_PER_METRE: f32 = 48.0;
const START: Vec3 = Vec3::new(-560.0, -180.0, 1.0);

#[derive(Component)]
struct Coin;

#[derive(Component)]
struct Ferry;

#[derive(Component)]
struct Spring;

fn main() {
    let physics = RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(PIXELS_PER_METRE);
    App::new()
        .add_plugins((DefaultPlugins, physics.in_fixed_schedule(), SlidePlugin))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 })
        .add_systems(Startup, (build_level, spawn_player))
        .add_systems(Update, (steer, run_ferry))
        .run();
}

fn spawn_player(mut commands: Commands) {
    commands.spawn(Camera2d);
    let gait = Locomotion::default().jump_height(110.0).air_acceleration(1500.0);
    let player = (
        Character::default().step_height(14.0).corner_correction(6.0),
        gait.air_jumps(1).wall_slide_speed(120.0).wall_jump_speed(260.0),
        GravityScale(3.0),
        Collider::cuboid(12.0, 22.0),
        Sprite::from_color(Color::WHITE, Vec2::new(24.0, 44.0)),
        Transform::from_translation(START),
    );
    commands.spawn(player).observe(touch);
}

fn block([x, y]: [f32; 2], [width, height]: [f32; 2], hue: f32) -> impl Bundle {
    let sprite = Sprite::from_color(Color::hsl(hue, 0.55, 0.55), Vec2::new(width, height));
    (sprite, Collider::cuboid(width / 2.0, height / 2.0), Transform::from_xyz(x, y, 0.0))
}

fn build_level(mut commands: Commands) {
    commands.spawn(block([-290.0, -300.0], [700.0, 120.0], 110.0));
    commands.spawn(block([530.0, -270.0], [220.0, 180.0], 110.0));
    commands.spawn(block([240.0, -360.0], [360.0, 20.0], 110.0));
    commands.spawn((block([240.0, -290.0], [360.0, 120.0], 215.0), Water));
    commands
        .spawn((block([414.0, -265.0], [12.0, 170.0], 35.0), Sensor, Ladder { facing: -Vec2::X }))
        .insert(Transform::from_xyz(414.0, -265.0, 0.5));
    commands.spawn((block([610.0, -176.0], [40.0, 8.0], 330.0), Sensor, Spring));
    for x in [-650.0, 650.0] {
        commands.spawn(block([x, 0.0], [40.0, 720.0], 110.0));
    }
    for step in (0..5).map(|step| step as f32) {
        let width = 300.0 - 30.0 * step;
        commands.spawn(block([60.0 - width / 2.0, -234.0 + 12.0 * step], [width, 12.0], 35.0));
    }
    for y in [-150.0, -60.0, 30.0] {
        commands.spawn((block([-420.0, y], [140.0, 10.0], 190.0), OneWay::default()));
    }
    commands.spawn((block([-170.0, 80.0], [260.0, 16.0], 270.0), Conveyor(Vec2::X * 120.0)));
    let ramp = Transform::from_xyz(190.0, 40.0, 0.0).with_rotation(Quat::from_rotation_z(-0.4));
    commands.spawn(block([0.0; 2], [240.0, 16.0], 35.0)).insert(ramp);
    let ferry = (Ferry, RigidBody::KinematicPositionBased);
    commands.spawn((block([240.0, -188.0], [120.0, 16.0], 210.0), ferry));
    let loose = (RigidBody::Dynamic, ColliderMassProperties::Mass(15.0));
    commands.spawn((block([500.0, -160.0], [36.0; 2], 20.0), loose));
    for place in
        [[-480.0, -215.0], [-420.0, 70.0], [-100.0, 120.0], [-20.0, -150.0], [600.0, 160.0]]
    {
        commands.spawn((block(place, [14.0; 2], 55.0), Sensor, Coin));
    }
}

fn steer(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    player: Single<(Entity, &mut Locomotion)>,
) {
    use KeyCode::*;
    let (entity, mut gait) = player.into_inner();
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let wish = Vec2::new(axis(ArrowRight, ArrowLeft), axis(ArrowUp, ArrowDown));
    gait.wish = wish;
    gait.hold_jump(keys.pressed(Space) || keys.just_pressed(Space));
    if keys.just_pressed(ShiftLeft) {
        gait.dash(wish);
    }
    if keys.just_pressed(KeyT) {
        commands.entity(entity).insert(ShowTrace);
    }
}

fn touch(
    entry: On<EnteredSensor>,
    mut commands: Commands,
    things: Query<(Has<Coin>, Has<Spring>)>,
    mut player: Single<&mut Character>,
) {
    match things.get(entry.sensor) {
        Ok((true, _)) => commands.entity(entry.sensor).despawn(),
        Ok((_, true)) => player.launch(Vec2::Y * 1000.0),
        _ => {}
    }
}

fn run_ferry(time: Res<Time>, mut ferry: Single<&mut Transform, With<Ferry>>) {
    ferry.translation.x = 240.0 + 115.0 * time.elapsed_secs().sin();
}
