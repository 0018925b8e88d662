//! A character goes no further than it was asked to, no less far, and steadily.

use super::{Case, Piece, Streaks};
use crate::fault::Kind;
use crate::room::Walker;
use crate::{Q, V};

impl Case<'_> {
    pub fn distance(&self, fault: &mut impl FnMut(Kind, String)) {
        let Walker { skin, step, snap, max_angle, .. } = *self.walker;
        let (moved, asked, stride) =
            (self.after.at - self.before.at, self.wish.length(), self.level(self.wish).length());
        let (across, rise) = (self.level(moved).length(), moved.dot(self.up()));
        let stair = step.max(snap) + skin;
        let highest = self.wish.dot(self.up()).max(0.0)
            + asked * max_angle.tan()
            + stair * (1.0 + stride / 0.1);
        let lowest = asked + stair + skin + stride * (2.0 + max_angle.tan());
        let excess = (across - asked).max(rise - highest).max(-rise - lowest);
        if excess <= 0.5 * skin {
            return;
        }
        // A wedge multiplies a push, so pushes count eight times.
        let push = |piece: &&Piece| {
            let at = self.before.at;
            let gap = self.body.gap(1.0, [at; 2], &piece.was).0;
            let overlap = if gap > 0.0 {
                (skin - gap).max(0.0)
            } else {
                skin + 2.0 * self.depth(at, &piece.was)
            };
            let is_pushed = !piece.is_one_way() || gap > 0.0;
            (if is_pushed { overlap } else { 0.0 })
                + piece
                    .earlier
                    .into_iter()
                    .fold(piece.shift(), f64::max)
                    .max(piece.carries(at).distance(at))
        };
        if excess > 0.5 * skin + 8.0 * self.near.iter().map(push).fold(0.0, f64::max) {
            fault(
                Kind::TooFar,
                format!("asked {asked:.4} m, went {across:.4} across and {rise:.4} up"),
            );
        }
    }

    pub fn progress(&self, fault: &mut impl FnMut(Kind, String)) {
        let (up, skin, moved) = (self.up(), self.walker.skin, self.after.at - self.before.at);
        let (stride, is_rising) =
            (self.level(self.wish), self.wish.dot(up) > 1e-3 * self.wish.length());
        if is_rising || !self.before.on_floor {
            if moved.distance(self.wish) > 0.1 * skin
                && self.is_clear(self.wish, if is_rising { 0.95 } else { 1.3 })
            {
                fault(Kind::Stall, format!("in the air, {:.4} m off", moved.distance(self.wish)));
            }
            return;
        }
        let is_landed = self.before.velocity.dot(up) < 1e-3 && !self.input.drop;
        if !is_landed
            || stride.length() < 0.02 * skin
            || moved.dot(stride) > 0.1 * stride.length_squared()
        {
            return;
        }
        let mut floors: Vec<V> =
            self.touching(self.before.at, 1.1).iter().map(|touch| touch.1).collect();
        floors.retain(|normal| normal.dot(up) > (self.walker.max_angle - 0.03).cos());
        let is_open = |degrees: &f64| {
            let way = Q::from_axis_angle(up, degrees.to_radians())
                * stride.clamp_length(3.0 * skin, 0.1 + 3.0 * skin);
            floors.iter().any(|floor| {
                self.is_clear(way + up * (-floor.dot(way) / floor.dot(up)).max(0.0), 0.95)
            })
        };
        if moved.dot(stride.normalize()) < 0.03 && is_open(&0.0) {
            fault(
                Kind::Stall,
                format!("on a floor, went {:.4} m of {:.4}", moved.length(), stride.length()),
            );
        } else if !self.room.flat
            && moved.length() < 0.01 * stride.length().min(0.1)
            && let Some(degrees) = [20.0, -20.0, 40.0, -40.0, 60.0, -60.0].into_iter().find(is_open)
        {
            fault(Kind::Snag, format!("clear {degrees} degrees aside"));
        }
    }

    pub fn steadiness(
        &self,
        streaks: &mut Streaks,
        is_quiet: bool,
        fault: &mut impl FnMut(Kind, String),
    ) {
        let (moved, skin) = (self.after.at - self.before.at, self.walker.skin);
        let turns_back = moved.dot(streaks.last_move)
            < -0.5 * moved.length() * streaks.last_move.length()
            && moved.length() > 0.25 * skin;
        let is_steady = is_quiet && self.input == streaks.last_input;
        streaks.reversals =
            if is_steady { streaks.reversals << 1 | u32::from(turns_back) } else { 0 };
        if streaks.reversals.count_ones() >= 8 {
            fault(
                Kind::Shake,
                format!("by {:.4} m at {:.1} m/s", moved.length(), self.input.run.length()),
            );
            streaks.reversals = 0;
        }
        streaks.last_input = self.input;
        if moved.length() > 0.25 * skin {
            streaks.last_move = moved;
        }
    }
}
