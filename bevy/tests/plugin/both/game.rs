//! An app with a manual clock. Tests speak in metres, whatever the stage's unit and direction.

use super::prelude::*;
use bevy::ecs::message::MessageCursor;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use std::time::Duration;

pub const TICK: f32 = 1.0 / 60.0;
/// How high a person's origin is over a floor: half its height, and a skin.
pub const STANDING: f32 = 0.92;
pub const MILLIMETRE: f32 = 1.0e-3;

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub mode: TimestepMode,
    pub in_fixed_update: bool,
    pub fps: u32,
}

impl Timing {
    pub const PLAIN: Self = Self {
        mode: TimestepMode::Fixed { dt: TICK, substeps: 1 },
        in_fixed_update: false,
        fps: 60,
    };

    pub fn interpolated(fps: u32) -> Self {
        let mode = TimestepMode::Interpolated { dt: TICK, time_scale: 1.0, substeps: 1 };
        Self { mode, in_fixed_update: false, fps }
    }

    pub fn fixed_update(fps: u32) -> Self {
        Self { in_fixed_update: true, fps, ..Self::PLAIN }
    }

    /// The three usual clocks, from slow frames to fast ones. With 0 frames a second, frames are uneven.
    pub fn usual() -> impl Iterator<Item = Self> {
        let default = |fps| Self { mode: TimestepMode::default(), in_fixed_update: false, fps };
        let paced = [30, 50, 240, 0]
            .into_iter()
            .flat_map(|fps| [Self::interpolated(fps), Self::fixed_update(fps)]);
        paced.chain([default(144)])
    }

    /// Every mode and schedule at each frame rate: plain, and with substeps and another time scale.
    pub fn all() -> impl Iterator<Item = Self> {
        let modes = [(1, 1.0), (4, 0.5)].into_iter().flat_map(|(substeps, time_scale)| {
            [
                (TimestepMode::Variable { max_dt: TICK, time_scale, substeps }, false),
                (TimestepMode::Interpolated { dt: TICK, time_scale, substeps }, false),
                (TimestepMode::Fixed { dt: TICK, substeps }, false),
                (TimestepMode::Fixed { dt: TICK, substeps }, true),
            ]
        });
        modes.flat_map(|(mode, in_fixed_update)| {
            [30, 59, 75, 144].map(|fps| Self { mode, in_fixed_update, fps })
        })
    }
}

/// A velocity that the game's own system gives to a `KinematicCharacterController`.
#[derive(Component)]
pub struct Walks(pub Vect);

fn walk(
    mode: Res<TimestepMode>,
    time: Res<Time>,
    walkers: Query<(&Walks, &mut KinematicCharacterController)>,
) {
    let dt = match *mode {
        TimestepMode::Fixed { dt, .. } => dt,
        TimestepMode::Variable { max_dt, time_scale, .. } => {
            max_dt.min(time.delta_secs() * time_scale)
        }
        TimestepMode::Interpolated { time_scale, .. } => time.delta_secs() * time_scale,
    };
    for (walks, mut controller) in walkers {
        controller.translation = Some(walks.0 * dt);
    }
}

pub struct Game {
    pub app: App,
    pub unit: f32,
    direction: f32,
    timing: Timing,
    /// A body that rises by a metre in each second of the world's time.
    stopwatch: Entity,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}, unit {}, at {} s", self.timing, self.unit, self.world_time())
    }
}

impl Game {
    /// One game for each stage.
    pub fn each(timing: Timing) -> impl Iterator<Item = Self> {
        Self::each_with::<NoUserData>(timing, |app, physics| {
            _ = app.add_plugins((SlidePlugin, physics))
        })
    }

