//! Walking, jumping and falling.

use super::aids::{Aided, Aids};
use super::crease;
use super::footing::{Footing, Stance};
use super::gait::Gait;
use super::slider::{Flow, Response, Rules, Side, Slider, goes_along};
use super::snap::{self, Stride};
use super::solver::Normals;
use super::support::{self, stands_on};
use super::sweep::{Contact, Hit, Sweep, Touch};
use super::tolerance::{LEAST_LEAN, depth};
use super::tread::has_tread;
use super::vector::{Maths, SlideVector};

/// A body that makes less than this share of its fall is held up, if only by its own pushing.
const HELD_STILL: f64 = 2.0e-3;

/// The response of a body that has feet.
pub(crate) struct Grounded<'a, V: SlideVector, T> {
    pub(super) gait: &'a Gait,
    pub(super) aided: Option<Aided<'a, V>>,
    pub rising: bool,
    /// The floor being walked on, and the one before it: in a gutter both hold the body.
    pub walking_on: Option<Contact<V, T>>,
    pub(super) floor_before: Option<Contact<V, T>>,
    /// Every surface met that is not walked on.
    pub(super) met: Normals<V>,
    /// Those of them that are always a floor, and those that never are, whatever their slope.
    pub(super) always_floors: Option<Normals<V>>,
    pub(super) never_floors: Option<Normals<V>>,
    /// The first and the last motion that were tried, since the last landing or step.
    pub(super) tried: Option<[V; 2]>,
    /// The walls that take from the velocity, if any do.
    brakes: Option<Normals<V>>,
    /// Whether the fall was stopped on the way, as by a floor whose edge the body then went over.
    has_landed: bool,
    /// Of the steep faces that a fall has met, the one that bears most.
    bearer: Option<Contact<V, T>>,
    /// Whether any of them leans, so that the fall goes down it.
    pub(super) has_met_slope: bool,
    /// Where a fall last met something.
    landed_at: Option<V>,
    /// The ceiling that stopped a rise.
    ceiling: Option<V>,
    /// Whether the last thing that happened was a step, which ends on its floor.
    pub(super) just_stepped: bool,
    /// Whether the move began part of the way up a slanted riser.
    began_on_riser: bool,
    /// How far steps have raised the body on the edge that it is on.
    pub(super) risen_on_edge: f64,
    /// Whether the body has walked off its floor and up a wall.
    climbs_wall: bool,
    /// Where the slide ended, before any snap.
    pub unsnapped: V,
    /// The floor that the move ended on.
    pub floor: Option<Contact<V, T>>,
    /// The height gained by steps that were climbed.
    pub stepped: f64,
    /// Whether gravity slid the body down something.
    pub slipped: bool,
}

impl<'a, V: SlideVector, T: Copy> Grounded<'a, V, T> {
    #[inline(always)]
    pub fn new(gait: &'a Gait) -> Self {
        Self {
            gait,
            aided: None,
            rising: false,
            always_floors: None,
            never_floors: None,
            unsnapped: V::zero(),
            walking_on: None,
            floor_before: None,
            met: Normals::new(),
            tried: None,
            brakes: None,
            has_landed: false,
            bearer: None,
            has_met_slope: false,
            landed_at: None,
            ceiling: None,
            just_stepped: false,
            began_on_riser: false,
            risen_on_edge: 0.0,
            climbs_wall: false,
            floor: None,
            stepped: 0.0,
            slipped: false,
        }
    }

    /// Turns on `aids` for a body whose origin starts at `height`.
    #[inline]
    pub fn use_aids(&mut self, aids: &'a Aids<'a, V>, height: f64) {
        self.aided = Some(Aided::new(aids, height));
    }

