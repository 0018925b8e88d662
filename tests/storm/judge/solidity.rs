//! Solids keep a character out, and one-ways hold it up.

use super::Case;
use crate::V;
use crate::convex::Convex;
use crate::dice::Dice;
use crate::fault::Kind;
use crate::form::Form;
use crate::room::Role;
use fastrand::Rng;

impl Case<'_> {
    /// Whether the body at half size gets from `from` to its end past `piece`: straight, or by the
    /// places that it reported, with a corner, a step or a slope and a snap on each leg.
    fn gets_past(&self, from: V, piece: &Convex) -> bool {
        let is_free = |path: &[V]| {
            path.windows(2).map(|leg| [leg[0], leg[1]]).all(|leg| {
                !self.body.nears(leg, piece, 0.0) || self.body.gap(0.5, leg, piece).0 > 0.0
            })
        };
        let has_way = |leg: &[V]| {
            let (a, b, level) = (leg[0], leg[1], self.level(leg[1] - leg[0]));
            let over = |lift: V| is_free(&[a, a + lift, a + lift + level, b]);
            let crest =
                |slope: f64| is_free(&[a, a + level + self.up() * level.length() * slope, b]);
            is_free(leg)
                || is_free(&[a, b - level, b])
                || [0.0, 0.5, 1.0].iter().any(|share| over(self.up() * self.walker.step * *share))
                || (1..=8)
                    .any(|eighths| crest(self.steepest_floor().tan() * f64::from(eighths) / 8.0))
        };
        has_way(&[from, self.after.at])
            || [&[from], &self.after.via[..], &[self.after.at]].concat().windows(2).all(has_way)
    }

    pub fn solidity(&self, fault: &mut impl FnMut(Kind, String)) {
        let (from, to, skin) = (self.before.at, self.after.at, self.walker.skin);
        let is_crushed = self.before.crushed || self.after.crushed;
        let is_shoved = self.near.iter().any(|piece| piece.is_mover());
        for piece in self.near.iter().filter(|piece| !piece.is_one_way()) {
            let (depth, owner) = (self.depth(to, &piece.now), piece.owner);
            let told = || format!("{depth:.4} m into {owner}");
            match piece.role {
                Some(Role::Fixed) if depth > 0.1 * skin => fault(Kind::Inside, told()),
                Some(Role::Fixed) if !self.gets_past(from, &piece.now) => {
                    fault(Kind::Through, format!("solid {owner}"))
                }
                // It has no way to say that it is crushed.
                Some(Role::Mover { .. }) if !self.room.controller.is_body() => {}
                Some(Role::Mover { .. }) if !self.after.crushed && depth > 0.25 * skin => {
                    fault(Kind::InMover, told())
                }
                Some(Role::Mover { .. })
                    if !is_crushed
                        && !self.gets_past(piece.carries(from), &piece.now)
                        && !self.gets_past(from, &piece.now)
                        && !self.gets_past(from, &piece.was) =>
                {
                    fault(Kind::Through, format!("mover {owner}"))
                }
                // Nobody can tell where the step will take a crate, and a mover may leave no choice.
                Some(Role::Crate { .. })
                    if self.before.on_floor && piece.earlier[1].max(piece.shift()) > skin => {}
                // Or that it will stop, and not clear the way.
                Some(Role::Crate { .. }) if depth > skin && depth <= piece.earlier[1] => {}
                // It is the crate that has flown into the character.
                Some(Role::Crate { .. })
                    if depth > skin && depth <= self.depth(from, &piece.now) + skin => {}
                Some(Role::Crate { .. }) | None
                    if !is_shoved
                        && depth.min(self.depth(to, &piece.was))
                            > self.depth(from, &piece.was) + skin =>
                {
                    fault(Kind::Barged, told())
                }
                Some(Role::Crate { .. }) | None
                    if !is_shoved
                        && depth <= skin
                        && !self.gets_past(from, &piece.now)
                        && !self.gets_past(from, &piece.was)
                        && self.depth(from, &piece.was) == 0.0 =>
                {
                    fault(Kind::Barged, format!("right through {owner}"))
                }
                _ => {}
            }
        }
        if self.after.crushed && !self.before.crushed {
            self.crush(fault);
        }
    }

    /// Looks for a straight way out, no longer than what the movers covered, that ends a skin clear.
    fn crush(&self, fault: &mut impl FnMut(Kind, String)) {
        let (from, skin) = (self.before.at, self.walker.skin);
        let shift = self
            .near
            .iter()
            .filter(|piece| piece.is_mover())
            .map(|piece| piece.shift())
            .fold(0.0, f64::max);
        let mut dice = Dice { rng: Rng::with_seed(0), flat: self.room.flat };
        let mut places =
            (0..200).map(|_| from + dice.around(1.0).clamp_length_max(1.0) * (shift + skin));
        let is_open = |at: V| {
            self.near.iter().all(|piece| {
                self.body.gap(if piece.is_mover() { 0.5 } else { 1.0 }, [from, at], &piece.now).0
                    > 0.0
            })
        };
        if let Some(at) = places.find(|at| self.touching(*at, 0.9).is_empty() && is_open(*at)) {
            fault(
                Kind::FalseCrush,
                format!("free {:.4} m away, movers go {shift:.4}", at.distance(from)),
            );
        }
    }

    pub fn one_ways(&self, fault: &mut impl FnMut(Kind, String)) {
        let (from, to, skin) = (self.before.at, self.after.at, self.walker.skin);
        let is_shoved = self.after.crushed
            || self.near.iter().any(|piece| piece.is_loose() && !piece.is_one_way());
        for piece in self.near.iter().filter(|piece| piece.is_one_way() && !is_shoved) {
            let from = piece.carries(from);
            let Form::Cuboid(half) = self.room.solids[piece.owner].form else { continue };
            let (centre, turn) = piece.poses[1];
            let is_over = |at: &V| {
                let foot = turn.inverse() * (*at + self.body.tip(turn * V::NEG_Y) - centre);
                foot.x.abs() < half.x - skin && (self.room.flat || foot.z.abs() < half.z - skin)
            };
            let sunk = -self.clearance(to, piece);
            // A lift that presses it against a solid may as well let it through.
            let is_squeezed = || {
                piece.is_mover()
                    && [from, to]
                        .into_iter()
                        .flat_map(|at| self.touching(at, 2.0 + piece.shift() / skin))
                        .any(|touch| !touch.2.is_one_way())
            };
            if self.clearance(from, piece) > 0.0
                && sunk > 0.1 * skin
                && [from, to].iter().chain(&self.after.via).all(is_over)
                && !is_squeezed()
            {
                fault(Kind::FellThrough, format!("{sunk:.4} m below the top of {}", piece.owner));
            }
        }
    }
}
