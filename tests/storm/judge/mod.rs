//! Judges one move.

mod motion;
mod piece;
mod solidity;
mod support;

pub use piece::Piece;

use crate::V;
use crate::convex::{Convex, Figure};
use crate::engine::Report;
use crate::fault::Kind;
use crate::room::{Controller, Input, Role, Room, Walker};

/// What the judge remembers of one character.
#[derive(Clone, Default)]
pub struct Streaks {
    pub idle: u32,
    pub drift: V,
    /// How far what it touches has crept meanwhile.
    pub creep: f64,
    pub hung: u32,
    pub floorless: u32,
    pub crushed: u32,
    /// Ticks for which a drop through a one-way may still be under way.
    pub dropping: u32,
    /// Where it was last on a floor, if it has only walked since.
    pub walked_from: Option<V>,
    pub last_move: V,
    pub last_move_on_ride: Option<V>,
    pub last_input: Input,
    /// One bit for each recent tick on which it turned back.
    pub reversals: u32,
}

/// One move of one character, and all that is near it.
pub struct Case<'a> {
    pub room: &'a Room,
    pub walker: &'a Walker,
    pub body: &'a Figure,
    pub near: Vec<&'a Piece>,
    pub input: Input,
    pub wish: V,
    pub before: &'a Report,
    pub after: &'a Report,
}

