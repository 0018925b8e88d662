//! Walking, jumping and falling.

use super::assists::{AssistState, Assists};
use super::crease;
use super::ground::{GroundContacts, GroundState};
use super::planes::Normals;
use super::settings::WalkSettings;
use super::slider::{Flow, Response, Rules, Side, Slider, goes_along};
use super::snap::{self, Travelled};
use super::support::{self, stands_on};
use super::sweep::{Contact, Hit, Sweep, Touch};
use super::tolerance::{LEAST_LEAN, depth};
use super::tread::has_tread;
use super::vector::{Maths, SlideVector};

/// A body that makes less than this fraction of its fall is held up, if only by its own pushing.
const HELD_STILL: f64 = 2.0e-3;

/// The response of a body that has feet.
pub(crate) struct Walker<'a, V: SlideVector, T> {
    pub(crate) walk: &'a WalkSettings,
    pub(crate) assisted: Option<AssistState<'a, V>>,
    pub rising: bool,
    /// The floor being walked on, and the one before it: in a gutter both hold the body.
    pub walking_on: Option<Contact<V, T>>,
    pub(crate) floor_before: Option<Contact<V, T>>,
    /// Every surface met that is not walked on.
    pub(crate) met: Normals<V>,
    /// Those of them that are always a floor, and those that never are, whatever their slope.
    pub(crate) always_floors: Option<Normals<V>>,
    pub(crate) never_floors: Option<Normals<V>>,
    /// The first and the last motion that were tried, since the last landing or step.
    pub(crate) tried: Option<[V; 2]>,
    /// The walls that take from the velocity, if any do.
    brakes: Option<Normals<V>>,
    /// Whether the fall was stopped on the way, as by a floor whose edge the body then went over.
    has_landed: bool,
    /// Of the steep faces that a fall has met, the one that bears most.
    supporting: Option<Contact<V, T>>,
    /// Whether any of them leans, so that the fall goes down it.
    pub(crate) has_met_slope: bool,
    /// Where a fall last met something.
    landed_at: Option<V>,
    /// The ceiling that stopped a rise.
    ceiling: Option<V>,
    /// Whether the last thing that happened was a step, which ends on its floor.
    pub(crate) just_stepped: bool,
    /// Whether the move began part of the way up a slanted riser.
    began_on_riser: bool,
    /// How far steps have raised the body on the edge that it is on.
    pub(crate) risen_on_edge: f64,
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

