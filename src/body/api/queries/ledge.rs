//! Finding a ledge to climb onto. Every part of the way there is swept.

use super::character::CharacterBody;
use super::prelude::*;
use super::space::{self, Coordinates};
use super::world::{WorldContact, WorldSlider};
use crate::error;
use crate::slide::{Side, depth};

/// A way across is tried at this many heights to each height of the character, and at no more in all than the second.
const TRIES_PER_HEIGHT: f64 = 16.0;
const MOST_TRIES: f64 = 256.0;
/// The character's middle ends this fraction of its half-width past the edge.
const PAST_BRINK: f64 = 0.25;

/// A place to climb onto. The character gets there if it goes up by `rise`, and then straight to `translation`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// What it would stand on.
    pub collider: ColliderHandle,
    /// Where that would bear it, in world units.
    pub point: Coordinates,
    /// The horizontal unit normal of the wall under the ledge.
    pub wall_normal: Coordinates,
    /// Where its origin would be, in world units.
    pub translation: Coordinates,
    /// How far it must go up before it can go across, in world units.
    pub rise: Real,
}

impl CharacterBody {
    /// The lowest ledge that the character could climb onto, on a wall that it would meet within the horizontal
    /// part of `reach`, and at most `max_height` above its feet. Both are in world units.
    ///
    /// The character fits all the way there, and a floor holds it at the end. Nothing moves. The pipeline's filter applies on top of the body's own.
    ///
    /// # Errors
    /// A non-finite or too long `reach` or `max_height`, a negative `max_height`, or a presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let ahead = player.translation().with_y(0.0).with_x(0.5);
    /// if let Some(ledge) = player.find_ledge(&world.query_pipeline(), ahead, 2.0).unwrap() {
    ///     player.teleport(&mut world, ledge.translation).unwrap();
    /// }
    /// ```
    #[doc(alias = "mantle", alias = "vault")]
    pub fn find_ledge(
        &self,
        queries: &QueryPipeline,
        reach: Coordinates,
        max_height: Real,
    ) -> Result<Option<Ledge>, Error> {
        let (space, skin) = (&self.config.space, self.config.skin);
        let reach = space.vector_to_world(reach.checked("reach")?).without(self.config.up);
        error::reach("reach", reach.length(), skin)?;
        let max_height = error::reach("max_height", max_height.into(), skin)?;
        let (view, state) = self.view(queries)?;
        self.look(&view, &state, |slider, frame| {
            let Climb { floor, wall, end, rise } = find_climb(slider, reach, max_height)?;
            Some(Ledge {
                collider: floor.tag.collider,
                point: space.point_from_world(floor.point? - frame.displacement),
                wall_normal: space.vector_from_world(wall),
                translation: space.point_from_world(end - frame.displacement),
                rise: rise as Real,
            })
        })
    }
}

struct Climb {
    floor: WorldContact,
    wall: DVec,
    end: DVec,
    rise: f64,
}

fn find_climb(slider: &mut WorldSlider, reach: DVec, max_height: f64) -> Option<Climb> {
    let (start, rules, shape) = (slider.position, slider.rules, slider.sweep.shape());
    let lift = rules.up * (max_height + depth::SLACK * rules.skin);
    let headroom = lift.length() * slider.cast(start, lift).map_or(1.0, |hit| hit.fraction);
    let tries = (TRIES_PER_HEIGHT * headroom / slider.sweep.column(start).height)
        .ceil()
        .clamp(1.0, MOST_TRIES);
    let middle = start + shape.bounds().center();
    // The wall's normal, and the way that takes the character over the last part of it that was met.
    let mut crossing: Option<(DVec, DVec)> = None;
    for rise in (0..=tries as u32).map(|count| headroom * f64::from(count) / tries) {
        let (from, way) = (start + rules.up * rise, crossing.map_or(reach, |(_, way)| way));
        let met = match (slider.cast(from, way), crossing) {
            (Some(hit), _) => hit.contact,
            (None, None) => continue,
            (None, Some((wall, _))) => {
                let Some(hit) = slider.cast(from + way, rules.up * -rise) else { continue };
                let height = rise * (1.0 - hit.fraction);
                if rules.side(&hit.contact) == Side::Floor && height > rules.skin {
                    let is_level_clear = slider.cast(start + rules.up * height, way).is_none();
                    let rise = if is_level_clear { height } else { rise };
                    return Some(Climb {
                        floor: hit.contact,
                        wall,
                        end: start + way + rules.up * height,
                        rise,
                    });
                }
                hit.contact
            }
        };
        // A ramp that can be walked up is no wall. The brink of one that is higher than the foot is.
        if let Some((normal, point)) = rules.upright(met.normal).zip(met.point)
            && (crossing.is_some() || !rules.is_floor(&met) || met.is_edge())
        {
            let wall = crossing.map_or(normal, |(wall, _)| wall);
            let distance = (middle - point).dot(wall);
            let is_in_reach = distance <= reach.length() + shape.extent(-wall) + shape.size();
            crossing = is_in_reach
                .then_some((wall, wall * -(distance + PAST_BRINK * shape.half_width(wall))));
        }
    }
    None
}
