//! Drawing.

use crate::level::{GOAL, Level, SIGNS, TILE};
use crate::player::ONE_WAY;
use crate::watch::Watch;
use crate::window::{self, AIR, FLOOR};
use macroquad::prelude::*;
use rapier2d::prelude::{Collider, Vector};

const SIZE: Vector = Vector::new(40.0 * TILE, 22.5 * TILE);

fn zoom() -> f32 {
    (screen_width() / SIZE.x).min(screen_height() / SIZE.y)
}

fn on_screen(point: Vector) -> Vec2 {
    vec2(point.x, SIZE.y - point.y) * zoom()
}

fn line(from: Vector, to: Vector, width: f32, color: Color) {
    let (from, to) = (on_screen(from), on_screen(to));
    draw_line(from.x, from.y, to.x, to.y, width * zoom(), color);
}

fn fill(corners: &[Vector], color: Color) {
    for pair in corners[1..].windows(2) {
        draw_triangle(on_screen(corners[0]), on_screen(pair[0]), on_screen(pair[1]), color);
    }
}

fn draw_collider(collider: &Collider, is_water: bool) {
    let shape = collider.shape();
    let outline = shape.as_cuboid().map(|cuboid| cuboid.to_polyline());
    let Some(outline) =
        outline.or(shape.as_convex_polygon().map(|polygon| polygon.points().to_vec()))
    else {
        return;
    };
    let corners: Vec<_> = outline.into_iter().map(|corner| collider.position() * corner).collect();
    let (body, top) = match (collider.parent(), collider.collision_groups().memberships == ONE_WAY)
    {
        _ if is_water => (0x1e4f8a, 0x7dd3fc),
        _ if collider.is_sensor() => (0xb45309, 0xfbbf24),
        (Some(_), _) => (0x6d28d9, 0xc4b5fd),
        (None, true) => (0x7c4a21, 0xe0a458),
        (None, false) => (0x334155, 0x94a3b8),
    };
    fill(&corners, Color::from_hex(body));
    for (&from, &to) in
        corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| to.x < from.x)
    {
        line(from - Vector::Y * 1.5, to - Vector::Y * 1.5, 3.0, Color::from_hex(top));
    }
}

pub fn draw(level: &Level, watch: &Watch, blend: f32) {
    clear_background(Color::from_hex(0x111a2e));
    level
        .world
        .colliders
        .iter()
        .for_each(|(handle, collider)| draw_collider(collider, handle == level.water));
    for (text, place) in SIGNS {
        let place = on_screen(Vector::from(place) * TILE);
        draw_text(text, place.x, place.y, 24.0 * zoom(), Color::from_hex(0xa8b5c9));
    }
    let pole = GOAL - Vector::X * TILE;
    line(pole - Vector::Y * 19.0, pole + Vector::Y * 40.0, 3.0, WHITE);
    fill(&[[0.0, 40.0], [26.0, 31.0], [0.0, 22.0]].map(|corner| pole + Vector::from(corner)), RED);
    for (&(from, _), &(to, stood)) in watch.path.iter().zip(watch.path.iter().skip(1)) {
        line(from, to, 2.0, if stood { FLOOR } else { AIR }.with_alpha(0.7));
    }

    let outline = rapier2d::prelude::Capsule::new_y(10.0, 11.0).to_polyline(12);
    let place = watch.place(blend);
    fill(
        &outline.into_iter().map(|corner| corner + place).collect::<Vec<_>>(),
        if watch.uses_rapiers() { ORANGE } else { WHITE },
    );
    for stroke in watch.strokes() {
        line(stroke.from, stroke.to, 2.0, window::trace_color(stroke.phase));
    }
    for &(point, normal) in &watch.contacts {
        line(point, point + normal * 28.0, 3.0, window::side_color(normal.y));
    }
    window::draw_panel(
        watch.uses_rapiers(),
        watch.touches,
        "W A S D: steer   Space: jump   S + Space: drop   Shift: dash",
    );
}
