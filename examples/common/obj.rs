//! The triangles of a Wavefront file.

use rapier3d::math::Vector;

/// The corners and triangles of all the objects in a file, or what is wrong with it.
pub fn read(bytes: &[u8]) -> Result<(Vec<Vector>, Vec<[u32; 3]>), String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let options =
        tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, _) =
        tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(|error| format!("is not an OBJ file: {error}"))?;

    let (mut corners, mut triangles) = (Vec::new(), Vec::new());
    for mesh in models.iter().map(|model| &model.mesh) {
        let first = corners.len() as u32;
        corners.extend(mesh.positions.chunks_exact(3).map(Vector::from_slice));
        if !corners[first as usize..].iter().all(|corner| corner.is_finite()) {
            return Err("has a vertex that is not a finite number".into());
        }
        let mut indices = mesh.indices.iter().map(|index| first + index);
        // A mesh of only triangles lists no sizes.
        let mut sizes = mesh.face_arities.iter();
        while indices.len() > 0 {
            let face: Vec<_> =
                indices.by_ref().take(*sizes.next().unwrap_or(&3) as usize).collect();
            triangulate(&face, &corners, &mut triangles);
        }
    }
    Ok((corners, triangles))
}

/// Adds triangles that cover `face` and face as it does. A fan would also cover its notches.
fn triangulate(face: &[u32], corners: &[Vector], triangles: &mut Vec<[u32; 3]>) {
    let outline: Vec<_> =
        face.iter().map(|&index| corners[index as usize].as_dvec3().to_array()).collect();
    let (mut flat, mut ears) = (Vec::new(), Vec::<usize>::new());
    if earcut::utils3d::project3d_to_2d(&outline, outline.len(), &mut flat) {
        earcut::Earcut::new().earcut(flat, &[], &mut ears);
    }
    triangles.extend(ears.chunks_exact(3).map(|ear| [0, 1, 2].map(|corner| face[ear[corner]])));
}
