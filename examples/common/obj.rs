//! The triangles of a Wavefront file.

use rapier3d::math::Vector;
use ufbx::{FileFormat, IndexErrorHandling, LoadOpts};

/// The corners and triangles of all the objects in a file, or what is wrong with it.
pub fn read(bytes: &[u8]) -> Result<(Vec<Vector>, Vec<[u32; 3]>), &'static str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let options = LoadOpts {
        file_format: FileFormat::Obj,
        obj_merge_objects: true,
        obj_merge_groups: true,
        // Only some faces may have normals, or only some vertices colours.
        index_error_handling: IndexErrorHandling::NoIndex,
        ..Default::default()
    };
    let scene = ufbx::load_memory(text.as_bytes(), options)
        .map_err(|_| "has a vertex or a face whose numbers cannot be read")?;
    let mesh = scene.meshes.first().ok_or("has no faces")?;

    let corners: Vec<_> =
        mesh.vertices.iter().map(|at| Vector::new(at.x as f32, at.y as f32, at.z as f32)).collect();
    if !corners.iter().all(|corner| corner.is_finite()) {
        return Err("has a vertex that is not a finite number");
    }
    if mesh.vertex_indices.iter().any(|&index| index as usize >= corners.len()) {
        return Err("has a face that names a missing vertex");
    }

    let (mut triangles, mut ears) = (Vec::new(), vec![[0; 3]; mesh.max_face_triangles]);
    for &face in &mesh.faces {
        let count = mesh.triangulate_face(ears.as_flattened_mut(), face) as usize;
        let vertices = |ear: &[u32; 3]| ear.map(|corner| mesh.vertex_indices[corner as usize]);
        triangles.extend(ears[..count].iter().map(vertices));
    }
    triangles.retain(|&[a, b, c]| a != b && b != c && c != a);
    Ok((corners, triangles))
}
