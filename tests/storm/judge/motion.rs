//! A character goes no further than it was asked to, no less far, and steadily.

use super::{Case, Piece, Streaks};
use crate::fault::Kind;
use crate::room::{Controller, Options, Role, Walker};
use crate::{Q, V};

impl Case<'_> {
    pub fn distance(&self, fault: &mut impl FnMut(Kind, String)) {
        let Walker { skin, step, snap, .. } = *self.walker;
        let max_angle = self.steepest_floor();
        let (moved, asked, stride) =
            (self.after.at - self.before.at, self.wish.length(), self.level(self.wish).length());
        // With momentum, the level speed that is asked for on a slope is that along it, and a bend keeps that.
        let Options { keeps_momentum, corner, .. } = self.walker.options;
        let gain = if keeps_momentum && self.before.on_floor { 1.0 / max_angle.cos() } else { 1.0 };
        let (asked, stride) = (asked.max(stride * gain), stride * gain);
        // What it has from a platform that it left is as good as asked for.
        let kept = if self.before.on_floor {
            0.0
        } else {
            self.before.frame.length().max(self.after.frame.length()) / self.room.hertz
        };
        let (across, rise) = (self.level(moved).length(), moved.dot(self.up()));
        let stair = step.max(snap) + skin;
        let highest = self.wish.dot(self.up()).max(0.0)
            + asked * max_angle.tan()
            + stair * (1.0 + stride / 0.1);
        let lowest = asked + stair + skin + stride * (2.0 + max_angle.tan());
        let excess = (across - asked).max(rise - highest).max(-rise - lowest)
            - kept * (1.0 + max_angle.tan());
        // A move may be nudged round two corners.
        let excess = if corner > 0.0 { excess - 2.0 * (corner + skin) } else { excess };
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
        let (up, skin, moved) = (self.up(), self.walker.skin, self.after.at - self.start());
        let (stride, is_rising) =
            (self.level(self.wish), self.wish.dot(up) > 1e-3 * self.wish.length());
        let Options { keeps_momentum, ledge, .. } = self.walker.options;
        // With momentum, only a rise in the upward speed is a jump.
        let is_jump =
            !keeps_momentum || self.wish.dot(up) * self.room.hertz > self.before.velocity.dot(up);
        if ledge.is_some() && !(is_rising && is_jump) && self.may_be_at_ledge(stride) {
            return;
        }
        if is_rising && is_jump || !self.before.on_floor {
            // It keeps the frame of a platform that it has left, which may speed up or turn.
            let [was, now] = [self.before, self.after].map(|report| report.frame / self.room.hertz);
            let kept = if self.before.on_floor { V::ZERO } else { was };
            let doubt = if self.before.on_floor && self.ride().is_some() {
                self.tipping()
            } else if self.before.on_floor {
                // A crate under it may have carried it.
                2.0 * was.length().max(now.length())
            } else {
                was.distance(now) + 0.1 * was.length()
            };
            let off = moved.distance(self.wish + kept);
            // It may go with the frame first, and meet something on that leg.
            let skins = (doubt + kept.length()) / skin + if is_rising { 0.95 } else { 1.3 };
            if off > 0.1 * skin + doubt && self.is_clear(self.wish + kept, skins) {
                fault(Kind::Stall, format!("in the air, {off:.4} m off"));
            }
            return;
        }
        let is_landed = (keeps_momentum || self.before.velocity.dot(up) < 1e-3) && !self.input.drop;
        if !is_landed
            || stride.length() < 0.02 * skin + self.tipping()
            || moved.dot(stride) > 0.1 * stride.length_squared()
        {
            return;
        }
        let mut floors: Vec<V> = self
            .touching(self.start(), 1.1)
            .iter()
            .filter(|touch| touch.2.walkable != Some(false))
            .map(|touch| touch.1)
            .collect();
        floors.retain(|normal| normal.dot(up) > (self.walker.max_angle - 0.03).cos());
        // The drop-in projects all of its motion onto a slope, as Rapier's does, so gravity holds it back uphill.
        if self.room.controller == Controller::DropIn {
            let is_held_back = |floor: &V| {
                self.wish.reject_from(*floor).dot(stride) < 0.15 * stride.length_squared()
            };
            if floors.iter().any(is_held_back) {
                return;
            }
        }
        let is_open = |degrees: &f64| {
            let way = Q::from_axis_angle(up, degrees.to_radians())
                * stride.clamp_length(3.0 * skin, 0.1 + 3.0 * skin);
            !(ledge.is_some() && self.may_be_at_ledge(way))
                && floors.iter().any(|floor| {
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

    /// Whether the ground is anything but level, on the stride or within the body's width of its end.
    fn may_be_at_ledge(&self, stride: V) -> bool {
        let (up, skin) = (self.up(), self.walker.skin);
        let heading = stride.normalize_or_zero();
        let width = (self.body.tip(heading) - self.body.tip(-heading)).dot(heading);
        let is_held = |share: f64| {
            let at = self.start() + (stride + heading * (width + 2.0 * skin)) * share;
            self.touching(at, 1.1)
                .iter()
                .any(|(gap, normal, _)| *gap > 0.0 && normal.dot(up) > 0.999)
        };
        !(0..=32).all(|step| is_held(f64::from(step) / 32.0))
    }

    /// A walker that stays on ledges, and has not jumped, ends no lower than slopes and its drops lead.
    pub fn ledges(
        &self,
        streaks: &mut Streaks,
        is_quiet: bool,
        fault: &mut impl FnMut(Kind, String),
    ) {
        let Some(drop) = self.walker.options.ledge else { return };
        // A jump may brush a floor on its way up.
        let is_in_jump = !self.walker.options.keeps_momentum
            && self.wish.dot(self.up()) > 1e-3 * self.wish.length();
        let is_walking = is_quiet
            && !self.walker.options.climbs_walls
            && self.input.leap == 0.0
            && !is_in_jump
            && streaks.dropping == 0;
        // What it stood on may have gone off, and a steep face that it holds on to by pushing has no ledge.
        let holds = |touch: &(f64, V, &Piece)| {
            touch.0 <= 0.0 || touch.1.dot(self.up()) > self.steepest_floor().cos() - 0.01
        };
        let stood = || self.before.on_floor && self.touching(self.before.at, 1.5).iter().any(holds);
        let carry = self.start() - self.before.at;
        let start = if stood() || self.ride().is_some() {
            Some(self.start())
        } else {
            streaks.walked_from.map(|from| from + carry + self.before.frame / self.room.hertz)
        };
        streaks.walked_from = start.filter(|_| is_walking);
        let Some(way) = streaks.walked_from.map(|start| self.after.at - start) else { return };
        // Each stair that it clears is at least a tenth of a metre on, and a round foot rolls down by its radius.
        let (run, radius) = (self.level(way).length(), self.walker.girth);
        let deepest = drop * (1.0 + run / 0.1) + run * self.steepest_floor().tan() + radius;
        if -way.dot(self.up()) > deepest {
            fault(Kind::OverLedge, format!("{:.3} m down in {run:.3} m", -way.dot(self.up())));
            streaks.walked_from = None;
        }
    }

    pub fn steadiness(&self, streaks: &mut Streaks, fault: &mut impl FnMut(Kind, String)) {
        let in_world = self.after.at - self.before.at;
        let on_ride = self.ride().map(|_| self.after.at - self.start());
        // Two moves are compared as one observer sees them.
        let (moved, last) =
            on_ride.zip(streaks.last_move_on_ride).unwrap_or((in_world, streaks.last_move));
        // What strikes it throws it back, by as much as that moves in a tick, and it then falls as far again.
        let blow = self.disturbers().map(|piece| piece.stir()).fold(0.0, f64::max);
        let is_seen = moved.length() > 0.25 * self.walker.skin + 2.0 * blow;
        let turns_back = is_seen && moved.dot(last) < -0.5 * moved.length() * last.length();
        // A crate that shakes by itself shakes what it touches.
        let is_shaken = |piece: &&Piece| {
            matches!(piece.role, Some(Role::Crate { .. })) && piece.has_turned_back(self.after.at)
        };
        let turns_back = turns_back && !self.disturbers().any(is_shaken);
        let is_steady = self.input == streaks.last_input;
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
        if is_seen {
            (streaks.last_move, streaks.last_move_on_ride) = (in_world, on_ride);
        }
    }
}