impl<'a, V: SlideVector, T: Copy> Walker<'a, V, T> {
    #[inline(always)]
    pub fn new(walk: &'a WalkSettings) -> Self {
        Self {
            walk,
            assisted: None,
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
            supporting: None,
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

    /// Turns on `assists` for a body whose origin starts at `height`.
    #[inline]
    pub fn use_assists(&mut self, assists: &'a Assists<'a, V>, height: f64) {
        self.assisted = Some(AssistState::new(assists, height));
    }

    /// Moves by `desired` from `ground`.
    #[inline]
    pub fn run<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        ground: &mut GroundContacts<V, T>,
        ground_state: GroundState,
        desired: V,
    ) {
        let (from, horizontal) = (slider.position, desired.without(slider.rules.up));
        let leaves = |floor| goes_along(desired, support::tread(&slider.rules, floor));
        self.rising = slider.rules.is_rising(desired)
            || self.walk.keeps_momentum
                && ground_state == GroundState::Air
                && ground.floor.as_ref().is_some_and(leaves);
        if !self.rising && ground.floor.is_some() {
            self.walking_on = ground.floor;
        } else if !self.rising && ground.leanings > 0 && ground_state != GroundState::Air {
            self.walking_on =
                snap::hold_on_steep(slider, self.walk, ground, ground_state, horizontal);
            self.began_on_riser = self.walking_on.is_some() && ground.edge.is_none();
        }
        // The snap gate: on a floor last tick, and not asked to go up.
        let snaps = !self.rising
            && ground_state != GroundState::Air
            && (ground_state != GroundState::Unknown || self.walking_on.is_some());

        let mut sweeps = slider.rules.max_slides;
        if let Some(floor) = &self.walking_on
            && goes_along(desired, -floor.normal)
        {
            slider.collision(*floor, Side::Floor, desired);
            if !self.walk.slides {
                sweeps = 0;
            }
        }
        slider.seeks_stairs = self.walk.steps_onto_one_ways && self.walking_on.is_some();
        let left = slider.slide(desired, sweeps, self);
        if self.assisted.is_some() {
            self.fall_beside_ledge(slider, left);
        }
        slider.seeks_stairs = false;
        self.unsnapped = slider.position;

        self.has_landed = self.floor.is_some() && !snaps;
        self.find_floor(slider, ground, from, desired, snaps);
    }

    /// Finds what holds the body where its `desired` has taken it, and puts it down on that.
    #[inline]
    fn find_floor<S: Sweep<V, Tag = T>>(
        &mut self,
        slider: &mut Slider<V, S>,
        ground: &mut GroundContacts<V, T>,
        from: V,
        desired: V,
        snaps: bool,
    ) {
        if self.just_stepped {
            self.floor = self.walking_on;
            return;
        }
        // A jump leaves the floor that it began on, however slowly.
        if self.rising && self.floor.is_none() {
            if self.walk.keeps_momentum && !slider.rules.is_rising(desired) {
                // A flight down from a slope may have been kept from leaving it.
                ground.probe(slider);
                self.floor = ground.floor.filter(|_| ground.rests(slider.rules.skin));
            }
            return;
        }
        if slider.position != from {
            ground.probe(slider);
        }
        let rules = &slider.rules;
        let flies_off = |floor: &Contact<V, T>| {
            !self.walk.snaps() && goes_along(desired, floor.normal) && self.stepped == 0.0
        };
        let is_left_alone = ground.rests(rules.skin)
            || self.rising
            || self.climbs_wall && self.walking_on.is_none()
            || ground.floor.as_ref().is_some_and(flies_off);
        if is_left_alone {
            self.floor = ground.floor;
        } else if snaps || self.walking_on.is_some() || ground.floor.is_some() {
            let reach = self.snap_reach(slider, ground, from, snaps);
            let horizontal_motion = Travelled { from, desired: desired.without(rules.up), reach };
            self.floor = self.snap(slider, ground, horizontal_motion, snaps);
            if self.floor.is_none()
                && ground.leanings > 0
                && let Some(floor) = &self.walking_on
                && slider.rules.is_rising(slider.last_motion)
            {
                self.floor = snap::back_to_floor(slider, ground, floor.normal);
            }
        }
        if self.floor.is_none() && !self.rising {
            self.weigh_on_walls(&slider.rules, slider.position - from, desired);
        }
    }

    /// What the steep faces that were met do about gravity, after a move that went `travel`.
    #[inline]
    fn weigh_on_walls(&mut self, rules: &Rules<V>, travel: V, desired: V) {
        // What is never a floor stops the fall all the same.
        if self.supporting.is_some_and(|supporting| supporting.walkable == Some(false)) {
            self.has_landed |= travel.dot(rules.up) > HELD_STILL * desired.dot(rules.up);
            return;
        }
        let is_slippery = |lean: f64| lean > LEAST_LEAN && lean <= self.walk.slip_cos;
        let Some(supporting) =
            self.supporting.filter(|supporting| is_slippery(supporting.normal.dot(rules.up)))
        else {
            return;
        };
        if travel.length() < HELD_STILL * -desired.dot(rules.up) {
            self.floor = Some(Contact { normal: rules.up, face: rules.up, ..supporting });
        }
        // A fall that built up during a climb would undo it.
        self.has_landed |= !self.walk.block_on_wall && travel.dot(rules.up) > 0.0;
    }

    /// How far down to look for a floor, beyond what the move has risen since `from`.
    fn snap_reach<S: Sweep<V, Tag = T>>(
        &self,
        slider: &Slider<V, S>,
        ground: &GroundContacts<V, T>,
        from: V,
        snaps: bool,
    ) -> f64 {
        let risen = |since: V| (slider.position - since).dot(slider.rules.up).max(0.0);
        // After a landing on a corner, the rest of the horizontal motion went up its tangent.
        let overshoot = self.landed_at.map_or(0.0, |landing| risen(landing) - risen(from));
        let is_on_riser = (self.stepped > 0.0 || self.began_on_riser) && ground.leanings > 0;
        let climb = if is_on_riser { self.walk.step_height } else { 0.0 };
        overshoot.max(climb).max(if snaps { self.walk.snap_depth() } else { 0.0 })
    }

    fn snap<S: Sweep<V, Tag = T>>(
        &self,
        slider: &mut Slider<V, S>,
        ground: &GroundContacts<V, T>,
        mut horizontal_motion: Travelled<V>,
        was_on_floor: bool,
    ) -> Option<Contact<V, T>> {
        let (walk, last_floor) = (self.walk, self.walking_on.as_ref());
        let mut found = snap::settle(slider, walk, last_floor, ground, &horizontal_motion);
        if found.is_none() && was_on_floor && walk.seam_snap > horizontal_motion.reach {
            horizontal_motion.reach = walk.seam_snap;
            found = snap::settle(slider, walk, last_floor, ground, &horizontal_motion);
        }
        // What kept gravity from moving the body is its floor, or it would hang there for good.
        if found.is_none()
            && (slider.position - horizontal_motion.from).length()
                < depth::SLACK * slider.rules.skin
        {
            found = self.walking_on;
        }
        found
    }

    /// What the move leaves of `velocity`.
    pub fn velocity(&self, rules: &Rules<V>, mut velocity: V) -> V {
        let up = rules.up;
        if let Some(ceiling) = self.ceiling {
            let blocked = if self.walk.slide_on_ceiling { ceiling } else { -up };
            velocity = velocity - blocked.times(velocity.dot(blocked).min(0.0));
        }
        let landed = (self.floor.is_some() || self.has_landed) && !self.rising;
        if landed {
            velocity = velocity.without(up);
        }
        if let Some(walls) = &self.brakes {
            let horizontal = velocity.without(up);
            velocity = if landed {
                walls.mapped(|wall| rules.upright(wall)).clip(horizontal)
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
    fn meet_steep(&mut self, rules: &Rules<V>, wall: &Contact<V, T>, desired: &mut V) {
        let (lean, horizontal) = (wall.normal.dot(rules.up), desired.without(rules.up));
        let leads_down = |wall: &Contact<V, T>| {
            wall.walkable == Some(false) && !goes_along(horizontal, -wall.normal)
        };
        if self.walking_on.is_none() {
            self.has_met_slope |= lean > LEAST_LEAN;
            if let Some(floor) = crease::crease_floor(rules, &self.met, &mut self.supporting, *wall)
            {
                self.stand_on(floor);
            } else if lean > self.walk.slip_cos && wall.walkable.is_none() {
                *desired = desired.without(rules.up);
            }
        } else if (!self.walk.block_on_wall || leads_down(wall))
            && lean > LEAST_LEAN
            && let Some(floor) = self.walking_on.take()
        {
            // Allowed to climb walls, or come down onto what is no floor, the body leaves its floor and slides on both.
            self.met.push(floor.normal);
            self.supporting = Some(*wall);
            self.climbs_wall = true;
        }
    }
}

impl<V: SlideVector, S: Sweep<V>> Response<V, S> for Walker<'_, V, S::Tag> {
    #[inline]
    fn steer(&mut self, slider: &Slider<V, S>, desired: V) -> V {
        let motion = self.steered(&slider.rules, desired);
        let motion = self.without_turning_back(&slider.rules, motion);
        self.slipped |= self.slips(&slider.rules, desired, motion);
        motion
    }

    #[inline(always)]
    fn advance(&mut self, slider: &mut Slider<V, S>, motion: V) -> Option<Hit<V, S::Tag>> {
        if self.assisted.is_none() {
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
        desired: &mut V,
    ) -> Flow {
        let (rules, walk) = (slider.rules, self.walk);
        let mut side = rules.side(&contact);
        if side == Side::Wall && self.climb(slider, &contact, remaining, desired).is_some() {
            return if self.just_stepped { Flow::Stop } else { Flow::Climbed };
        }
        if contact.touch == Touch::OneWayStair && side != Side::Floor {
            slider.seeks_stairs = false;
            return Flow::Climbed;
        }
        let is_falling = self.walking_on.is_none() && !self.rising;
        if side == Side::Wall
            && is_falling
            && stands_on(slider, &contact, walk.step_height)
            && has_tread(slider, &contact, walk.min_step_width)
        {
            side = Side::Floor;
        }
        if side != Side::Floor
            && self.assisted.is_some()
            && self.round_corner(slider, &contact, *desired)
        {
            return Flow::Climbed;
        }
        slider.collision(contact, side, remaining);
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
        if side == Side::Wall && walk.wall_cancels_velocity {
            rules
                .brake(&contact)
                .inspect(|&wall| self.brakes.get_or_insert_with(Normals::new).push(wall));
        }
        match side {
            Side::Floor => self.stand_on(contact),
            Side::Ceiling if self.rising => {
                self.ceiling = rules.brake(&contact);
                if !walk.slide_on_ceiling {
                    *desired = desired.without(rules.up);
                }
            }
            Side::Wall if !self.rising => self.meet_steep(&rules, &contact, desired),
            _ => {}
        }
        if walk.slides { Flow::Slide } else { Flow::Stop }
    }
}
