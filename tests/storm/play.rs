//! Plays a room, and has each move judged.

use crate::convex::Figure;
use crate::engine::{self, Engine, Report};
use crate::fault::{Fault, Kind};
use crate::form::Form;
use crate::judge::{Case, Piece, Streaks};
use crate::room::{Controller, GRAVITY, Role, Room};
use crate::{Q, V};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The judge's distances agree with Parry's to this, in metres.
const AGREEMENT: f64 = 0.01;

type Poses = Vec<(V, Q)>;

#[derive(Default)]
pub struct Outcome {
    pub faults: Vec<Fault>,
    /// The characters, and the poses of the solids, at the start of each tick.
    pub history: Vec<(Vec<Report>, Poses)>,
    /// How many moves were made, and how many of them so near to a moving body that only some checks apply.
    pub moves: usize,
    pub disturbed: usize,
    is_stepping: bool,
}

pub fn run(room: &Room) -> Outcome {
    run_with(room, false)
}

/// With `rollbacks`, the characters now and then play on in another way, and are taken back.
pub fn run_with(room: &Room, rollbacks: bool) -> Outcome {
    let mut outcome = Outcome::default();
    if let Err(panic) =
        catch_unwind(AssertUnwindSafe(|| Game::new(room).play(&mut outcome, rollbacks)))
    {
        let kind = if outcome.is_stepping { Kind::StepPanic } else { Kind::Broke };
        let note = panic
            .downcast_ref::<&str>()
            .map(|text| text.to_string())
            .or(panic.downcast_ref().cloned());
        let tick = room.ticks.start + outcome.history.len().saturating_sub(1);
        outcome.faults.push(Fault { kind, tick, walker: 0, note: note.unwrap_or_default() });
    }
    outcome
}

struct Game<'a> {
    room: &'a Room,
    engine: Box<dyn Engine>,
    bodies: Vec<Figure>,
    reports: Vec<Report>,
    streaks: Vec<Streaks>,
    pieces: Vec<Piece>,
}

impl<'a> Game<'a> {
    fn new(room: &'a Room) -> Self {
        let engine = engine::build(room);
        let bodies: Vec<_> = (0..room.walkers.len()).map(|index| room.body(index)).collect();
        let reports: Vec<_> = room
            .walkers
            .iter()
            .map(|w| Report { at: w.at, velocity: w.velocity, ..Report::default() })
            .collect();
        let mut pieces = Vec::new();
        let mut add = |role, owner, parts: Vec<_>, pose| {
            for (part, now) in parts.into_iter().enumerate() {
                pieces.push(Piece {
                    role,
                    owner,
                    walkable: Option::and_then(role, |_| room.solids[owner].walkable),
                    part,
                    was: Clone::clone(&now),
                    now,
                    poses: [pose; 2],
                    earlier: [0.0; 2],
                    earlier_poses: [pose; 2],
                });
            }
        };
        for (owner, solid) in room.solids.iter().enumerate() {
            let (pose, at) = (engine.pose(owner), reports[0].at);
            let own = room.pieces(solid, pose);
            // Parry is exact only for points, and not for hulls.
            if !matches!(solid.form, Form::Hull(_))
                && room.ticks.start == 0
                && !room.ticks.is_empty()
            {
                let ours = own
                    .iter()
                    .map(|piece| bodies[0].gap(0.0, [at; 2], piece).0)
                    .fold(f64::MAX, f64::min);
                assert!(
                    (ours - engine.distance(owner, at)).abs() < AGREEMENT,
                    "the judge sees another room"
                );
            }
            add(Some(solid.role), owner, own, pose);
        }
        for (owner, report) in reports.iter().enumerate() {
            let pose = (report.at, Q::IDENTITY);
            add(None, owner, bodies[owner].0.iter().map(|part| part.placed(pose)).collect(), pose);
        }
        Self {
            room,
            engine,
            streaks: vec![Streaks::default(); bodies.len()],
            bodies,
            reports,
            pieces,
        }
    }

