//! How every mover starts a move.

use super::contact_rules::ContactRules;
use super::course::Clock;
use super::dropping::Drop;
use super::geometry::Wide;
use super::moving_bodies::{Limits, MovingBodies, Rider};
use super::nearby::Nearby;
use super::obstacle::Tag;
use super::outset::{Bearing, Outset, pass_time};
use super::rapier::prelude::*;
use super::swept_shape::{Members, ShapeBuffer, SweptShape};
use super::trace::Traced;
use super::world_sweep::{WorldSlider, WorldSweep};
use crate::slide::slider::{Report, Rules, Slider};
use crate::{Error, cap};
use std::cell::Cell;

/// All that a move starts from. Lengths are in world units.
pub(crate) struct Setup<'a> {
    pub queries: &'a QueryPipeline<'a>,
    pub members: Members<'a>,
    pub contact_rules: ContactRules<'a>,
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
    pub position: Wide,
    pub bearing: Bearing<'a>,
    /// The mover's own motion, and how far above and below that it may look.
    pub wish: Wide,
    pub reach: [f64; 2],
    pub drop: Drop<'a>,
    pub trace: Option<&'a mut Vec<Traced>>,
}

impl<'a> Setup<'a> {
    /// A move of `members` from `position`, with no floors, platform or wish.
    #[inline(always)]
    pub fn new(
        queries: &'a QueryPipeline<'a>,
        members: Members<'a>,
        contact_rules: ContactRules<'a>,
        clock: Clock,
        position: Wide,
    ) -> Self {
        Self {
            queries,
            members,
            contact_rules,
            floor_cos: Rules::<Wide>::NO_FLOORS,
            max_slides: 1,
            clock,
            closing_limit: None,
            teleport_limit: None,
            rider: None,
            is_new: false,
            position,
            bearing: Bearing::Still,
            wish: Wide::ZERO,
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
    report: Report<Wide, Tag>,
    run: impl FnOnce(&mut WorldSlider, &Outset) -> R,
) -> Result<R, Error> {
    let Setup { queries, contact_rules, position, bearing, wish, reach, .. } = setup;
    let ContactRules { up, skin, plane, .. } = contact_rules;
    let mut scratch = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let Scratch { shape, nearby } = &mut *scratch;
    let result = SweptShape::new(setup.members, shape, skin).and_then(|shape| {
        let shape = shape.within_plane(plane, up);
        let by_size = Limits::by_size(&shape.bounds(), skin);
        let limits = Limits {
            closing: setup.closing_limit.unwrap_or(by_size.closing),
            teleport: setup.teleport_limit.unwrap_or(by_size.teleport),
        };
        let mut moving = MovingBodies {
            clock: setup.clock,
            limits,
            up,
            has_up: contact_rules.has_up,
            skin,
            half_size: by_size.teleport,
            rider: setup.rider,
            origin: position,
            wish,
            reference: None,
            is_new: setup.is_new,
            ignores_targets: false,
            is_airborne: matches!(bearing, Bearing::Airborne { .. } | Bearing::Placed { .. }),
            frame: Wide::ZERO,
            span: [0.0, 1.0],
        };
        let mut contact_rules = contact_rules;
        let hop = 2.0 * by_size.teleport;
        let mut sweep = WorldSweep::new(
            queries,
            &shape,
            nearby,
            (&mut moving, &mut contact_rules),
            hop,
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
        let mut outset = Outset { wish, ..Outset::default() };
        pass_time(&mut slider, &mut outset, bearing, reach, setup.drop);
        let result = run(&mut slider, &outset);
        if sweep.has_given_up() { Err(Error::TooManyPieces) } else { Ok(result) }
    });
    nearby.trim();
    // While the thread is ending there is nowhere to keep them.
    let _ = SCRATCH.try_with(|kept| kept.set(Some(scratch)));
    result
}
