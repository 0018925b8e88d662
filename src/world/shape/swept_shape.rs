//! A mover's colliders as convex parts, in `f64`.

use super::geometry::{Convex, Geometry};
use super::motion::MotionLimits;
use super::own_colliders::{NO_SIZE, OwnCollider, OwnColliders, has_sound_radius, is_sweepable};
use super::pieces::{self, Region};
use super::prelude::*;
use crate::slide::{Extent, depth};

/// One convex part of a [`SweptShape`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub convex: Convex,
    /// Which of the [`OwnColliders`] it is a part of, and its number in that.
    pub collider: usize,
    pub subshape: u32,
    pub groups: Option<InteractionGroups>,
}

/// The character's convex parts and bounds, around its origin. It stays the same for a whole move.
#[derive(Default)]
pub(crate) struct SweptShape {
    geometry: Geometry,
    parts: Vec<Part>,
    bounds: Bounds,
    half_size: f64,
    /// Whether some collider is known only to the caller's dispatcher, and so has no parts.
    is_custom: bool,
    /// Two directions that span the plane that the mover keeps to. Across that, it may be paper thin.
    plane: Option<[DVec; 2]>,
}

impl Extent<DVec> for SweptShape {
    fn extent(&self, direction: DVec) -> f64 {
        self.extent(direction)
    }
}

impl SweptShape {
    /// Becomes the shape of `own_colliders`, in the memory that it has.
    #[inline(always)]
    pub fn rebuild(
        &mut self,
        own_colliders: &OwnColliders,
        skin: f64,
        plane: Option<[DVec; 2]>,
    ) -> Result<(), Error> {
        let Self { geometry, parts, .. } = self;
        geometry.restart(skin);
        parts.clear();
        let mut count = 0;
        let (mut bounds, mut is_custom, mut is_finite) = (Bounds::EMPTY, false, true);
        own_colliders.for_each(
            #[inline(always)]
            |OwnCollider { pose, shape, groups }| {
                let (frame, collider) = (pose_to_f64(&pose), count);
                count += 1;
                if !has_sound_radius(shape) {
                    return is_finite = false;
                }
                let convex = pieces::convex(&shape.as_typed_shape(), &frame, geometry);
                let own = convex.as_ref().and_then(Convex::simple_bounds);
                let own = own.unwrap_or_else(|| pieces::to_bounds(&shape.compute_aabb(&pose)));
                bounds = bounds.merged(own);
                is_finite &= (own.max - own.min).is_finite();
                let mut keep = |convex: &Convex, subshape| {
                    parts.push(Part { convex: *convex, collider, subshape, groups })
                };
                if let Some(convex) = &convex {
                    keep(convex, 0);
                } else if is_sweepable(&own) {
                    let whole = Region::all_of(own.padded(own.half_extents().max_element()));
                    is_custom |= !pieces::visit(shape, &frame, &whole, geometry, &mut keep);
                }
            },
        );
        if count == 0 {
            return Err(Error::NoCollider);
        }
        (self.bounds, self.is_custom, self.plane) = (bounds, is_custom, plane);
        self.half_size = MotionLimits::half_size(&bounds, skin);
        if is_finite && is_sweepable(&bounds) { Ok(()) } else { Err(NO_SIZE) }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The box of all that a cast with this `skin` can meet.
    #[inline(always)]
    pub fn path_bounds(&self, from: DVec, motion: DVec, skin: f64) -> Bounds {
        self.bounds.moved(from).swept(motion).padded(depth::AROUND_PATH * skin)
    }

    /// See [`MotionLimits::half_size`].
    pub fn half_size(&self) -> f64 {
        self.half_size
    }

    /// The longest stretch of a path whose pieces are gathered at once.
    pub fn max_segment(&self) -> f64 {
        2.0 * self.half_size
    }

    /// Whether what blocks one part may not block another.
    pub fn has_mixed_groups(&self) -> bool {
        self.parts.windows(2).any(|pair| pair[0].groups != pair[1].groups)
    }

    pub fn is_custom(&self) -> bool {
        self.is_custom
    }

    /// No part is further than this from the origin.
    pub fn size(&self) -> f64 {
        self.bounds.min.abs().max(self.bounds.max.abs()).length()
    }

    /// Half its width along the unit vector `direction`.
    pub fn half_width(&self, direction: DVec) -> f64 {
        (self.extent(direction) + self.extent(-direction)) / 2.0
    }

    pub fn least_half_width(&self) -> f64 {
        match self.plane {
            Some([up, across]) => self.half_width(up).min(self.half_width(across)),
            None => self.bounds.half_extents().min_element(),
        }
    }

    /// How far the shape reaches along the unit vector `direction`.
    pub fn extent(&self, direction: DVec) -> f64 {
        if self.is_custom {
            return self.bounds.center().dot(direction)
                + self.bounds.half_extents().dot(direction.abs());
        }
        let extents =
            self.parts().iter().map(|part| self.geometry().extent(&part.convex, direction));
        extents.fold(f64::NEG_INFINITY, f64::max)
    }

    /// The direction in which `point` lies from the shape, and how far the shape reaches that way.
    /// `None` from inside.
    #[inline(always)]
    pub fn side_towards(&self, point: DVec) -> Option<(DVec, f64)> {
        let way_from = |part: &Part| self.geometry().way_to(&part.convex.inner, point);
        if let [part] = self.parts() {
            // The nearest point is also the one that reaches furthest that way.
            let way = way_from(part);
            let normal = way.try_normalize()?;
            return Some((normal, (point - way).dot(normal) + part.convex.radius));
        }
        let nearest =
            self.parts().iter().map(way_from).min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        nearest?.try_normalize().map(|normal| (normal, self.extent(normal)))
    }

    /// How far `point` is outside the shape. It is no more than zero from inside.
    pub fn gap_to(&self, point: DVec) -> f64 {
        let gap = |part: &Part| {
            self.geometry.way_to(&part.convex.inner, point).length() - part.convex.radius
        };
        self.parts.iter().map(gap).fold(f64::INFINITY, f64::min)
    }

    /// The middle of a round foot, or of a flat one's sole: the point that keeps its place as the floor tilts.
    pub fn foot(&self, up: DVec) -> DVec {
        up * (self.roundness() - self.extent(-up))
    }

    /// The greatest radius of any part.
    pub fn roundness(&self) -> f64 {
        self.parts().iter().map(|part| part.convex.radius).fold(0.0, f64::max)
    }
}