    fn play(&mut self, outcome: &mut Outcome, rollbacks: bool) {
        let room = self.room;
        for tick in room.ticks.clone() {
            if rollbacks && tick % 20 == 19 {
                self.engine.mispredict(-room.walkers[0].script[tick].run - room.up());
            }
            let before = self.reports.clone();
            outcome.history.push((
                before.clone(),
                (0..room.solids.len()).map(|solid| self.engine.pose(solid)).collect(),
            ));
            for (index, solid) in room.solids.iter().enumerate() {
                if let Role::Mover { .. } = solid.role {
                    self.engine.aim(index, solid.pose((tick + 1) as f64 / room.hertz));
                }
            }
            let wishes: Vec<_> = (0..before.len()).map(|walker| self.walk(walker, tick)).collect();
            outcome.is_stepping = true;
            self.engine.step();
            outcome.is_stepping = false;
            self.follow_loose_pieces();

            for (walker, (before, wish)) in before.iter().zip(wishes).enumerate() {
                let (faults, is_disturbed) = self.judge(walker, tick, before, wish);
                outcome.moves += 1;
                outcome.disturbed += usize::from(is_disturbed);
                let is_lost = faults.iter().any(|fault| fault.kind <= Kind::InMover);
                outcome.faults.extend(faults);
                // A game ends a crush. A body that is lost starts afresh too, so that one fault counts once.
                let crushed = &mut self.streaks[walker].crushed;
                *crushed = if self.reports[walker].crushed { *crushed + 1 } else { 0 };
                if (is_lost || *crushed > 2) && self.respawn(walker, tick).is_none() {
                    return;
                }
            }
        }
    }

    /// Moves one character as its player says, and returns the motion that was asked for.
    fn walk(&mut self, walker: usize, tick: usize) -> V {
        let (room, report) = (self.room, &mut self.reports[walker]);
        let (input, up, dt) = (room.walkers[walker].script[tick], room.up(), 1.0 / room.hertz);
        let rise = match room.controller {
            Controller::DropIn if report.on_floor && !room.walkers[walker].options.always_falls => {
                input.leap.max(report.velocity.dot(up) - GRAVITY * dt).max(0.0)
            }
            _ if input.leap != 0.0 => input.leap,
            Controller::Floating => 0.0,
            _ => report.velocity.dot(up) - GRAVITY * dt,
        };
        let velocity = input.run + up * rise.clamp(-100.0, 100.0);
        *report = self.engine.walk(walker, velocity, input.drop).unwrap();
        velocity * dt
    }

    fn follow_loose_pieces(&mut self) {
        for piece in self.pieces.iter_mut().filter(|piece| piece.is_loose()) {
            let (pose, now) = match piece.role {
                Some(_) => (
                    self.engine.pose(piece.owner),
                    &self.room.solids[piece.owner].form.pieces(self.room.flat)[0],
                ),
                None => (
                    (self.reports[piece.owner].at, Q::IDENTITY),
                    &self.bodies[piece.owner].0[piece.part],
                ),
            };
            piece.earlier = [piece.earlier[1], piece.shift()];
            piece.was = std::mem::replace(&mut piece.now, now.placed(pose));
            piece.earlier_poses = [piece.earlier_poses[1], piece.poses[0]];
            piece.poses = [piece.poses[1], pose];
        }
    }

    fn judge(&mut self, index: usize, tick: usize, before: &Report, wish: V) -> (Vec<Fault>, bool) {
        let (room, body, after) = (self.room, &self.bodies[index], &self.reports[index]);
        let walker = &room.walkers[index];
        let path = [before.at, after.at];
        let reach = wish.length()
            + before.frame.length() / room.hertz
            + walker.step.max(walker.snap)
            + 6.0 * walker.skin
            + 0.1;
        let near = self.pieces.iter().filter(|piece| {
            !piece.is_of_walker(index)
                && (body.nears(path, &piece.now, reach)
                    || piece.is_loose() && body.nears(path, &piece.was, reach))
        });
        let case = Case {
            room,
            walker,
            body,
            near: near.collect(),
            input: walker.script[tick],
            wish,
            before,
            after,
        };
        let mut faults = Vec::new();
        case.judge(&mut self.streaks[index], &mut |kind, note| {
            faults.push(Fault { kind, tick, walker: index, note })
        });
        (faults, case.is_disturbed())
    }

    /// `None` if there is no free place.
    fn respawn(&mut self, walker: usize, tick: usize) -> Option<()> {
        let body = &self.bodies[walker];
        let at = self.room.free_place(body, self.pieces.iter().map(|piece| &piece.now), tick)?;
        self.engine.teleport(walker, at);
        self.reports[walker] = Report { at, ..Report::default() };
        self.streaks[walker] = Streaks::default();
        // Another may have stood on it.
        self.streaks.iter_mut().for_each(|other| other.idle = 0);
        for own in self.pieces.iter_mut().filter(|piece| piece.is_of_walker(walker)) {
            own.now = body.0[own.part].placed((at, Q::IDENTITY));
            own.poses[1].0 = at;
        }
        Some(())
    }
}
