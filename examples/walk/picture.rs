//! The level from above, lighter where it is higher, and the path: green on a floor, blue in the air.

use crate::meshes::{start::upness, triangles};
use rapier3d::prelude::*;
use tiny_skia::{Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

const LONGEST_SIDE: f32 = 1100.0;

fn from_above(points: &[Vector]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x, points[0].z);
    points[1..].iter().for_each(|point| path.line_to(point.x, point.z));
    path.finish()
}

fn paint([red, green, blue]: [u8; 3], anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Default::default() };
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

pub fn draw(world: &PhysicsWorld, path: &[(Vector, bool)]) -> Result<Pixmap, &'static str> {
    let mut faces: Vec<_> =
        world.colliders.iter().flat_map(|(_, collider)| triangles(collider)).collect();
    faces.retain(|face| upness(face).abs() > 0.05);
    // Faces that look down go underneath: they are ceilings, unless the file winds its floors that way.
    let layer = |face: &Triangle| upness(face) > 0.0;
    faces.sort_by(|a, b| layer(a).cmp(&layer(b)).then(a.center().y.total_cmp(&b.center().y)));
    let bounds = Aabb::from_points(faces.iter().flat_map(|face| *face.vertices()));
    let (corner, size) = (bounds.mins - 1.0, bounds.extents() + 2.0);
    let zoom = LONGEST_SIDE / size.x.max(size.z);
    let view = Transform::from_translate(-corner.x, -corner.z).post_scale(zoom, zoom);
    let mut picture = Pixmap::new((size.x * zoom).ceil() as u32, (size.z * zoom).ceil() as u32)
        .ok_or("the level has no floor to draw")?;
    picture.fill(Color::from_rgba8(17, 26, 46, u8::MAX));

    for face in &faces {
        let light =
            (face.local_aabb().maxs.y - corner.y) / size.y * 150.0 + 50.0 * upness(face).abs();
        if let Some(outline) = from_above(face.vertices()) {
            let color = [0.0, 12.0, 32.0].map(|tint| (light + tint) as u8);
            picture.fill_path(&outline, &paint(color, false), FillRule::Winding, view, None);
        }
    }
    let stroke = Stroke { width: 2.5 / zoom, line_cap: LineCap::Round, ..Default::default() };
    for pair in path.windows(2) {
        if let Some(line) = from_above(&[pair[0].0, pair[1].0]) {
            let color = if pair[1].1 { [74, 222, 128] } else { [56, 140, 255] };
            picture.stroke_path(&line, &paint(color, true), &stroke, view, None);
        }
    }
    Ok(picture)
}
