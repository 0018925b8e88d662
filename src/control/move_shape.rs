//! `move_shape`.

use super::controller::{KinematicCharacterController, LEAST_OFFSET, Size, resolve};
use super::phases::{Carrier, DropRequest, Ground, carry, depenetrate, find_frame};
use super::platform;
use super::prelude::*;
use super::rapier::control::{CharacterCollision, EffectiveCharacterMovement};
use super::rapier::parry::query::ShapeCastStatus;
use super::world::{
    Clock, Filter, Kept, Mover, OneWays, Outlook, OwnColliders, Scratch, Surfaces, WorldCollision,
    WorldSlider, WorldSweep,
};
use crate::error::MAX_MOVE_IN_SKINS;
use crate::slide::{
    GroundState, LEAST_LEAN, Pace, Rules, WalkSettings, limit_cosine, slide_on_foot, snap, stride,
};
use std::f64::consts::FRAC_PI_2;

/// As many as Rapier's controller allows itself.
const MAX_SLIDES: u32 = 20;

const NO_MOVEMENT: EffectiveCharacterMovement = EffectiveCharacterMovement {
    translation: Vector::ZERO,
    grounded: false,
    is_sliding_down_slope: false,
};

/// A move, and the floor that it ends on.
type Moved = (EffectiveCharacterMovement, Option<ColliderHandle>);

impl KinematicCharacterController {
    /// Works out how far `character_shape` at `character_pos` gets along `desired_translation`
    /// (world units), and calls `events` for each thing that it meets, in order.
    ///
    /// The filter in `queries` should leave out the character's own collider. If it leaves out none, a
    /// collider of the same shape in the same place is taken for that. Sensors and disabled colliders never block. Non-finite input gives no movement, nor does a level with
    /// [too many pieces](crate::MAX_PIECES) in one place.
    ///
    /// `dt` is the length of the coming step, in seconds. A kinematic platform carries the shape
    /// exactly if its target or velocity is set before this call. Otherwise the shape trails
    /// it by one tick.
    pub fn move_shape(
        &self,
        dt: Real,
        queries: &QueryPipeline,
        character_shape: &dyn Shape,
        character_pos: &Pose,
        desired_translation: Vector,
        events: impl FnMut(CharacterCollision),
    ) -> EffectiveCharacterMovement {
        let params = Clock::unlimited(dt);
        self.move_shape_with(
            &params,
            queries,
            character_shape,
            character_pos,
            desired_translation,
            events,
        )
    }

    /// [`move_shape`](Self::move_shape) before a step with `params`. If those are not the defaults, this
    /// keeps a rider exactly on a velocity-based platform, whose pose depends on them by roundings.
    pub fn move_shape_with(
        &self,
        params: &IntegrationParameters,
        queries: &QueryPipeline,
        character_shape: &dyn Shape,
        character_pos: &Pose,
        desired_translation: Vector,
        events: impl FnMut(CharacterCollision),
    ) -> EffectiveCharacterMovement {
        let level = (params, &Surfaces::new());
        self.move_shape_among(
            level,
            queries,
            character_shape,
            character_pos,
            desired_translation,
            events,
        )
        .0
    }

    /// [`move_shape_with`](Self::move_shape_with) in a level whose one-ways and special floors are in `surfaces`.
    /// It also returns the floor that the shape ends on.
    pub fn move_shape_among(
        &self,
        (params, surfaces): (&IntegrationParameters, &Surfaces),
        queries: &QueryPipeline,
        character_shape: &dyn Shape,
        character_pos: &Pose,
        desired_translation: Vector,
        mut events: impl FnMut(CharacterCollision),
    ) -> (EffectiveCharacterMovement, Option<ColliderHandle>) {
        self.try_move(
            (params, surfaces),
            queries,
            character_shape,
            character_pos,
            desired_translation,
            &mut events,
        )
        .unwrap_or((NO_MOVEMENT, None))
    }

