//! Builds the room of a seed.

use crate::convex::Figure;
use crate::dice::Dice;
use crate::form::{Form, axes, corners};
use crate::room::{Controller, Role, Room, Solid};
use crate::{Q, V};
use fastrand::Rng;

/// What is added to a fixed level. `options` adds nothing, and turns switches from their defaults.
const FAMILIES: [&str; 7] = ["fixed", "movers", "crates", "crowd", "one-way", "all", "options"];

impl Room {
    /// Even seeds are 2D and odd ones 3D, where the controller has both. `seed / 2 % 7` is the family.
    pub fn new(seed: u64, controller: Controller) -> Self {
        let flat =
            seed.is_multiple_of(2) || matches!(controller, Controller::Planar | Controller::Slide);
        let family = FAMILIES[(seed / 2 % 7) as usize];
        let has = |name| {
            (family == name || family == "all")
                && (controller.is_body()
                    || name == "movers"
                    || controller == Controller::Slide && name == "one-way")
        };
        let dice =
            &mut Dice { rng: Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)), flat };
        let tilt = if dice.chance(0.3) { dice.lean(3.1) } else { Q::IDENTITY };
        let half = dice.vector(
            [if flat { 5.0 } else { 3.0 }, 2.0, 3.0],
            [if flat { 9.0 } else { 5.0 }, 3.0, 5.0],
        );
        let hertz = dice.pick(&[30.0, 50.0, 60.0, 60.0, 120.0, 144.0, 240.0]);
        let ticks = (8.0 * hertz).min(800.0) as usize;
        let count = if has("crowd") { dice.rng.usize(2..5) } else { 1 };
        let has_options = family == "options" && controller.is_body();
        let walkers =
            (0..count).map(|_| dice.walker(controller, tilt, hertz, ticks, has_options)).collect();
        let mut room = Self {
            seed,
            controller,
            flat,
            tilt,
            half,
            is_closed: true,
            hertz,
            ticks: 0..ticks,
            solids: Vec::new(),
            walkers,
        };
        room.add_walls(dice);
        let walls = room.solids.len();
        room.add_features(dice);
        let features = walls..room.solids.len();
        if has("movers") {
            room.add_movers(dice);
        }
        if has("crates") {
            room.add_crates(dice);
        }
        if has("one-way") {
            room.add_one_ways(dice);
        }
        if controller.is_body() {
            room.walkers.iter_mut().for_each(|walker| dice.aid(&mut walker.options));
            for feature in &mut room.solids[features] {
                feature.walkable = dice.chance(0.06).then(|| dice.rng.bool());
            }
        }
        room.place_walkers();
        room
    }

    fn add(&mut self, form: Form, at: V, turn: Q, role: Role) {
        self.solids.push(Solid {
            form,
            at: self.tilt * at,
            turn: self.tilt * turn,
            role,
            walkable: None,
            is_oriented: false,
        });
    }

    /// A place clear of the walls, from `low` to `high` over the floor.
    fn spot(&self, dice: &mut Dice, low: f64, high: f64) -> V {
        dice.vector(
            [0.8 - self.half.x, low, 0.8 - self.half.z],
            [self.half.x - 0.8, high, self.half.z - 0.8],
        )
    }

    /// The fastest that a body may come at these characters by default, with a fifth to spare.
    fn speed_limit(&self) -> f64 {
        let reaches = self.walkers.iter().map(|walker| walker.girth.max(25.0 * walker.skin));
        reaches.fold(f64::MAX, f64::min) * 0.8 * self.hertz
    }

    fn add_walls(&mut self, dice: &mut Dice) {
        let Self { flat, half, .. } = *self;
        let is_thin = dice.chance(0.5);
        for (axis, side) in
            (0..if flat { 2 } else { 3 }).flat_map(|axis| [(axis, 1.0), (axis, -1.0)])
        {
            let (out, mut size) = (V::AXES[axis] * side, (half + 0.5) * axes(flat));
            size[axis] = if is_thin { 0.0 } else { 0.5 };
            let mut points = corners(V::ZERO, size);
            points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
            points.dedup();
            let mut facets: Vec<_> =
                points.windows(if flat { 2 } else { 3 }).map(<[V]>::to_vec).collect();
            for facet in &mut facets {
                let front = (facet[1] - facet[0])
                    .cross(facet.get(2).map_or(V::Z, |third| third - facet[0]));
                if front.dot(out) > 0.0 {
                    facet.reverse();
                }
            }
            let sheet = Form::Mesh(facets);
            let at = V::Y * half.y + out * (half[axis] + size[axis]);
            self.add(
                if is_thin { sheet } else { Form::Cuboid(size) },
                at,
                Q::IDENTITY,
                Role::Fixed,
            );
        }
        self.solids.iter_mut().for_each(|wall| wall.is_oriented = is_thin);
    }

    fn add_features(&mut self, dice: &mut Dice) {
        let (flat, body) = (self.flat, Figure(self.walkers[0].form.pieces(self.flat)));
        let tall = body.tip(V::Y).y - body.tip(V::NEG_Y).y;
        for _ in 0..dice.rng.u8(2..if flat { 7 } else { 11 }) {
            let at = self.spot(dice, 0.0, 0.0);
            for (form, at, turn) in dice.feature(at, tall) {
                self.add(form, at, turn, Role::Fixed);
            }
        }
    }

    fn add_movers(&mut self, dice: &mut Dice) {
        let (flat, tilt, limit) = (self.flat, self.tilt, self.speed_limit());
        for _ in 0..dice.rng.u8(1..5) {
            let size = if dice.chance(0.7) {
                dice.vector([0.6, 0.02, 0.6], [2.0, 0.3, 2.0])
            } else {
                dice.vector([0.02, 0.5, 0.5], [0.5, 1.2, 1.5])
            };
            let (speed, style) = (dice.num(0.3, 8.0).min(limit) / 2.0, dice.rng.u8(..5));
            let swing = if style == 0 { V::ZERO } else { dice.around(2.0) };
            let spin = match style {
                0 | 1 => dice.spin(1.0),
                2 if !flat => V::Y,
                _ => V::ZERO,
            };
            let spin = spin.normalize_or_zero() * speed / size.length();
            let role = Role::Mover {
                swing: tilt * swing,
                rate: speed / swing.length().max(0.3),
                spin: tilt * spin,
                one_way: false,
            };
            self.add(Form::Cuboid(size), self.spot(dice, 0.0, 1.5), dice.yaw(), role);
        }
    }

    fn add_crates(&mut self, dice: &mut Dice) {
        for _ in 0..dice.rng.u8(2..7) {
            let form = if dice.chance(0.2) {
                Form::Capsule(0.0, dice.num(0.1, 0.5))
            } else {
                dice.slab([0.1; 3], [0.5; 3])
            };
            let mass = dice.pick(&[1.0, 10.0, 30.0, 100.0, 500.0]);
            self.add(form, self.spot(dice, 0.9, 3.0), dice.lean(1.0), Role::Crate { mass });
        }
    }

    fn add_one_ways(&mut self, dice: &mut Dice) {
        let (tilt, limit) = (self.tilt, self.speed_limit());
        for _ in 0..dice.rng.u8(3..9) {
            let turn = if dice.chance(0.4) { dice.lean(0.3) } else { dice.yaw() };
            let (swing, speed) = (dice.around(1.5), dice.num(0.3, 5.0).min(limit));
            let lift = Role::Mover {
                swing: tilt * swing,
                rate: speed / swing.length().max(0.3),
                spin: V::ZERO,
                one_way: true,
            };
            let role = if dice.chance(0.15) { lift } else { Role::OneWay };
            self.add(
                dice.slab([0.5, 0.01, 0.5], [2.5, 0.2, 2.5]),
                self.spot(dice, 0.1, 2.0),
                turn,
                role,
            );
        }
    }

    fn place_walkers(&mut self) {
        let mut taken: Vec<_> =
            self.solids.iter().flat_map(|solid| self.pieces(solid, solid.pose(0.0))).collect();
        for index in 0..self.walkers.len() {
            let body = self.body(index);
            match self.free_place(&body, taken.iter(), index) {
                Some(at) => self.walkers[index].at = at,
                None => self.ticks = 0..0,
            }
            taken.extend(
                body.0.iter().map(|part| part.placed((self.walkers[index].at, Q::IDENTITY))),
            );
        }
    }
}
