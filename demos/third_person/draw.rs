//! Drawing.

use crate::meshes::triangles;
use crate::player::gait;
use crate::watch::Watch;
use crate::window::{self, AIR, FLOOR};
use macroquad::prelude::*;
use rapier_slide::CharacterBody3D as Body;
use rapier3d::prelude::{
    Collider, PhysicsWorld, QueryFilter, Ray, RigidBodyType, Triangle, Vector,
};

/// As many as macroquad takes in one draw call.
const TRIANGLES_PER_MESH: usize = 1600;

pub struct View {
    /// Where the camera is around the player, in radians about +Y from +Z.
    pub yaw: f32,
    pub distance: f32,
    level: Vec<Mesh>,
}

fn to_vec3(vector: Vector) -> Vec3 {
    vector.to_array().into()
}

/// Flat-shaded meshes, with each triangle's colour from `paint`.
fn shaded(faces: &[Triangle], paint: impl Fn(&Triangle) -> Color) -> Vec<Mesh> {
    let vertices = |face: &Triangle| {
        let light =
            0.66 + 0.36 * face.normal().unwrap_or_default().dot(Vector::new(0.35, 0.8, 0.5));
        let color = Color::from_vec((paint(face).to_vec() * light).with_w(1.0));
        face.vertices().map(|corner| Vertex::new(corner.x, corner.y, corner.z, 0.0, 0.0, color))
    };
    let mesh = |faces: &[Triangle]| Mesh {
        vertices: faces.iter().flat_map(vertices).collect(),
        indices: (0..3 * faces.len() as u16).collect(),
        texture: None,
    };
    faces.chunks(TRIANGLES_PER_MESH).map(mesh).collect()
}

fn fixed_meshes(collider: &Collider) -> Vec<Mesh> {
    let center = collider.translation();
    let color = match (center.y < 0.0, ((center.x + center.z) / 4.0).round() % 2.0 == 0.0) {
        _ if collider.is_sensor() && collider.volume() > 1.0 => 0x2f7fd1,
        _ if collider.is_sensor() => 0xe0a458,
        (true, true) => 0x475569,
        (true, false) => 0x3d4a5e,
        (false, _) => 0xa9b6c8,
    };
    shaded(&triangles(collider), |_| Color::from_hex(color))
}

fn draw_moving(
    world: &PhysicsWorld,
    collider: &Collider,
    player: &Body,
    watch: &Watch,
    place: Vector,
) {
    let Some(parent) = collider.parent() else {
        return;
    };
    let (mut faces, is_player) = (triangles(collider), parent == player.handle());
    if is_player {
        let offset = place - collider.translation();
        faces
            .iter_mut()
            .for_each(|face| *face = Triangle::from(face.vertices().map(|corner| corner + offset)));
    }
    let paint = |face: &Triangle| {
        let local = collider.position().inverse_transform_point(face.center());
        Color::from_hex(match world.bodies[parent].body_type() {
            _ if is_player && watch.uses_rapiers() => 0xffa100,
            _ if is_player => 0xffffff,
            _ if collider.shape().as_capsule().is_some() => 0x38bdf8,
            RigidBodyType::Dynamic => 0xe0a458,
            RigidBodyType::KinematicVelocityBased if local.x * local.z > 0.0 => 0xc4b5fd,
            _ => 0x8b5cf6,
        })
    };
    shaded(&faces, paint).iter().for_each(draw_mesh);
}

impl View {
    pub fn new(world: &PhysicsWorld) -> Self {
        let fixed = world.colliders.iter().filter(|(_, collider)| collider.parent().is_none());
        Self {
            yaw: -1.0,
            distance: 9.0,
            level: fixed.flat_map(|(_, collider)| fixed_meshes(collider)).collect(),
        }
    }

    fn camera(&self, world: &PhysicsWorld, target: Vector) -> Camera3D {
        let back = Vector::new(self.yaw.sin(), 0.42, self.yaw.cos()).normalize();
        let blocked = world.cast_ray(
            &Ray::new(target, back),
            self.distance,
            true,
            QueryFilter::only_fixed().exclude_sensors(),
        );
        let distance = blocked.map_or(self.distance, |(_, distance)| 0.9 * distance);
        Camera3D {
            position: to_vec3(target + back * distance),
            target: to_vec3(target),
            up: Vec3::Y,
            fovy: 1.0,
            z_near: 0.1,
            ..Default::default()
        }
    }

    pub fn draw(&self, world: &PhysicsWorld, player: &Body, watch: &Watch, blend: f32) {
        clear_background(Color::from_hex(0x111a2e));
        let place = if watch.uses_rapiers() {
            watch.place(blend)
        } else {
            player.get_drawn_pose(blend).translation
        };
        let camera = self.camera(world, place);
        set_camera(&camera);
        self.level.iter().for_each(draw_mesh);
        world
            .colliders
            .iter()
            .for_each(|(_, collider)| draw_moving(world, collider, player, watch, place));
        let eyes = Vector::Y * if gait().is_crouching(player) { 0.1 } else { 0.5 };
        let face = eyes + gait().get_facing(player).unwrap_or(Vector::Z) * 0.33;
        draw_sphere(to_vec3(place + face), 0.15, None, Color::from_hex(0x1e293b));

        for &(point, stood) in watch.path.iter().step_by(2) {
            draw_cube(
                to_vec3(point - Vector::Y * 0.4),
                Vec3::splat(0.06),
                None,
                if stood { FLOOR } else { AIR },
            );
        }
        // Over the picture, or the character would hide them.
        set_default_camera();
        let on_screen = |point: Vector| {
            let seen = camera.matrix().project_point3(to_vec3(point));
            vec2((1.0 + seen.x) * screen_width(), (1.0 - seen.y) * screen_height()) / 2.0
        };
        for stroke in watch.strokes() {
            let (from, to) = (on_screen(stroke.from), on_screen(stroke.to));
            draw_line(from.x, from.y, to.x, to.y, 2.0, window::trace_color(stroke.phase));
        }
        for &(point, normal) in &watch.contacts {
            let (from, to, color) =
                (on_screen(point), on_screen(point + normal * 0.8), window::side_color(normal.y));
            draw_line(from.x, from.y, to.x, to.y, 3.0, color);
            draw_circle(from.x, from.y, 4.0, color);
        }
        window::draw_panel(
            watch.uses_rapiers(),
            watch.touches,
            "WASD: run  Space: jump  Shift: dash  C: crouch  Q E Z X: view",
        );
    }
}