    pub fn each_with<Hooks: BevyPhysicsHooks + 'static>(
        timing: Timing,
        add_plugins: impl Fn(&mut App, RapierPhysicsPlugin<Hooks>),
    ) -> impl Iterator<Item = Self>
    where
        for<'w, 's> bevy::ecs::system::SystemParamItem<'w, 's, Hooks>: BevyPhysicsHooks,
    {
        STAGES.into_iter().map(move |(unit, direction)| {
            let mut app = App::new();
            let frame = Duration::from_secs_f64(1.0 / f64::from(timing.fps.max(30)));
            app.add_plugins((TimePlugin, TransformPlugin))
                .insert_resource(timing.mode)
                .insert_resource(Time::<Fixed>::from_seconds(TICK.into()))
                .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
            let physics = RapierPhysicsPlugin::<Hooks>::default().with_length_unit(unit);
            if timing.in_fixed_update {
                add_plugins(&mut app, physics.in_fixed_schedule());
                app.add_systems(FixedUpdate, walk.before(PhysicsSet::SyncBackend));
            } else {
                add_plugins(&mut app, physics);
                app.add_systems(Update, walk);
            }
            if timing.fps == 0 {
                let mut dice = fastrand::Rng::with_seed(7);
                app.add_systems(Last, move |mut next: ResMut<TimeUpdateStrategy>| {
                    *next = TimeUpdateStrategy::ManualDuration(Duration::from_micros(
                        dice.u64(4_000..34_000),
                    ));
                });
            }
            app.update();
            let rising = (RigidBody::KinematicVelocityBased, Velocity::linear(Vect::Y * unit));
            let stopwatch = app.world_mut().spawn((rising, Transform::IDENTITY)).id();
            Self { app, unit, direction, timing, stopwatch }
        })
    }

    /// Plain games with a floor whose top is at zero.
    pub fn each_on_floor() -> impl Iterator<Item = Self> {
        Self::each(Timing::PLAIN).map(|mut game| {
            game.floor(0.0);
            game
        })
    }

    /// Games on each of the usual clocks.
    pub fn usual() -> impl Iterator<Item = Self> {
        Timing::usual().flat_map(Self::each)
    }

    pub fn wait(&mut self, seconds: f32) {
        self.play(seconds, |_| {});
    }

    pub fn steer(&mut self, player: Entity, x: f32, y: f32) {
        self.edit::<Locomotion>(player).wish = self.vect(x, y) / self.unit;
    }

    pub fn vect(&self, x: f32, y: f32) -> Vect {
        vect(Vec3::new(x * self.direction, y, 0.0) * self.unit)
    }

    pub fn metres(&self, vector: Vect) -> Vec3 {
        spatial(vector) * Vec3::new(self.direction, 1.0, 1.0) / self.unit
    }

    pub fn at(&self, x: f32, y: f32) -> Transform {
        Transform::from_translation(spatial(self.vect(x, y)))
    }

    pub fn slab(&self, half_width: f32, half_height: f32) -> Collider {
        slab(half_width * self.unit, half_height * self.unit, 3.0 * self.unit)
    }

    /// A capsule of this height, and 0.8 wide.
    pub fn figure(&self, height: f32) -> Collider {
        Collider::capsule_y((height / 2.0 - 0.4) * self.unit, 0.4 * self.unit)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn block(
        &mut self,
        [x, y]: [f32; 2],
        [half_width, half_height]: [f32; 2],
        more: impl Bundle,
    ) -> Entity {
        self.spawn((self.at(x, y), self.slab(half_width, half_height), more))
    }

    pub fn floor(&mut self, top: f32) -> Entity {
        self.block([0.0, top - 0.5], [40.0, 0.5], ())
    }

    /// A person of 1.8 m who stands at this place.
    pub fn person(&mut self, [x, floor]: [f32; 2], more: impl Bundle) -> Entity {
        self.spawn((self.at(x, floor + STANDING), self.figure(1.8), more))
    }

    pub fn runner(&self, speed: f32) -> Character {
        let mut character = Character::default();
        character.velocity = self.vect(speed, 0.0);
        character
    }

    /// A controller that walks at `speed`, presses on its floor, and has a character's skin.
    pub fn controller(&self, speed: f32) -> (KinematicCharacterController, Walks) {
        let offset = CharacterLength::Absolute(0.02 * self.unit);
        (KinematicCharacterController { offset, ..default() }, Walks(self.vect(speed, -1.0)))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn report(&self, entity: Entity) -> &CharacterReport {
        self.get::<Character>(entity).report()
    }

    /// Where an entity is drawn.
    pub fn place(&self, entity: Entity) -> Vec3 {
        self.metres(vect(self.get::<GlobalTransform>(entity).translation()))
    }

    /// Where Rapier has an entity's collider.
    pub fn physical_place(&self, entity: Entity) -> Vec3 {
        let set = self.get::<RapierContextColliders>(self.get::<RapierContextEntityLink>(entity).0);
        self.metres(set.colliders[self.get::<RapierColliderHandle>(entity).0].translation())
    }

    #[track_caller]
    pub fn assert_at(&self, entity: Entity, x: f32, y: f32) {
        let place = self.place(entity);
        assert!(
            place.distance(Vec3::new(x, y, 0.0)) < MILLIMETRE,
            "at {place}, not ({x}, {y}): {self:?}"
        );
    }

    pub fn context(&self) -> Entity {
        let mut all = self.app.world().iter_entities();
        all.find(|entity| entity.contains::<DefaultRapierContext>()).unwrap().id()
    }

    pub fn config(&mut self) -> Mut<'_, RapierConfiguration> {
        self.edit(self.context())
    }

    pub fn world_time(&self) -> f32 {
        let Some(link) = self.app.world().get::<RapierContextEntityLink>(self.stopwatch) else {
            return 0.0;
        };
        let handle = self.get::<RapierRigidBodyHandle>(self.stopwatch).0;
        self.get::<RapierRigidBodySet>(link.0).bodies[handle].translation().y / self.unit
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Runs frames until the world is `seconds` older. `frame` is called after each.
    pub fn play(&mut self, seconds: f32, mut frame: impl FnMut(&mut Self)) {
        let end = self.world_time() + seconds - 1.0e-4;
        while self.world_time() < end {
            self.app.update();
            frame(self);
        }
    }

    /// Runs frames, and returns the messages of one kind that were sent in them.
    pub fn listen<M: Message + Clone>(&mut self, frames: u32) -> Vec<M> {
        let mut cursor: MessageCursor<M> =
            self.app.world().resource::<Messages<M>>().get_cursor_current();
        let mut heard = Vec::new();
        for _ in 0..frames {
            self.app.update();
            heard.extend(cursor.read(self.app.world().resource()).cloned());
        }
        heard
    }
}
