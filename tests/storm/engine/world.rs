//! The engine, which each space includes.

use super::super::{Engine, Report};
use super::*;
use crate::room::{Controller, GRAVITY, Options, Role, Room, Solid, Walker};
use crate::{Q, V};
use rapier_slide::{Error, MotionMode};

/// `slide`, in the space that has it.
pub(super) type Slide = fn(&mut PhysicsWorld, RigidBodyHandle, &Room, V) -> Result<Report, Error>;

pub(super) const ONE_WAY: Group = Group::GROUP_2;

pub struct World {
    world: PhysicsWorld,
    room: Room,
    solids: Vec<ColliderHandle>,
    /// A controller that is no body moves only the presence body of this.
    walkers: Vec<Body>,
}

fn insert(world: &mut PhysicsWorld, room: &Room, solid: &Solid) -> ColliderHandle {
    let at = pose(solid.pose(room.ticks.start as f64 / room.hertz));
    let has_voxels = room.solids.iter().any(|solid| matches!(solid.form, Form::Voxels(..)));
    let collider = ColliderBuilder::new(match solid.form {
        _ if solid.is_oriented => oriented(shape(&solid.form)),
        // Rapier's step can panic on a dynamic ball that meets voxels, with no character near.
        Form::Capsule(0.0, radius) if has_voxels => SharedShape::capsule_y(0.0, radius as f32),
        _ => shape(&solid.form),
    });
    let collider = match solid.role {
        Role::OneWay | Role::Mover { one_way: true, .. } => {
            collider.collision_groups(InteractionGroups::all().with_memberships(ONE_WAY))
        }
        _ => collider,
    };
    match solid.role {
        Role::Fixed | Role::OneWay => world.insert_collider(collider.position(at), None),
        Role::Crate { mass } => {
            let body = RigidBodyBuilder::dynamic().locked_axes(LOCKED).pose(at);
            world.insert(body, collider.mass(mass as f32)).1
        }
        Role::Mover { .. } => {
            world.insert(RigidBodyBuilder::kinematic_position_based().pose(at), collider).1
        }
    }
}

fn spawn(world: &mut PhysicsWorld, room: &Room, walker: &Walker) -> Body {
    let Options {
        constant_speed,
        climbs_walls,
        wall_cancels,
        stops_at_ceiling,
        hears_solids,
        steps_onto_one_ways,
        keeps_momentum,
        steps_in_air,
        one_sided,
        ledge,
        corner,
        ..
    } = walker.options;
    let floats = room.controller == Controller::Floating;
    Body::builder(shape(&walker.form))
        .translation(coordinates(walker.at))
        .rotation(pose((V::ZERO, room.tilt)).rotation)
        .up_direction(coordinates(room.up()))
        .motion_mode(if floats { MotionMode::Floating } else { MotionMode::Grounded })
        .skin(walker.skin as f32)
        .step_height(walker.step as f32)
        .floor_snap_length(walker.snap as f32)
        .floor_max_angle(walker.max_angle as f32)
        .collide_mask(Group::ALL)
        .one_way_mask(ONE_WAY)
        .steps_onto_one_ways(steps_onto_one_ways)
        .floor_keeps_momentum(keeps_momentum)
        .steps_in_air(steps_in_air)
        .one_sided_meshes(one_sided)
        .stays_on_ledges(ledge.map(|drop| drop as f32))
        .corner_correction(corner as f32)
        .floor_constant_speed(constant_speed)
        .floor_block_on_wall(!climbs_walls)
        .wall_cancels_velocity(wall_cancels)
        .slide_on_ceiling(!stops_at_ceiling)
        .solid_events(hears_solids)
        .build(world)
        .unwrap()
}

