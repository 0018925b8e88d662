//! How every mover starts a move.

use super::drop_through::Drop;
use super::frame::{Carrier, Outset, pass_time};
use super::geometry::DVec;
use super::rapier::prelude::*;
use super::world::{
    Clock, Filter, MotionLimits, Nearby, OwnColliders, Prediction, Rider, ShapeBuffer, SweptShape,
    Tag, Traced, WorldSlider, WorldSweep,
};
use crate::slide::{Report, Rules, Slider};
use crate::{Error, cap};
use std::cell::Cell;

/// All that a move starts from. Lengths are in world units.
pub(crate) struct Setup<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub own_colliders: OwnColliders<'a>,
    pub filter: Filter<'a>,
    /// See [`Rules::floor_cos`].
    pub floor_cos: f64,
    pub max_slides: u32,
    pub clock: Clock,
    /// `None` for the defaults, by the shape's size.
    pub closing_limit: Option<f64>,
    pub teleport_limit: Option<f64>,
    pub rider: Option<Rider>,
    /// Whether it has not moved since it was put there.
    pub is_new: bool,
    pub position: DVec,
    pub carrier: Carrier<'a>,
    /// The mover's own motion, and how far above and below that it may look.
    pub desired: DVec,
    pub reach: [f64; 2],
    pub drop: Drop<'a>,
    pub trace: Option<&'a mut Vec<Traced>>,
}

impl<'a> Setup<'a> {
    /// A move of `own_colliders` from `position`, with no floors, platform or wish.
    #[inline(always)]
    pub fn new(
        queries: &'a QueryPipeline<'a>,
        own_colliders: OwnColliders<'a>,
        filter: Filter<'a>,
        clock: Clock,
        position: DVec,
    ) -> Self {
        Self {
            queries,
            own_colliders,
            filter,
            floor_cos: Rules::<DVec>::NO_FLOORS,
            max_slides: 1,
            clock,
            closing_limit: None,
            teleport_limit: None,
            rider: None,
            is_new: false,
            position,
            carrier: Carrier::Still,
            desired: DVec::ZERO,
            reach: [0.0; 2],
            drop: Drop::No,
            trace: None,
        }
    }
}

/// Buffers that each thread keeps between moves, so that a steady move allocates nothing.
#[derive(Default)]
struct Scratch {
    shape: ShapeBuffer,
    nearby: Nearby,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Builds the sweep, lets the world's time pass, and lends `run` the move from there.
#[inline(always)]
pub(crate) fn start_move<R>(
    setup: Setup,
    report: Report<DVec, Tag>,
    run: impl FnOnce(&mut WorldSlider, &Outset) -> R,
) -> Result<R, Error> {
    let Setup { queries, filter, position, carrier, desired, reach, .. } = setup;
    let Filter { up, skin, plane, .. } = filter;
    let mut scratch = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let Scratch { shape, nearby } = &mut *scratch;
    let result = SweptShape::new(setup.own_colliders, shape, skin).and_then(|shape| {
        let shape = shape.within_plane(plane, up);
        let by_size = MotionLimits::by_size(&shape.bounds(), skin);
        let limits = MotionLimits {
            closing: setup.closing_limit.unwrap_or(by_size.closing),
            teleport: setup.teleport_limit.unwrap_or(by_size.teleport),
        };
        let mut moving = Prediction {
            clock: setup.clock,
            limits,
            up,
            has_up: filter.has_up,
            skin,
            half_size: by_size.teleport,
            rider: setup.rider,
            origin: position,
            desired,
            reference: None,
            is_new: setup.is_new,
            ignores_targets: false,
            is_airborne: matches!(carrier, Carrier::Airborne { .. } | Carrier::Placed { .. }),
            frame: DVec::ZERO,
            span: [0.0, 1.0],
        };
        let mut filter = filter;
        let max_segment = 2.0 * by_size.teleport;
        let mut sweep = WorldSweep::new(
            queries,
            &shape,
            nearby,
            (&mut moving, &mut filter),
            max_segment,
            setup.trace,
        );
        let keep_to_plane = |normal| cap::in_plane(normal, plane?);
        let constrain_normal = plane.is_some().then_some(&keep_to_plane as _);
        let rules = Rules {
            up,
            skin,
            floor_cos: setup.floor_cos,
            max_slides: setup.max_slides,
            constrain_normal,
        };
        let mut slider = Slider::new(&mut sweep, rules, position, report);
        let mut outset = Outset { desired, ..Outset::default() };
        pass_time(&mut slider, &mut outset, carrier, reach, setup.drop);
        let result = run(&mut slider, &outset);
        if sweep.has_given_up() { Err(Error::TooManyPieces) } else { Ok(result) }
    });
    nearby.trim();
    // While the thread is ending there is nowhere to keep them.
    let _ = SCRATCH.try_with(|kept| kept.set(Some(scratch)));
    result
}