impl Case<'_> {
    fn up(&self) -> V {
        self.room.up()
    }

    fn level(&self, v: V) -> V {
        v - self.up() * v.dot(self.up())
    }

    /// In radians. What is always a floor may be all but upright where the move touches it.
    fn steepest_floor(&self) -> f64 {
        if !self.near.iter().any(|piece| piece.walkable == Some(true)) {
            return self.walker.max_angle;
        }
        let places =
            [self.before.at, self.after.at].into_iter().chain(self.after.via.iter().copied());
        let floors = places
            .flat_map(|at| self.touching(at, 1.5))
            .filter(|touch| touch.2.walkable == Some(true));
        let leans = floors.map(|touch| touch.1.dot(self.up())).filter(|&lean| lean > 1e-3);
        leans.map(|lean| lean.min(1.0).acos()).fold(self.walker.max_angle, f64::max)
    }

    /// The mover that it stood on, if it touched nothing else.
    fn ride(&self) -> Option<&Piece> {
        let gap = |piece: &Piece| self.body.gap(1.0, [self.before.at; 2], &piece.was);
        let is_touched = |piece: &&&Piece| gap(piece).0 < 1.5 * self.walker.skin;
        let piece = *self
            .near
            .iter()
            .filter(|piece| piece.is_mover() && self.before.on_floor)
            .find(is_touched)?;
        let is_floor =
            gap(piece).0 > 0.0 && gap(piece).1.dot(self.up()) > self.walker.max_angle.cos();
        (is_floor
            && self
                .near
                .iter()
                .filter(is_touched)
                .all(|other| std::ptr::eq(*other, piece) || gap(other).1.dot(self.up()) < 1e-3))
        .then_some(piece)
    }

    /// Where its own motion began: where its ride has taken it.
    fn start(&self) -> V {
        self.ride().map_or(self.before.at, |ride| ride.carries(self.before.at))
    }

    /// How far off that may be. The body stays upright on a ride that tips, so it goes as its foot does.
    fn tipping(&self) -> f64 {
        let foot = self.before.at + self.body.tip(-self.up());
        self.ride().map_or(0.0, |ride| {
            let swing = (ride.carries(foot) - foot).distance(self.start() - self.before.at);
            2.0 * swing
        })
    }

    /// The moving pieces, other than its ride, that may have touched it. A piece at rest is as good as fixed.
    fn disturbers(&self) -> impl Iterator<Item = &&Piece> {
        let (path, skin, ride) = ([self.before.at, self.after.at], self.walker.skin, self.ride());
        self.near.iter().filter(move |piece| {
            piece.stir() > 0.01 * skin
                && !ride.is_some_and(|ride| std::ptr::eq(ride, **piece))
                && self.body.gap(1.0, path, &piece.now).0 < 3.0 * skin + 2.0 * piece.stir()
        })
    }

    pub fn is_disturbed(&self) -> bool {
        self.after.crushed || self.disturbers().next().is_some()
    }

    /// No more than the true depth of the overlap at `at`.
    fn depth(&self, at: V, piece: &Convex) -> f64 {
        if !self.body.nears([at; 2], piece, 0.0) {
            return 0.0;
        }
        let (gap, normal) = self.body.gap(1.0, [at; 2], piece);
        if normal != V::ZERO {
            return (-gap).max(0.0);
        }
        let (mut clear, mut meets) = (0.0, 1.0);
        for _ in 0..14 {
            let scale = (clear + meets) / 2.0;
            *if self.body.gap(scale, [at; 2], piece).0 > 0.0 { &mut clear } else { &mut meets } =
                scale;
        }
        ((1.0 - meets) * self.walker.girth).max(-gap)
    }

    /// The gap, normal and piece of all that is within `skins` of the body at `at`.
    fn touching(&self, at: V, skins: f64) -> Vec<(f64, V, &Piece)> {
        let reach = skins * self.walker.skin;
        let near = self.near.iter().filter(|piece| self.body.nears([at; 2], &piece.now, reach));
        let gaps = near.flat_map(|piece| {
            self.body.0.iter().map(|part| (part.gap(1.0, [at; 2], &piece.now), *piece))
        });
        gaps.filter(|((gap, _), _)| *gap <= reach)
            .map(|((gap, normal), piece)| (gap, normal, piece))
            .collect()
    }

    /// How far the feet at `at` are above the top of a one-way.
    fn clearance(&self, at: V, piece: &Piece) -> f64 {
        let top = piece.poses[1].1 * V::Y;
        (at + self.body.tip(-top) - piece.now.tip(top)).dot(top)
    }

    /// Whether `way` from the start, and two skins on, stays `skins` from all that may block.
    fn is_clear(&self, way: V, skins: f64) -> bool {
        let (from, skin, ride) = (self.start(), self.walker.skin, self.ride());
        let foot = self.body.0.iter().map(|part| part.radius).fold(self.walker.girth, f64::max);
        let path = [from, from + way + way.normalize_or_zero() * 2.0 * skin];
        self.near.iter().all(|piece| {
            let is_ridden = ride.is_some_and(|ride| std::ptr::eq(ride, *piece));
            let room = skins * skin
                + if is_ridden { 0.0 } else { 2.0 * piece.stir() + from.distance(self.before.at) };
            !self.body.nears(path, &piece.now, room)
                || piece.role == Some(Role::OneWay)
                    && path.iter().all(|at| self.clearance(*at, piece) < -foot - skin)
                || self.body.gap(1.0, path, &piece.now).0 >= room
        })
    }

    pub fn judge(&self, streaks: &mut Streaks, fault: &mut impl FnMut(Kind, String)) {
        let Report { at, velocity, .. } = *self.after;
        if !(at + velocity).is_finite() {
            return fault(Kind::Broke, "not finite".into());
        }
        if !self.room.holds(at) && self.room.is_closed {
            fault(Kind::Escaped, format!("to {at:.3}"));
        }
        let is_over =
            self.after.on_floor && !self.input.drop && (at - self.before.at).dot(self.up()) > -1e-4;
        streaks.dropping = if self.input.drop && self.before.on_floor {
            1000
        } else {
            streaks.dropping.saturating_sub(if is_over { 500 } else { 0 })
        };
        let is_quiet = !self.is_disturbed();
        self.solidity(fault);
        self.distance(fault);
        if streaks.dropping == 0 {
            self.one_ways(fault);
        }
        // `slide` is anchored to what is below it, so it need not go straight.
        if is_quiet && self.room.controller != Controller::Slide {
            self.progress(fault);
        }
        if self.room.controller.has_feet() {
            self.floor_flag(streaks, fault);
            self.rest(streaks, is_quiet, fault);
            self.ledges(streaks, is_quiet, fault);
        }
        self.steadiness(streaks, fault);
    }
}
