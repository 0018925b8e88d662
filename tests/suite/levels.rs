//! The examples' OBJ reader, on levels as people save them.

#[path = "../../examples/common/obj.rs"]
mod obj;
#[path = "../../examples/common/start.rs"]
mod start;

use crate::common::near;
use rapier3d::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

/// The side of three steps, each 1 long and 0.25 high, counter-clockwise.
const STAIRS: [[f32; 2]; 8] = [
    [0.0, 0.0],
    [3.0, 0.0],
    [3.0, 0.75],
    [2.0, 0.75],
    [2.0, 0.5],
    [1.0, 0.5],
    [1.0, 0.25],
    [0.0, 0.25],
];

/// A file with the stairs as one face, turned by `turn`, and listed from the corner `first`.
fn stairs(turn: Rotation, first: usize) -> String {
    let corners = STAIRS
        .map(|[x, y]| turn * Vector::new(x, y, 0.0))
        .map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
    let face: String = (0..8).map(|corner| format!(" {}", (first + corner) % 8 + 1)).collect();
    format!("{}f{face}\n", corners.concat())
}

fn triangles(file: &[u8]) -> Vec<Triangle> {
    let (corners, faces) = obj::read(file).unwrap();
    faces.iter().map(|face| Triangle::from(face.map(|index| corners[index as usize]))).collect()
}

#[test]
fn a_stepped_face_is_covered_and_no_more() {
    let axes = [
        Vector::ZERO,
        Vector::Y * FRAC_PI_2,
        Vector::Y * PI,
        Vector::X * FRAC_PI_2,
        Vector::X * -FRAC_PI_2,
        Vector::ONE,
    ];
    for (turn, first) in axes
        .into_iter()
        .flat_map(|axis| (0..8).map(move |first| (Rotation::from_scaled_axis(axis), first)))
    {
        let found = triangles(stairs(turn, first).as_bytes());
        near(found.iter().map(Triangle::area).sum(), 1.5, 1e-5);
        for triangle in found.iter().filter(|triangle| triangle.area() > 1e-5) {
            let middle = turn.inverse() * triangle.center();
            assert!(middle.y < 0.25 * (middle.x.floor() + 1.0), "{middle} is above a tread");
            near(triangle.normal().unwrap().dot(turn * Vector::Z), 1.0, 1e-5);
        }
    }
}

#[test]
fn a_walker_crosses_the_top_of_such_a_face() {
    let (corners, faces) = obj::read(stairs(Rotation::IDENTITY, 2).as_bytes()).unwrap();
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::trimesh(corners, faces).unwrap(), None);
    let over_first_tread = Vector::new(0.8, 0.33, -1.0);
    let builder = rapier_slide::CharacterBody3D::builder(SharedShape::ball(0.05))
        .translation(over_first_tread);
    let mut walker = builder.build(&mut world).unwrap();
    assert_eq!(walker.move_and_collide(&mut world, Vector::Z * 2.0), Ok(None));
}

#[test]
fn objects_of_triangles_quads_and_lines_are_read_together() {
    let file = "o a\nv 0 0 0\nv 0 0 2\nv 2 0 0\nf 1 2 3\no b\nv 5 0 0\nv 5 0 1\nv 6 0 1\nv 6 0 0\nl 4 5\nf 4 5 6 7\nf 4 4 4\nf -1 -2 -3\n";
    let areas: Vec<_> = triangles(file.as_bytes()).iter().map(Triangle::area).collect();
    assert_eq!(areas, [2.0, 0.5, 0.5, 0.5]);
}

#[test]
fn the_usual_encodings_read_alike() {
    let plain = stairs(Rotation::IDENTITY, 0);
    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [[b"# B\xfchne\n", plain.as_bytes()].concat(), windows.into_bytes(), wide] {
        assert_eq!(triangles(&file), triangles(plain.as_bytes()));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    assert!(
        obj::read(b"v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n")
            .unwrap_err()
            .contains("not a finite number")
    );
    for (file, cause) in [
        ("v 0 0 0\nf 1 2 3\n", "missing vertex"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 -4\n", "missing vertex"),
        ("v 0 0 0\nv 1 0 0\nv 0 0,5 0\nf 1 2 3\n", "cannot be read"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 x 3\n", "missing vertex"),
        ("a shopping list\n", "no faces"),
        ("", "no faces"),
    ] {
        let error = obj::read(file.as_bytes()).unwrap_err();
        assert!(error.contains(cause), "{file:?} {error}");
    }
}

/// A level square, 8 wide, at this height. It faces up or down.
fn square(height: f32, faces_up: bool) -> String {
    let corners =
        [[-4, -4], [-4, 4], [4, 4], [4, -4]].map(|[x, z]| format!("v {x} {height} {z}\n"));
    corners.concat() + if faces_up { "f -4 -3 -2 -1\n" } else { "f -1 -2 -3 -4\n" }
}

#[test]
fn what_exporters_add_changes_no_triangle() {
    let plain = square(0.0, true);
    for (old, new) in [
        ("-1\n", "-1 # a note\n"),
        ("-1\n", "-1\nv 0 3 0\nl 1 2 5 3\np 1 2 5\n"),
        ("-1\n", "-1\ncstype bspline\ndeg 3\ncurv 0 1 1 2 3 4\nend\n"),
        ("-3 ", "-3 \\\n"),
        ("v -4 0 4\n", "v -4 0 4 0.5 0.5 0.5\n"),
        ("f ", "mtllib my level.mtl\ng\ng a b\nusemtl\ns 1\nf "),
        ("f -4 -3 -2 -1", "vn 0 1 0\nf -4//1 -3//1 -2//1 -1//1\nf 1 2"),
    ] {
        let file = plain.replace(old, new);
        assert_ne!(file, plain);
        assert_eq!(triangles(file.as_bytes()), triangles(plain.as_bytes()), "{file}");
    }
}

fn start_on(file: &str) -> Option<Vector> {
    let (corners, faces) = obj::read(file.as_bytes()).unwrap();
    start::find(&TriMesh::new(corners, faces).unwrap())
}

#[test]
fn a_person_starts_on_the_lowest_floor_with_room() {
    let (up, down) = (true, false);
    for (squares, floor) in [
        (&[(0.0, up)][..], 0.0),
        (&[(0.0, down)], 0.0),
        (&[(0.0, up), (2.0, down)], 0.0),
        (&[(0.0, down), (2.2, down)], 0.0),
        (&[(0.0, up), (2.2, up)], 0.0),
        // A crawl space, a thin slab and a thick one.
        (&[(0.0, up), (1.5, up)], 1.5),
        (&[(-0.2, down), (0.0, up)], 0.0),
        (&[(-3.0, down), (0.0, up)], 0.0),
    ] {
        let file: String = squares.iter().map(|&(height, faces)| square(height, faces)).collect();
        let start = start_on(&file).unwrap();
        // The person is 1.8 tall.
        assert!(start.distance(Vector::Y * (floor + 0.95)) < 0.04, "{squares:?} {start}");
    }
}

#[test]
fn a_level_with_an_empty_middle_has_a_start_and_a_wall_has_none() {
    let start = start_on(&(square(0.0, false) + "v 900 0 0\nv 900 1 0\nv 900 0 1\nf -1 -2 -3\n"));
    assert!(start.unwrap().abs().cmplt(Vector::new(4.0, 1.0, 4.0)).all());
    assert_eq!(start_on(&stairs(Rotation::IDENTITY, 0)), None);
}
