//! Runs a character through a built-in level, or the OBJ level given as an argument, with no
//! display. Prints what happened, and draws the path from above to `walk.png`.

#[path = "../common/meshes.rs"]
mod meshes;
mod picture;
#[path = "../common/yard.rs"]
mod yard;

use rapier_slide::CharacterBody3D;
use rapier3d::prelude::*;
use std::error::Error;

const SPEED: f32 = 5.0;
const DT: f32 = 1.0 / 60.0;
const MOST_TICKS: usize = 60 * 300;

struct Walk {
    world: PhysicsWorld,
    body: CharacterBody3D,
    /// Where it was after each tick, and whether it was on a floor.
    path: Vec<(Vector, bool)>,
    stalls: u32,
    climbed: f32,
}

impl Walk {
    fn new(mut world: PhysicsWorld, start: Vector) -> Result<Self, rapier_slide::Error> {
        let body = CharacterBody3D::builder(figure(false))
            .translation(start)
            .step_height(0.3)
            .build(&mut world)?;
        Ok(Self { world, body, path: Vec::new(), stalls: 0, climbed: 0.0 })
    }

    fn tick(&mut self, heading: Vector) -> Result<(), rapier_slide::Error> {
        let body = &mut self.body;
        body.velocity = (heading * SPEED).with_y(body.velocity.y) + body.get_gravity() * DT;
        body.move_and_slide(&mut self.world, DT)?;
        self.world.step();

        let is_held_up =
            body.get_real_velocity().dot(heading) < 0.1 * SPEED * heading.length_squared();
        self.stalls += u32::from(
            heading != Vector::ZERO && is_held_up && !body.is_on_wall() && !body.is_on_ceiling(),
        );
        self.climbed += body.get_stepped_height().max(0.0);
        self.path.push((body.translation(), body.is_on_floor()));
        Ok(())
    }
}

fn figure(crouching: bool) -> SharedShape {
    SharedShape::capsule_y(if crouching { 0.1 } else { 0.5 }, 0.4)
}

fn tour_the_yard() -> Result<Walk, Box<dyn Error>> {
    let mut world = PhysicsWorld::new();
    yard::insert_fixed(&mut world);
    let (mut machines, mut tour) = (yard::Machines::insert(&mut world), yard::Tour::default());
    let mut walk = Walk::new(world, yard::START)?;
    while let Some(stop) = tour.next_stop() {
        walk.body.set_shape(&mut walk.world, figure(stop.crouch))?;
        while tour.next_stop().is_some_and(|next| next.name == stop.name) {
            if walk.path.len() == MOST_TICKS {
                return Err(format!("never reached {}", stop.name).into());
            }
            let heading = tour.steer(walk.body.translation(), &walk.world, &machines);
            machines.drive(&mut walk.world, DT);
            walk.tick(heading)?;
        }
        println!(
            "{:5.1} s  {:<22} {:.2}",
            walk.path.len() as f32 * DT,
            stop.name,
            walk.body.translation()
        );
    }
    Ok(walk)
}

/// Walks straight on, and turns at random when a wall holds it up or the ground ahead ends.
fn wander(path: &str) -> Result<Walk, Box<dyn Error>> {
    let mut world = PhysicsWorld::new();
    let start = meshes::insert_obj(&mut world, path)?;
    let (mut walk, mut rng, mut heading) =
        (Walk::new(world, start)?, fastrand::Rng::with_seed(1), Vector::X);
    while walk.path.len() < MOST_TICKS {
        let feet = walk.body.translation() + heading * 0.6 - Vector::Y * 0.9;
        let (queries, own) = (walk.world.query_pipeline(), Some(walk.body.handle()));
        let is_safe = rapier_slide::dim3::ground::cast(
            &queries,
            feet,
            0.02,
            2.0,
            own,
            1.5,
            &Default::default(),
        )?
        .is_some();
        walk.tick(if is_safe { heading } else { Vector::ZERO })?;
        if !is_safe
            || walk.body.is_on_wall() && walk.body.get_real_velocity().length() < 0.6 * SPEED
        {
            heading = Rotation::from_rotation_y(rng.f32() * std::f32::consts::TAU) * Vector::X;
        }
    }
    Ok(walk)
}

fn run() -> Result<(), Box<dyn Error>> {
    let walk = std::env::args().nth(1).map_or_else(tour_the_yard, |path| wander(&path))?;
    let metres: f32 = walk.path.windows(2).map(|pair| pair[0].0.distance(pair[1].0)).sum();
    let on_floor = walk.path.iter().filter(|step| step.1).count();
    println!("went {metres:.0} m in {} ticks, {on_floor} of them on a floor", walk.path.len());
    println!("climbed {:.1} m of steps, and stalled {} times", walk.climbed, walk.stalls);
    picture::draw(&walk.world, &walk.path)?.save_png("walk.png")?;
    println!("drew the path to walk.png");
    if walk.stalls > 0 { Err("the character stalled on open ground".into()) } else { Ok(()) }
}

fn main() -> std::process::ExitCode {
    u8::from(run().inspect_err(|error| eprintln!("{error}")).is_err()).into()
}