    /// Moves by `wish` from `footing`.
    #[inline]
    pub fn run<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        footing: &mut Footing<V, T>,
        stance: Stance,
        wish: V,
    ) {
        let (from, level) = (slider.position, wish.without(slider.rules.up));
        let leaves = |floor| goes_along(wish, support::tread(&slider.rules, floor));
        self.rising = slider.rules.is_rising(wish)
            || self.gait.keeps_momentum
                && stance == Stance::Air
                && footing.floor.as_ref().is_some_and(leaves);
        if !self.rising && footing.floor.is_some() {
            self.walking_on = footing.floor;
        } else if !self.rising && footing.leanings > 0 && stance != Stance::Air {
            self.walking_on = snap::hold_on_steep(slider, self.gait, footing, stance, level);
            self.began_on_riser = self.walking_on.is_some() && footing.edge.is_none();
        }
        // The snap gate: on a floor last tick, and not asked to go up.
        let snaps = !self.rising
            && stance != Stance::Air
            && (stance != Stance::Unknown || self.walking_on.is_some());

        let mut sweeps = slider.rules.max_slides;
        if let Some(floor) = &self.walking_on
            && goes_along(wish, -floor.normal)
        {
            slider.bump(*floor, Side::Floor, wish);
            if !self.gait.slides {
                sweeps = 0;
            }
        }
        slider.seeks_stairs = self.gait.steps_onto_one_ways && self.walking_on.is_some();
        let left = slider.slide(wish, sweeps, self);
        if self.aided.is_some() {
            self.fall_beside_brink(slider, left);
        }
        slider.seeks_stairs = false;
        self.unsnapped = slider.position;

        self.has_landed = self.floor.is_some() && !snaps;
        self.find_floor(slider, footing, from, wish, snaps);
    }

    /// Finds what holds the body where its `wish` has taken it, and puts it down on that.
    #[inline]
    fn find_floor<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        footing: &mut Footing<V, T>,
        from: V,
        wish: V,
        snaps: bool,
    ) {
        if self.just_stepped {
            self.floor = self.walking_on;
            return;
        }
        // A jump leaves the floor that it began on, however slowly.
        if self.rising && self.floor.is_none() {
            if self.gait.keeps_momentum && !slider.rules.is_rising(wish) {
                // A flight down from a slope may have been kept from leaving it.
                footing.feel(slider);
                self.floor = footing.floor.filter(|_| footing.rests(slider.rules.skin));
            }
            return;
        }
        if slider.position != from {
            footing.feel(slider);
        }
        let rules = &slider.rules;
        let flies_off = |floor: &Contact<V, T>| {
            !self.gait.snaps() && goes_along(wish, floor.normal) && self.stepped == 0.0
        };
        let is_left_alone = footing.rests(rules.skin)
            || self.rising
            || self.climbs_wall && self.walking_on.is_none()
            || footing.floor.as_ref().is_some_and(flies_off);
        if is_left_alone {
            self.floor = footing.floor;
        } else if snaps || self.walking_on.is_some() || footing.floor.is_some() {
            let reach = self.snap_reach(slider, footing, from, snaps);
            let stride = Stride { from, wish: wish.without(rules.up), reach };
            self.floor = self.snap(slider, footing, stride, snaps);
            if self.floor.is_none()
                && footing.leanings > 0
                && let Some(floor) = &self.walking_on
                && slider.rules.is_rising(slider.last_motion)
            {
                self.floor = snap::back_to_floor(slider, footing, floor.normal);
            }
        }
        if self.floor.is_none() && !self.rising {
            self.weigh_on_walls(&slider.rules, slider.position - from, wish);
        }
    }

    /// What the steep faces that were met do about gravity, after a move that went `travel`.
    #[inline]
    fn weigh_on_walls(&mut self, rules: &Rules<V>, travel: V, wish: V) {
        // What is never a floor stops the fall all the same.
        if self.bearer.is_some_and(|bearer| bearer.walkable == Some(false)) {
            self.has_landed |= travel.dot(rules.up) > HELD_STILL * wish.dot(rules.up);
            return;
        }
        let is_slippery = |lean: f64| lean > LEAST_LEAN && lean <= self.gait.slip_cos;
        let Some(bearer) = self.bearer.filter(|bearer| is_slippery(bearer.normal.dot(rules.up)))
        else {
            return;
        };
        if travel.length() < HELD_STILL * -wish.dot(rules.up) {
            self.floor = Some(Contact { normal: rules.up, face: rules.up, ..bearer });
        }
        // A fall that built up during a climb would undo it.
        self.has_landed |= !self.gait.block_on_wall && travel.dot(rules.up) > 0.0;
    }

    /// How far down to look for a floor, beyond what the move has risen since `from`.
    fn snap_reach<S: Sweep<V, Tag = T>>(
        &self,
        slider: &Slider<V, S>,
        footing: &Footing<V, T>,
        from: V,
        snaps: bool,
    ) -> f64 {
        let risen = |since: V| (slider.position - since).dot(slider.rules.up).max(0.0);
        // After a landing on a corner, the rest of the stride went up its tangent.
        let overshoot = self.landed_at.map_or(0.0, |landing| risen(landing) - risen(from));
        let is_on_riser = (self.stepped > 0.0 || self.began_on_riser) && footing.leanings > 0;
        let climb = if is_on_riser { self.gait.step_height } else { 0.0 };
        overshoot.max(climb).max(if snaps { self.gait.snap_depth() } else { 0.0 })
    }

    fn snap<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        footing: &Footing<V, T>,
        mut stride: Stride<V>,
        was_on_floor: bool,
    ) -> Option<Contact<V, T>> {
        let (gait, last_floor) = (self.gait, self.walking_on.as_ref());
        let mut found = snap::settle(slider, gait, last_floor, footing, &stride);
        if found.is_none() && was_on_floor && gait.seam_snap > stride.reach {
            stride.reach = gait.seam_snap;
            found = snap::settle(slider, gait, last_floor, footing, &stride);
        }
        // What kept gravity from moving the body is its floor, or it would hang there for good.
        if found.is_none()
            && (slider.position - stride.from).length() < depth::SLACK * slider.rules.skin
        {
            found = self.walking_on;
        }
        found
    }

    /// What the move leaves of `velocity`.
    pub fn velocity(&self, rules: &Rules<V>, mut velocity: V) -> V {
        let up = rules.up;
        if let Some(ceiling) = self.ceiling {
            let blocked = if self.gait.slide_on_ceiling { ceiling } else { -up };
            velocity = velocity - blocked.times(velocity.dot(blocked).min(0.0));
        }
        let landed = (self.floor.is_some() || self.has_landed) && !self.rising;
        if landed {
            velocity = velocity.without(up);
        }
        if let Some(walls) = &self.brakes {
            let level = velocity.without(up);
            velocity = if landed {
                walls.mapped(|wall| rules.upright(wall)).clip(level)
            } else {
                self.fall(rules, walls, velocity)
            };
        }
        velocity
    }

    fn stand_on(&mut self, floor: Contact<V, T>) {
        self.floor = Some(floor);
        if !self.rising {
            self.tried = self.tried.filter(|_| self.walking_on.is_some());
            self.floor_before = self.walking_on.replace(floor);
        }
    }

    /// What a wall does to a body that is not rising, apart from blocking it.
    fn meet_steep(&mut self, rules: &Rules<V>, wall: &Contact<V, T>, wish: &mut V) {
        let (lean, level) = (wall.normal.dot(rules.up), wish.without(rules.up));
        let leads_down =
            |wall: &Contact<V, T>| wall.walkable == Some(false) && !goes_along(level, -wall.normal);
        if self.walking_on.is_none() {
            self.has_met_slope |= lean > LEAST_LEAN;
            if let Some(floor) = crease::crease_floor(rules, &self.met, &mut self.bearer, *wall) {
                self.stand_on(floor);
            } else if lean > self.gait.slip_cos && wall.walkable.is_none() {
                *wish = wish.without(rules.up);
            }
        } else if (!self.gait.block_on_wall || leads_down(wall))
            && lean > LEAST_LEAN
            && let Some(floor) = self.walking_on.take()
        {
            // Allowed to climb walls, or come down onto what is no floor, the body leaves its floor and slides on both.
            self.met.push(floor.normal);
            self.bearer = Some(*wall);
            self.climbs_wall = true;
        }
    }
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Grounded<'_, V, S::Tag> {
    #[inline]
    fn steer(&mut self, slider: &Slider<V, S>, wish: V) -> V {
        let way = self.way(&slider.rules, wish);
        let way = self.without_turning_back(&slider.rules, way);
        self.slipped |= self.slips(&slider.rules, wish, way);
        way
    }

    #[inline(always)]
    fn advance(&mut self, slider: &mut Slider<V, S>, motion: V) -> Option<Hit<V, S::Tag>> {
        if self.aided.is_none() {
            slider.advance(motion)
        } else {
            self.advance_to_ledge(slider, motion)
        }
    }

    fn meet(
        &mut self,
        slider: &mut Slider<V, S>,
        contact: Contact<V, S::Tag>,
        remaining: V,
        wish: &mut V,
    ) -> Flow {
        let (rules, gait) = (slider.rules, self.gait);
        let mut side = rules.side(&contact);
        if side == Side::Wall && self.climb(slider, &contact, remaining, wish).is_some() {
            return if self.just_stepped { Flow::Stop } else { Flow::Climbed };
        }
        if contact.touch == Touch::OneWayStair && side != Side::Floor {
            slider.seeks_stairs = false;
            return Flow::Climbed;
        }
        let is_falling = self.walking_on.is_none() && !self.rising;
        if side == Side::Wall
            && is_falling
            && stands_on(slider, &contact, gait.step_height)
            && has_tread(slider, &contact, gait.min_step_width)
        {
            side = Side::Floor;
        }
        if side != Side::Floor && self.aided.is_some() && self.round_corner(slider, &contact, *wish)
        {
            return Flow::Climbed;
        }
        slider.bump(contact, side, remaining);
        if contact.walkable.is_some() {
            let is_floor = rules.is_floor(&contact);
            let alike = if is_floor { &mut self.always_floors } else { &mut self.never_floors };
            alike.get_or_insert_with(Normals::new).push(contact.normal);
        }
        if is_falling {
            self.landed_at = Some(slider.position);
        }

        if side != Side::Floor || self.rising {
            self.met.push(contact.normal);
        }
        if side == Side::Wall && gait.wall_cancels_velocity {
            rules
                .brake(&contact)
                .inspect(|&wall| self.brakes.get_or_insert_with(Normals::new).push(wall));
        }
        match side {
            Side::Floor => self.stand_on(contact),
            Side::Ceiling if self.rising => {
                self.ceiling = rules.brake(&contact);
                if !gait.slide_on_ceiling {
                    *wish = wish.without(rules.up);
                }
            }
            Side::Wall if !self.rising => self.meet_steep(&rules, &contact, wish),
            _ => {}
        }
        if gait.slides { Flow::Slide } else { Flow::Stop }
    }
}
