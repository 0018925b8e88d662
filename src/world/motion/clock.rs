//! How a move lies in the world's time.

use super::prelude::*;

/// How a move lies in the world's time. Times are in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    /// The length of the move.
    pub dt: f64,
    /// The length of the world's coming step. With zero, the move ends in the world as it is now.
    pub world_dt: f64,
    /// How long the world has run between the start of the move and its end, as far as is known.
    pub elapsed: f64,
    /// Rapier's speed limit, in world units per second.
    pub max_speed: Real,
    /// How many parts Rapier's solver cuts the step into.
    pub substeps: usize,
    /// The widest gap that the step counts as a contact, in world units.
    pub contact_reach: Real,
    /// The world's units to the metre.
    pub length_unit: f64,
}

impl Clock {
    /// A move of `dt` that ends where a step with `params` leaves the world.
    pub fn new(dt: f64, params: &IntegrationParameters) -> Self {
        let runs = params.dt.is_normal() && params.dt > 0.0;
        let world_dt = if runs { params.dt.into() } else { 0.0 };
        Self {
            dt,
            world_dt,
            elapsed: if runs { dt.max(world_dt) } else { 0.0 },
            max_speed: params.max_linear_velocity(),
            substeps: params.num_solver_iterations.max(1),
            contact_reach: params.prediction_distance().max(0.0),
            length_unit: params.length_unit.into(),
        }
    }

    /// For a caller that lends no parameters: the step lasts `dt` too.
    pub fn alike(dt: Real) -> Self {
        Self::new(dt.into(), &Self::unlimited(dt))
    }

    /// The parameters of a step of `dt` that limits no speed.
    pub fn unlimited(dt: Real) -> IntegrationParameters {
        IntegrationParameters {
            dt,
            normalized_max_linear_velocity: Real::MAX,
            ..Default::default()
        }
    }

    /// The most contact skin that fits in `skin`. With it, the gap at rest is half of what counts as a contact.
    pub fn touch_skin(&self, skin: f64) -> Real {
        (skin as Real - self.contact_reach / 2.0).max(0.0)
    }

    /// The time that one look at a moving body covers: a step, or all the steps of a long move.
    pub fn span(&self) -> f64 {
        self.dt.max(self.world_dt)
    }
}