impl World {
    pub fn new(room: &Room) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = narrow(room.up() * -GRAVITY);
        world.integration_parameters.dt = 1.0 / room.hertz as f32;
        let solids: Vec<_> =
            room.solids.iter().map(|solid| insert(&mut world, room, solid)).collect();
        let mut walkers: Vec<_> =
            room.walkers.iter().map(|walker| spawn(&mut world, room, walker)).collect();
        let mut surfaces = Surfaces::new();
        for (solid, &handle) in room.solids.iter().zip(&solids) {
            solid.walkable.inspect(|&is_walkable| surfaces.set_walkable(handle, is_walkable));
        }
        walkers.iter_mut().for_each(|body| body.set_surfaces(surfaces.clone()));
        Self { world, room: room.clone(), solids, walkers }
    }

    fn move_body(&mut self, walker: usize, velocity: V, drop: bool) -> Result<Report, Error> {
        let (body, dt) = (&mut self.walkers[walker], self.world.integration_parameters.dt);
        if drop {
            body.drop_through();
        }
        body.velocity = coordinates(velocity);
        let mut place = from_coordinates(body.translation());
        body.move_and_slide(&mut self.world, dt)?;
        let via = body.get_slide_collisions().map(|hit| {
            place += from_coordinates(hit.travel);
            place
        });
        Ok(Report {
            at: from_coordinates(body.translation()),
            velocity: from_coordinates(body.velocity),
            frame: from_coordinates(body.get_platform_velocity()),
            on_floor: body.is_on_floor(),
            floor: self.solids.iter().position(|&solid| Some(solid) == body.get_floor_collider()),
            crushed: body.is_crushed(),
            via: via.collect(),
        })
    }

    fn move_drop_in(&mut self, walker: usize, velocity: V) -> Report {
        use control::{CharacterAutostep, CharacterLength::Absolute};
        let Walker { skin, step, snap, max_angle, .. } = self.room.walkers[walker];
        let (handle, up, dt) =
            (self.walkers[walker].handle(), self.room.up(), self.world.integration_parameters.dt);
        let autostep = CharacterAutostep {
            max_height: Absolute(step as f32),
            min_width: Absolute(0.1),
            include_dynamic_bodies: true,
        };
        let controller = control::KinematicCharacterController {
            up: narrow(up),
            offset: Absolute(skin as f32),
            autostep: (step > 0.0).then_some(autostep),
            snap_to_ground: (snap > 0.0).then_some(Absolute(snap as f32)),
            max_slope_climb_angle: max_angle as f32,
            min_slope_slide_angle: max_angle as f32,
            ..Default::default()
        };
        let (from, mut via) = (*self.world.bodies[handle].position(), Vec::new());
        let mut is_under_roof = false;
        let shape = self.world.colliders[self.world.bodies[handle].colliders()[0]].shape();
        let queries =
            self.world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(handle));
        let moved =
            controller.move_shape(dt, &queries, shape, &from, narrow(velocity) * dt, |hit| {
                via.push(widen(hit.character_pos.translation));
                is_under_roof |= widen(hit.hit.normal1).dot(up) < -0.01;
            });
        let to = from.translation + moved.translation;
        self.world.bodies[handle].set_next_kinematic_translation(to);
        let is_stopped = if velocity.dot(up) > 0.0 { is_under_roof } else { moved.grounded };
        let velocity = if is_stopped { velocity.reject_from(up) } else { velocity };
        Report { at: widen(to), velocity, on_floor: moved.grounded, via, ..Report::default() }
    }
}

impl Engine for World {
    fn aim(&mut self, solid: usize, target: (V, Q)) {
        let body = self.world.colliders[self.solids[solid]].parent().unwrap();
        self.world.bodies[body].set_next_kinematic_position(pose(target));
    }

    fn walk(&mut self, walker: usize, velocity: V, drop: bool) -> Result<Report, Error> {
        match self.room.controller {
            Controller::DropIn => Ok(self.move_drop_in(walker, velocity)),
            Controller::Slide => {
                SLIDE.unwrap()(&mut self.world, self.walkers[walker].handle(), &self.room, velocity)
            }
            _ => self.move_body(walker, velocity, drop),
        }
    }

    fn teleport(&mut self, walker: usize, at: V) {
        self.walkers[walker].teleport(&mut self.world, coordinates(at)).unwrap();
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn mispredict(&mut self, velocity: V) {
        let world = &self.world;
        let copy = &mut PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            ..PhysicsWorld::new()
        };
        for walker in self.walkers.iter_mut().filter(|_| self.room.controller.is_body()) {
            let state = walker.state();
            for _ in 0..2 {
                walker.velocity = coordinates(velocity);
                walker.move_and_slide(&mut *copy, world.integration_parameters.dt).unwrap();
                copy.step();
            }
            walker.restore(&mut *copy, state).unwrap();
        }
    }

    fn pose(&self, solid: usize) -> (V, Q) {
        let collider = &self.world.colliders[self.solids[solid]];
        (widen(collider.translation()), turn(collider.rotation()))
    }

    fn distance(&self, solid: usize, point: V) -> f64 {
        let collider = &self.world.colliders[self.solids[solid]];
        collider.shape().distance_to_point(collider.position(), narrow(point), true).abs().into()
    }
}
