//! Drawing a move's trace.

use super::adoption::CharacterBodies;
use super::bevy_rapier::prelude::*;
use super::dim::{self, slide::TraceEvent};
use bevy::color::palettes::basic;
use bevy::prelude::*;
use rapier_slide::Phase;

/// Normals are drawn this many skins long.
const NORMAL_LENGTH: f32 = 15.0;

/// Draws the casts and contacts of a character's last move with Bevy's gizmos.
///
/// A cast is white for the slide, yellow for a step, blue for the snap, aqua for the carry and purple
/// for recovery. The normal of what stopped it is red, and that of a contact is green.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
pub struct ShowTrace;

pub fn register(app: &mut App) {
    let draw = draw.run_if(|store: Option<Res<GizmoConfigStore>>| store.is_some());
    app.register_type::<ShowTrace>()
        .add_systems(PostUpdate, (switch, draw).chain().after(crate::SlideSystems::Draw));
}

fn switch(mut adoptions: ResMut<CharacterBodies>, shown: Query<(), With<ShowTrace>>) {
    for (&entity, adoption) in &mut adoptions.0 {
        adoption.body.set_tracing(shown.contains(entity));
    }
}

fn draw(
    mut gizmos: Gizmos,
    bodies: Res<CharacterBodies>,
    shown: Query<(Entity, &GlobalTransform), With<ShowTrace>>,
) {
    for (entity, transform) in shown {
        let Some(body) = bodies.get(entity) else { continue };
        let (length, depth) = (NORMAL_LENGTH * body.settings().skin, transform.translation());
        let mut line = |from: Vect, to: Vect, color: Srgba| {
            gizmos.line(dim::with_physical(depth, from), dim::with_physical(depth, to), color);
        };
        for event in body.trace() {
            match event {
                TraceEvent::Cast { phase, from, to, hit, .. } => {
                    line(from, hit.map_or(to, |hit| from + hit.travel), color(phase));
                    hit.inspect(|hit| line(hit.point, hit.point + hit.normal * length, basic::RED));
                }
                TraceEvent::Contact { surface, .. } => {
                    line(surface.point, surface.point + surface.normal * length, basic::LIME);
                }
                _ => {}
            }
        }
    }
}

fn color(phase: Phase) -> Srgba {
    match phase {
        Phase::Step => basic::YELLOW,
        Phase::Snap => basic::BLUE,
        Phase::Carry => basic::AQUA,
        Phase::Recover => basic::PURPLE,
        _ => basic::WHITE,
    }
}