    pub(super) fn rules_and_walk(
        &self,
        size: &Size,
    ) -> Option<(Rules<'static, DVec>, WalkSettings)> {
        let Size { up, height, width, skin } = *size;
        let cosine = |angle: Real| limit_cosine(f64::from(angle).clamp(0.0, FRAC_PI_2));
        let (climb, slip) = (self.max_slope_climb_angle, self.min_slope_slide_angle);
        let rules =
            Rules { up, skin, floor_cos: cosine(climb), max_slides: MAX_SLIDES, constraint: None };
        let lengths = [
            self.snap_to_ground.map(|snap| resolve(snap, height)),
            self.autostep.map(|step| resolve(step.max_height, height)),
            self.autostep.map(|step| resolve(step.min_width, width)),
        ];
        if climb.is_nan() || slip.is_nan() || lengths.iter().flatten().any(|length| length.is_nan())
        {
            return None;
        }
        let [snap, step_height, min_step_room] =
            lengths.map(|length| length.unwrap_or(0.0).min(MAX_MOVE_IN_SKINS * skin));
        let slip_cos = if slip == climb { rules.floor_cos } else { cosine(slip) };
        let usual = WalkSettings::new(&rules, snap, step_height);
        let walk = WalkSettings {
            min_step_width: usual.min_step_width.min(min_step_room),
            min_step_room,
            pace: Pace::Projected,
            slip_cos,
            slides: self.slide,
            remembers_edges: false,
            ..usual
        };
        Some((rules, walk))
    }

    fn try_move(
        &self,
        (params, surfaces): (&IntegrationParameters, &Surfaces),
        queries: &QueryPipeline,
        shape: &dyn Shape,
        pose: &Pose,
        desired: Vector,
        events: &mut dyn FnMut(CharacterCollision),
    ) -> Option<Moved> {
        let size = self.size_of(shape)?;
        let (rules, walk) = self.rules_and_walk(&size)?;
        let speck = Ball::new((LEAST_OFFSET * size.skin) as Real);
        let swept = if size.height + size.width > 0.0 { shape } else { &speck };
        let is_finite = params.dt.is_finite() && pose.is_finite() && desired.is_finite();
        let clock = is_finite.then(|| Clock::new(params.dt.max(0.0).into(), params))?;
        let (origin, desired) = (
            to_f64(pose.translation),
            to_f64(desired).clamp_length_max(MAX_MOVE_IN_SKINS * rules.skin),
        );
        let is_other = |_, collider: &Collider| !is_character_itself(collider, shape, pose);
        let leaves_one_out = queries.filter.exclude_collider.is_some()
            || queries.filter.exclude_rigid_body.is_some();
        let one_ways =
            OneWays { mask: Group::NONE, surfaces, top_cos: rules.floor_cos, stair_height: 0.0 };
        let filter = Filter {
            collider_filter: (!leaves_one_out).then_some(&is_other),
            steps_on_dynamic: self.autostep.is_some_and(|step| step.include_dynamic_bodies),
            one_ways: surfaces.has_contact_rules.then_some(one_ways),
            ..Filter::new(rules.up, rules.skin)
        };
        let own_colliders =
            OwnColliders::lone(swept, Pose::IDENTITY, queries.colliders, pose.rotation);
        let mover = Mover { desired, ..Mover::new(own_colliders, filter, clock, origin) };
        let report = |met: &WorldCollision| events(character_collision(pose, met));
        let (mut lent, mut scratch) = (Scratch::default(), Scratch::default());
        let kept = lent.kept();
        kept.take_shape(&mover.own_colliders, &mover.filter).ok()?;
        let still = kept.look_around(&Outlook::of(queries, &mover, walk.reach()));
        if let Some(moved) = still.and_then(|_| try_stride(kept, &mover, rules, &walk)) {
            kept.collisions.iter().for_each(report);
            return Some(moved);
        }
        let sweep = &mut WorldSweep::resume(&mut scratch, (kept, still), queries, &mover);
        let slider = &mut sweep.begin_move(rules.floor_cos, rules.max_slides);
        let moved = tick(slider, &walk, shape);
        let (collisions, _) =
            WorldSweep::end_move(slider).ok().filter(|_| moved.0.translation.is_finite())?;
        collisions.iter().for_each(report);
        Some(moved)
    }
}

