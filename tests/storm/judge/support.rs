//! The floor flag tells the truth, and an idle character stays put.

use super::{Case, Piece, Streaks};
use crate::V;
use crate::fault::Kind;
use crate::form::Form;
use crate::room::{GRAVITY, Input, Role};

/// Lengthens a streak of ticks or ends it, and returns it.
fn count(streak: &mut u32, holds: bool) -> u32 {
    *streak = if holds { *streak + 1 } else { 0 };
    *streak
}

impl Case<'_> {
    pub fn floor_flag(&self, streaks: &mut Streaks, fault: &mut impl FnMut(Kind, String)) {
        let (up, skin, to, on_floor) =
            (self.up(), self.walker.skin, self.after.at, self.after.on_floor);
        let kept = if self.before.on_floor { V::ZERO } else { self.before.frame / self.room.hertz };
        let (moved, is_falling) = (to - self.before.at, (self.wish + kept).dot(up) < 0.0);
        let touches = self.touching(to, 1.5);

        let may_have_left = self.near.iter().any(|piece| piece.is_loose() && !piece.is_mover());
        if on_floor
            && !may_have_left
            && !touches.iter().any(|(gap, normal, _)| *gap <= 0.0 || normal.dot(up) > 0.0)
        {
            let is_held = |fall: f64| {
                self.near
                    .iter()
                    .any(|piece| self.body.gap(1.0, [to - up * fall; 2], &piece.now).0 < skin)
            };
            if !is_held(skin) && !is_held(2.0 * skin) {
                let kind = if self.before.on_floor && is_falling {
                    Kind::FloorInAir
                } else {
                    Kind::Grazed
                };
                let gap = self
                    .near
                    .iter()
                    .map(|piece| self.body.gap(1.0, [to; 2], &piece.now).0)
                    .fold(9.0, f64::min);
                fault(
                    kind,
                    format!("{gap:.4} m from anything, at {:.1} m/s", self.input.run.length()),
                );
            }
        }
        let is_ground = |(gap, normal, piece): &(f64, V, &Piece)| {
            piece.role == Some(Role::Fixed)
                && piece.walkable != Some(false)
                && *gap < 1.02 * skin
                && normal.dot(up) > (self.walker.max_angle - 0.03).cos()
        };
        if count(&mut streaks.floorless, !on_floor && is_falling && touches.iter().any(is_ground))
            == 2
        {
            fault(Kind::NoFloor, String::new());
        }
        if on_floor
            && self.after.floor.is_some_and(|solid| self.room.solids[solid].walkable == Some(false))
        {
            fault(Kind::Cling, "on what is never a floor".into());
        }
        let is_still = moved.length() < 1e-3 * self.wish.dot(up).abs() && !self.after.crushed;
        if count(
            &mut streaks.hung,
            !on_floor && is_falling && is_still && !self.rests_on_non_floor(&touches),
        ) == 10
        {
            fault(Kind::Hang, format!("pushing at {:.1} m/s", self.input.run.length()));
        }
    }

    /// Whether what is never a floor leaves it no way down, with any help, and has stopped its fall.
    fn rests_on_non_floor(&self, touches: &[(f64, V, &Piece)]) -> bool {
        let without = |way: V, touch: &(f64, V, &Piece)| way - touch.1 * way.dot(touch.1).min(0.0);
        // One that may climb walls can hold itself up by pushing.
        let drive =
            if self.walker.options.climbs_walls { self.wish.normalize() } else { -self.up() };
        let way_down = (0..2000).fold(drive, |way, _| touches.iter().fold(way, without));
        touches.iter().any(|touch| touch.2.walkable == Some(false))
            && way_down.dot(self.up()) > -0.01
            && (self.after.velocity + self.after.frame).dot(self.up())
                > -2.0 * GRAVITY / self.room.hertz
    }

    pub fn rest(
        &self,
        streaks: &mut Streaks,
        is_quiet: bool,
        fault: &mut impl FnMut(Kind, String),
    ) {
        let (up, skin, to, on_floor) =
            (self.up(), self.walker.skin, self.after.at, self.after.on_floor);
        let (moved, touches) = (to - self.before.at, self.touching(to, 1.5));
        // Idle on the level, or on one platform that does not turn.
        let ride = match touches[..] {
            [(_, _, piece)]
                if piece.is_mover()
                    && (!piece.is_one_way() || self.clearance(to, piece) > 0.0)
                    && piece.poses[0].1 == piece.poses[1].1 =>
            {
                Some(piece)
            }
            _ => None,
        };
        let ride = ride.filter(|piece| {
            self.near.iter().all(|other| {
                std::ptr::eq(*other, *piece)
                    || self.body.gap(1.0, [to; 2], &other.now).0
                        > 3.0 * skin + piece.shift() + other.shift()
            })
        });
        let is_idle = self.input == Input::default()
            && self.before.on_floor
            && self.wish.dot(up) <= 1e-3 * self.wish.length()
            && (is_quiet && self.ride().is_none() || ride.is_some());
        let idle = count(&mut streaks.idle, is_idle && streaks.dropping == 0);
        let slip = ride.map_or(moved, |piece| to - piece.carries(self.before.at));
        streaks.drift = if idle > 3 { streaks.drift + slip } else { V::ZERO };
        let creep = touches.iter().filter(|_| ride.is_none()).map(|touch| touch.2.shift());
        streaks.creep = if idle > 3 { streaks.creep + creep.fold(0.0, f64::max) } else { 0.0 };
        if idle > 3 && (streaks.drift.length() > 0.1 * skin + 2.0 * streaks.creep || !on_floor) {
            fault(Kind::Drift, format!("{:.5} m, on a floor: {on_floor}", streaks.drift.length()));
            streaks.idle = 0;
        }
        if let (10, &[(gap, normal, piece)]) = (idle, &touches[..])
            && piece.walkable != Some(true)
            && !matches!(self.walker.form, Form::Hull(_) | Form::Compound(_))
            && (0.01..(self.walker.max_angle + 0.05).cos()).contains(&normal.dot(up))
        {
            // The edge of a stair may hold it, so the face must go on uphill.
            let uphill = self.body.gap(
                1.0,
                [to + up.reject_from(normal).normalize() * 3.0 * skin; 2],
                &piece.now,
            );
            if (uphill.0 - gap).abs() < 1e-6 && uphill.1.dot(normal) > 1.0 - 1e-7 {
                fault(Kind::Cling, format!("{:.1} degrees", normal.dot(up).acos().to_degrees()));
            }
        }
    }
}
