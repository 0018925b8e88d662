//! The water and the ladder that a character is in.

use super::character::CharacterBody;
use super::prelude::*;
use super::space::{self, Coordinates};
use super::world::{Column, Stretch, Surfaces, WorldSlider, joined};

/// A ladder on a wall is within reach from this fraction of the character's half-width away.
const ARM: f64 = 0.5;

/// How deep a character is in water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Submersion {
    /// The water around its lowest wet part.
    pub collider: ColliderHandle,
    /// How much of its height is in water, from 0 to 1.
    pub fraction: Real,
    /// How far the surface is above its lowest point, in world units, up to four times its height.
    pub depth: Real,
}

/// A ladder that is within a character's reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ladder {
    /// The nearest collider of it.
    pub collider: ColliderHandle,
    /// The horizontal unit direction from it to whoever climbs it, or zero if it has no wall.
    pub facing: Coordinates,
    /// How far it goes on above the character's feet, in world units. Tiles are followed for about the character's height.
    pub above: Real,
    /// The same below the feet.
    pub below: Real,
    /// The way to the side that lines the character up with it, in world units.
    pub offset: Coordinates,
    /// How far its back is from the character, along `facing` and in world units.
    pub gap: Real,
}

impl CharacterBody {
    /// How deep the character is in the colliders that `Surfaces::set_water` has named, or `None` if it is dry.
    ///
    /// It is measured on the upright line through the character's middle, and water that adjoins counts as one.
    /// Call it before or after the step. The pipeline's filter applies.
    ///
    /// # Errors
    /// A presence body that cannot move, or water with [too many pieces](crate::MAX_PIECES).
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let puddle = world.insert_collider(ColliderBuilder::ball(0.47).sensor(true), None);
    /// let mut surfaces = player.surfaces().clone();
    /// surfaces.set_water(puddle);
    /// player.set_surfaces(surfaces);
    /// let wet = player.submersion(&world.query_pipeline()).unwrap().unwrap();
    /// assert!((wet.fraction - 0.25).abs() < 1e-4);
    /// ```
    #[doc(alias = "ImmersionDepth", alias = "water")]
    pub fn submersion(&self, queries: &QueryPipeline) -> Result<Option<Submersion>, Error> {
        let ((view, state), surfaces) = (self.view(queries)?, self.surfaces());
        if !surfaces.has_water {
            return Ok(None);
        }
        self.look(&view, &state, |slider, _| {
            let column = slider.sweep.column(slider.position);
            let mut wet = slider.sweep.filled(&column, |handle| surfaces.is_water(handle))?;
            wet.retain(|stretch| stretch.low < column.height && stretch.low < stretch.high);
            let length: f64 = wet.iter().map(|wet| wet.high.min(column.height) - wet.low).sum();
            Ok(wet.first().zip(wet.last()).map(|(lowest, highest)| Submersion {
                collider: lowest.collider,
                fraction: (length / column.height) as Real,
                depth: highest.high as Real,
            }))
        })?
    }

    /// The ladder that the character could take hold of, among those that `Surfaces::set_ladder` has named. One
    /// that ends at its feet counts, and so do tiles that adjoin.
    ///
    /// Call it before or after the step. The pipeline's filter applies.
    ///
    /// # Errors
    /// A presence body that cannot move, or a ladder with [too many pieces](crate::MAX_PIECES).
    pub fn find_ladder(&self, queries: &QueryPipeline) -> Result<Option<Ladder>, Error> {
        let ((view, state), space) = (self.view(queries)?, &self.config.space);
        if !self.surfaces().has_ladders {
            return Ok(None);
        }
        self.look(&view, &state, |slider, _| {
            let (column, skin) = (slider.sweep.column(slider.position), self.config.skin);
            let rungs = rungs_in_reach(slider, &column, self.surfaces())?;
            let is_beside =
                |stretch: &Stretch| stretch.low < column.height && stretch.high > -2.0 * skin;
            let beside = rungs.iter().filter(|rung| is_beside(&rung.stretch));
            let nearest = beside.min_by(|a, b| a.distance.total_cmp(&b.distance));
            let whole = joined(rungs.iter().map(|rung| rung.stretch).collect(), skin);
            Ok(nearest.zip(whole.into_iter().rfind(is_beside)).map(|(rung, whole)| Ladder {
                collider: rung.stretch.collider,
                facing: space.vector_from_world(rung.facing),
                above: (whole.high + skin) as Real,
                below: (-whole.low - skin) as Real,
                offset: space.vector_from_world(rung.offset),
                gap: rung.gap as Real,
            }))
        })?
    }
}

/// One convex piece of a ladder. See [`Ladder`] for its fields.
struct Rung {
    stretch: Stretch,
    /// From the line through the character.
    distance: f64,
    facing: DVec,
    offset: DVec,
    gap: f64,
}

/// The pieces of ladders that the character could reach if it were at their height.
fn rungs_in_reach(
    slider: &WorldSlider,
    column: &Column,
    surfaces: &Surfaces,
) -> Result<Vec<Rung>, Error> {
    let (sweep, shape, &Column { sole, height, up }) =
        (&*slider.sweep, slider.sweep.shape(), column);
    let skin = slider.rules.skin;
    let around = shape.bounds().moved(slider.position).padded(ARM * shape.size() + 2.0 * skin);
    let bounds = around.swept(up * height).swept(up * -height);
    let level = |way: DVec| sweep.filter().keep_to_plane(way.without(up));
    let mut rungs = Vec::new();
    for ladder in sweep.volumes(bounds, |handle| surfaces.ladder(handle).is_some()) {
        let facing = ladder.pose.rotation * surfaces.ladder(ladder.handle).unwrap_or_default();
        let facing = level(to_f64(facing)).direction(DVec::NOISE).unwrap_or_default();
        ladder.visit((bounds, skin), |geometry, piece| {
            let reach = |direction: DVec| geometry.extent(piece, direction) - sole.dot(direction);
            let stretch = Stretch { low: -reach(-up), high: reach(up), collider: ladder.handle };
            let hand = sole + up * (height / 2.0).min(stretch.high).max(stretch.low);
            let way = geometry.way_to(&piece.inner, hand).without(up);
            let half_width = shape.half_width(way.normalize());
            let arm = if facing == DVec::ZERO { 0.0 } else { ARM * half_width };
            if way.length() - piece.radius > half_width + arm + 2.0 * skin {
                return;
            }
            let to_middle = level(geometry.center(&piece.inner) - sole).without(facing);
            let side = to_middle.normalize();
            // On a wide ladder, any place will do that is a whole width from its rim.
            let short = 2.0 * shape.half_width(side) - reach(-side);
            let offset = side * short.max(0.0).min(to_middle.length());
            let gap = reach(-facing) - shape.half_width(facing);
            rungs.push(Rung { stretch, distance: way.length(), facing, offset, gap });
        })?;
    }
    Ok(rungs)
}