/// The move as a stride through the still surroundings that were just `kept`, if it is one.
fn try_stride(
    kept: &mut Kept,
    mover: &Mover,
    rules: Rules<DVec>,
    walk: &WalkSettings,
) -> Option<Moved> {
    kept.still_world(&mover.filter)?.try_move(rules, mover.position, |slider| {
        let strode = stride(slider, walk, mover.desired)?;
        let translation = to_real(slider.position - mover.position);
        let moved = EffectiveCharacterMovement {
            translation,
            grounded: true,
            is_sliding_down_slope: strode.has_slipped,
        };
        translation.is_finite().then_some((moved, Some(strode.floor.tag.collider)))
    })
}

/// Whether `collider` has the character's shape, and is further into it than any other could have come.
fn is_character_itself(collider: &Collider, shape: &dyn Shape, pose: &Pose) -> bool {
    collider.shape().shape_type() == shape.shape_type() && {
        let bounds = shape.compute_local_aabb();
        collider.translation().distance(pose.translation) < bounds.half_extents().min_element()
            && collider.shape().compute_local_aabb() == bounds
    }
}

/// The phases of a character body's tick, for a mover that remembers nothing and has no velocity.
fn tick(slider: &mut WorldSlider, walk: &WalkSettings, shape: &dyn Shape) -> Moved {
    let origin = slider.position;
    if !slider.sweep.has_looked() {
        slider.sweep.look_along(
            origin,
            [DVec::ZERO, slider.sweep.prediction().desired],
            walk.reach(),
        );
    }
    let is_up_to_date = platform::is_up_to_date(slider, shape);
    if is_up_to_date {
        slider.sweep.stop_time();
    }
    let carrier = if is_up_to_date { Carrier::Still } else { Carrier::Unknown };
    let frame = find_frame(slider, carrier, DropRequest::No, walk.reach());
    let desired = carry(slider, &frame).desired;
    let start = depenetrate(slider, None);
    let (mut floor, mut is_sliding_down_slope) = (None, false);
    if !frame.is_free_flight && !start.is_buried {
        let walked =
            slide_on_foot(slider, (walk, None), (&start.ground, GroundState::Unknown), desired);
        floor = snap(slider, walk, &start.ground, &walked).floor;
        if let Some(floor) = floor.filter(|_| frame.has_motion || is_up_to_date) {
            platform::hover(slider, &floor);
        }
        is_sliding_down_slope = walked.fall.has_slipped;
    }
    // A translation that the game laid along a slope rises, and still ends on the ground.
    if floor.is_none() && slider.rules.is_rising(desired) {
        floor = Ground::probe(slider).floor;
    } else if floor.is_none() && walk.slip_cos < slider.rules.floor_cos {
        // A slope that is too steep to climb, and not steep enough to slide down, holds the shape too.
        let up = slider.rules.up;
        slider.touching(slider.position, |slope| {
            floor =
                floor.or((slope.normal.dot(up) > walk.slip_cos.max(LEAST_LEAN)).then_some(*slope))
        });
    }
    let (translation, grounded) = (to_real(slider.position - origin), floor.is_some());
    (
        EffectiveCharacterMovement { translation, grounded, is_sliding_down_slope },
        floor.map(|floor| floor.tag.collider),
    )
}

/// The first witness and normal are in world space, and the second in the character's frame.
fn character_collision(start: &Pose, collision: &WorldCollision) -> CharacterCollision {
    let (contact, to_local) = (&collision.contact, start.rotation.inverse());
    let point = contact.point.unwrap_or(collision.position);
    let translation_applied = to_real(collision.position - to_f64(start.translation));
    CharacterCollision {
        handle: contact.tag.collider,
        character_pos: start.append_translation(translation_applied),
        translation_applied,
        translation_remaining: to_real(collision.remaining),
        hit: ShapeCastHit {
            time_of_impact: collision.travel.length() as Real,
            witness1: to_real(point),
            witness2: to_local * to_real(point + contact.normal * contact.gap - collision.position),
            normal1: to_real(contact.normal),
            normal2: to_local * to_real(-contact.normal),
            status: if collision.travel == DVec::ZERO {
                ShapeCastStatus::PenetratingOrWithinTargetDist
            } else {
                ShapeCastStatus::Converged
            },
            subshape1: contact.tag.subshapes[0],
            subshape2: contact.tag.subshapes[1],
        },
    }
}
