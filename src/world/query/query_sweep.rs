//! A Rapier world as a plain [`Sweep`].

use super::context::Mover;
use super::dim;
use super::filter::{Filter, Scope};
use super::motion::{Clock, Span};
use super::obstacle::WorldContact;
use super::prelude::*;
use super::shape::{OwnColliders, checked_rotation};
use super::world_sweep::{Scratch, WorldSweep};
use crate::slide::{Cast, Contact, Hit, Sweep, depth};

/// A ray has no skin to set its precision, so this fraction of its length stands in.
const RAY_SKIN: f64 = 0.01;

/// Nothing moves, and every body is solid.
const AS_IT_IS: Scope = Scope { span: Span::Now, is_all_solid: true, ..Scope::USUAL };

/// A [`Sweep`] of one shape through any `QueryPipeline`, for [`collide_and_slide`](crate::collide_and_slide),
/// [`snap_to_floor`](crate::snap_to_floor) and [`walk`](crate::walk).
///
/// It is the sweep of the character bodies, with nothing kept between queries. It sees every collider
/// where it is now, and knows no platforms or one-ways. The pipeline's filter must leave out the shape's
/// own collider. Sensors and disabled colliders never block. A contact's tag is its collider. A cast
/// that is near [too many pieces](crate::MAX_PIECES) is stopped at its start, by an invalid handle.
///
/// # Example
#[doc = dim::example!(prelude)]
/// let (start, velocity) = (Vector::Y * 0.52, Vector::X * 6.0 - Vector::Y);
/// let ball = Ball::new(0.5);
/// let mut sweep = QuerySweep::new(world.query_pipeline(), &ball, Rotation::IDENTITY).unwrap();
/// let moved = rapier_slide::walk(&mut sweep, start, velocity, dt, Vector::Y, true, &Default::default()).unwrap();
/// assert!(moved.floor.is_some() && (moved.position.x - 0.1).abs() < 1e-5);
/// ```
#[derive(Clone, Copy)]
pub struct QuerySweep<'a> {
    queries: QueryPipeline<'a>,
    shape: &'a dyn Shape,
    rotation: Rotation,
    up: DVec,
}

impl std::fmt::Debug for QuerySweep<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("QuerySweep")
            .field("rotation", &self.rotation)
            .field("up", &self.up)
            .finish_non_exhaustive()
    }
}

impl<'a> QuerySweep<'a> {
    /// Sweeps `shape`, turned by `rotation`, through what `queries` sees.
    ///
    /// # Errors
    /// A shape that cannot be swept, or a non-finite or zero `rotation`.
    pub fn new(
        queries: QueryPipeline<'a>,
        shape: &'a dyn Shape,
        rotation: Rotation,
    ) -> Result<Self, Error> {
        OwnColliders::check_solid(shape)?;
        Ok(Self { queries, shape, rotation: checked_rotation(rotation)?, up: DVec::Y })
    }

    /// Says which way is up, so that the edges of stairs are known. Any length will do. Default +Y.
    ///
    /// # Errors
    /// A zero or non-finite `up`.
    pub fn with_up(self, up: Vector) -> Result<Self, Error> {
        Ok(Self { up: to_f64(up).checked_direction("up")?, ..self })
    }

    /// Lends `query` the world as the shape sees it from `position`.
    fn ask<R>(
        &self,
        position: DVec,
        skin: f64,
        query: impl FnOnce(&mut WorldSweep) -> Option<R>,
    ) -> Option<R> {
        let own =
            OwnColliders::lone(self.shape, Pose::IDENTITY, self.queries.colliders, self.rotation);
        let mover = Mover::new(own, Filter::new(self.up, skin), Clock::alike(0.0), position);
        let scratch = &mut Scratch::default();
        query(&mut WorldSweep::new(scratch, &self.queries, &mover).ok()?)
    }
}

fn plain_contact(contact: &WorldContact) -> Contact<Vector, ColliderHandle> {
    Contact {
        point: contact.point.map(to_real),
        face: to_real(contact.face),
        ..Contact::new(to_real(contact.normal), contact.gap as Real, contact.tag.collider)
    }
}

impl Sweep<Vector> for QuerySweep<'_> {
    type Tag = ColliderHandle;

    fn cast(&mut self, cast: &Cast<Vector>) -> Option<Hit<Vector, ColliderHandle>> {
        let exact = Cast::new(to_f64(cast.from), to_f64(cast.motion), cast.skin.into(), cast.phase);
        self.ask(exact.from, exact.skin, |sweep| {
            let hit = sweep.cast_in(&AS_IT_IS, &exact);
            if sweep.has_given_up() {
                let wall = Contact::new(
                    -cast.motion.direction(0.0)?,
                    cast.skin,
                    ColliderHandle::invalid(),
                );
                return Some(Hit::new(0.0, wall));
            }
            hit.map(|hit| Hit::new(hit.fraction as Real, plain_contact(&hit.contact)))
        })
    }

    fn contacts(
        &mut self,
        position: Vector,
        reach: Real,
        visit: &mut dyn FnMut(&Contact<Vector, ColliderHandle>),
    ) {
        let (position, reach) = (to_f64(position), f64::from(reach));
        // The core asks as far as a surface counts as touched, which tells its skin.
        self.ask(position, reach / depth::TOUCH, |sweep| {
            sweep.contacts_in(&AS_IT_IS, position, reach, &mut |contact| {
                visit(&plain_contact(contact))
            });
            Some(())
        });
    }

    fn cast_ray(&mut self, from: Vector, ray: Vector) -> Option<(Real, Vector)> {
        let (from, ray) = (to_f64(from), to_f64(ray));
        let (fraction, normal) =
            self.ask(from, RAY_SKIN * ray.length(), |sweep| sweep.ray(&AS_IT_IS, from, ray))?;
        Some((fraction as Real, to_real(normal)))
    }
}
