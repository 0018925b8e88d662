//! What the last move did and met.

use super::character::CharacterBody;
use super::log::SlideCollision;
use super::prelude::*;
use super::space::{Coordinates, Spin};
use super::state::Surface;
use super::world::rotation;
use crate::slide::angle_between;

impl CharacterBody {
    fn normal_of(&self, surface: Option<Surface>) -> Option<Coordinates> {
        surface.map(|surface| self.config.space.vector_from_world(to_f64(surface.normal)))
    }

    /// Whether the last move ended on a floor. Two steep faces that hold the body between them
    /// count as one.
    #[doc(alias = "grounded", alias = "isGrounded")]
    pub fn is_on_floor(&self) -> bool {
        self.state.contacts.floor.is_some()
    }

    /// Whether the last move ran into a wall, or was pushed by one.
    pub fn is_on_wall(&self) -> bool {
        self.state.contacts.wall.is_some()
    }

    /// Whether the last move ran into a ceiling, or was pushed by one.
    pub fn is_on_ceiling(&self) -> bool {
        self.state.contacts.ceiling.is_some()
    }

    /// On a floor, and on no wall or ceiling.
    pub fn is_on_floor_only(&self) -> bool {
        self.is_on_floor() && !self.is_on_wall() && !self.is_on_ceiling()
    }

    /// On a wall, and on no floor or ceiling.
    pub fn is_on_wall_only(&self) -> bool {
        self.is_on_wall() && !self.is_on_floor() && !self.is_on_ceiling()
    }

    /// On a ceiling, and on no floor or wall.
    pub fn is_on_ceiling_only(&self) -> bool {
        self.is_on_ceiling() && !self.is_on_floor() && !self.is_on_wall()
    }

    /// The floor's unit normal. On the edge of a stair it is the tread's.
    pub fn get_floor_normal(&self) -> Option<Coordinates> {
        self.normal_of(self.state.contacts.floor)
    }

    /// The unit normal of the last wall met.
    pub fn get_wall_normal(&self) -> Option<Coordinates> {
        self.normal_of(self.state.contacts.wall)
    }

    /// The unit normal of the last ceiling met.
    pub fn get_ceiling_normal(&self) -> Option<Coordinates> {
        self.normal_of(self.state.contacts.ceiling)
    }

    /// How steep the floor is, in radians from up.
    pub fn get_floor_angle(&self) -> Option<Real> {
        self.state
            .contacts
            .floor
            .map(|floor| angle_between(to_f64(floor.normal), self.config.up) as Real)
    }

    /// What the character stands on.
    pub fn get_floor_collider(&self) -> Option<ColliderHandle> {
        self.state.contacts.floor.map(|floor| floor.collider)
    }

    /// Where the floor bears the character, in world units. Under a flat sole it is any one point of
    /// the contact.
    #[doc(alias = "GetGroundPosition")]
    pub fn get_floor_point(&self) -> Option<Coordinates> {
        self.state
            .contacts
            .foothold
            .map(|foothold| self.config.space.point_from_world(to_f64(foothold.point)))
    }

    /// The part of the floor's collider at that point: the index of a mesh's triangle, a polyline's
    /// segment or a compound's part, a height field's triangle or cell id, or a voxel's `flat_id`. It is
    /// 0 for a plain shape.
    #[doc(alias = "GetGroundSubShapeID", alias = "material")]
    pub fn get_floor_subshape(&self) -> Option<u32> {
        self.state.contacts.foothold.map(|foothold| foothold.subshape)
    }

    /// The grip of the floor, as `Surfaces::set_grip` gave it. It is 1 on any other floor, and in the air.
    pub fn get_floor_grip(&self) -> Real {
        self.get_floor_collider().and_then(|floor| self.surfaces().grip(floor)).unwrap_or(1.0)
    }

    /// Whether the floor is a one-way, which [`drop_through`](Self::drop_through) would open.
    pub fn is_on_one_way(&self) -> bool {
        self.state.contacts.is_on_one_way
    }

    /// Whether the character is on its way through a one-way, from [`drop_through`](Self::drop_through) on.
    pub fn is_dropping_through(&self) -> bool {
        self.state.drop.is_asked && (self.is_on_one_way() || !self.is_on_floor())
    }

    /// The character's own gravity, or else the world's as of the last build or move, in world units
    /// per second squared.
    pub fn get_gravity(&self) -> Coordinates {
        self.config.space.vector_from_world(to_f64(self.config.gravity(self.state.gravity)))
    }

    /// How far the last move went, platform and pushes included, in world units.
    pub fn get_position_delta(&self) -> Coordinates {
        self.config.space.vector_from_world(self.state.position - self.state.last_move.from)
    }

    /// [`get_position_delta`](Self::get_position_delta) over the last `dt`, in world units per second.
    pub fn get_real_velocity(&self) -> Coordinates {
        let velocity = self.get_position_delta() / self.state.last_move.dt;
        if velocity.is_finite() { velocity } else { Coordinates::ZERO }
    }

    /// The last straight stretch of the last move, in world units.
    pub fn get_last_motion(&self) -> Coordinates {
        self.config.space.vector_from_world(to_f64(self.state.last_move.last_motion))
    }

    /// Where the character was before the last move, in world units.
    pub fn get_previous_translation(&self) -> Coordinates {
        self.config.space.point_from_world(self.state.last_move.from)
    }

    /// All that the last move ran into, in order, and then the bodies that ran into the character. A floor that
    /// gravity presses it on is one.
    pub fn get_slide_collisions(
        &self,
    ) -> impl DoubleEndedIterator<Item = SlideCollision> + ExactSizeIterator {
        let (met, space) = (&self.log.collisions, &self.config.space);
        (0..self.get_slide_collision_count()).map(move |index| {
            let Some(collision) = met.get(index) else {
                let strike =
                    self.log.unmet_strikes().nth(index - met.len()).unwrap_or(&self.log.strikes[0]);
                return SlideCollision::new(space, &strike.contact, DVec::ZERO, DVec::ZERO);
            };
            let from =
                index.checked_sub(1).map_or(self.state.last_move.from, |last| met[last].position);
            SlideCollision::new(
                space,
                &collision.contact,
                collision.position - from,
                collision.remaining,
            )
        })
    }

    /// How many [slide collisions](Self::get_slide_collisions) there are.
    pub fn get_slide_collision_count(&self) -> usize {
        self.log.collisions.len() + self.log.unmet_strikes().count()
    }

    /// One of the [slide collisions](Self::get_slide_collisions).
    pub fn get_slide_collision(&self, index: usize) -> Option<SlideCollision> {
        self.get_slide_collisions().nth(index)
    }

    /// The last of the [slide collisions](Self::get_slide_collisions).
    pub fn get_last_slide_collision(&self) -> Option<SlideCollision> {
        self.get_slide_collisions().next_back()
    }

    /// The velocity at which a platform or conveyor carries the character, in world units per
    /// second; zero if none does.
    pub fn get_platform_velocity(&self) -> Coordinates {
        self.config.space.vector_from_world(to_f64(self.state.platform.velocity))
    }

    /// How fast the platform turns, in radians per second; zero if there is none.
    pub fn get_platform_angular_velocity(&self) -> Spin {
        self.config.space.spin_from_world(self.state.platform.spin)
    }

    /// `direction`, turned as the platform turned in the last move. Keep a heading on a turntable with it.
    pub fn turned_with_platform(&self, direction: Coordinates) -> Coordinates {
        let turn = rotation(self.state.platform.spin * self.state.last_move.world_dt);
        let space = &self.config.space;
        space.vector_from_world(to_f64(turn * to_real(space.vector_to_world(direction))))
    }

    /// Whether the character is inside something, with no way out: a moving body has it caught, or it
    /// was put or turned where it does not fit.
    pub fn is_crushed(&self) -> bool {
        self.get_crushing_collider().is_some()
    }

    /// The collider that is [crushing](Self::is_crushed) the character: the moving one, if any moves.
    pub fn get_crushing_collider(&self) -> Option<ColliderHandle> {
        self.state.crush.pusher.map(|pusher| pusher.collider).or(self.state.crush.stuck_in)
    }

    /// If the last move was a landing, how fast the floor was met, in world units per second.
    pub fn get_landing_speed(&self) -> Option<Real> {
        self.state.platform.landing_speed
    }

    /// Seconds since the character was last on a floor: 0 while it is, and `None` if it has not
    /// been since it was built or teleported.
    #[doc(alias = "coyote")]
    pub fn get_time_since_floor(&self) -> Option<Real> {
        self.state.contacts.time_since_floor
    }

    /// How far stairs moved the character in the last move, in world units, and negative on the
    /// way down.
    pub fn get_stepped_height(&self) -> Real {
        self.state.contacts.stepped
    }
}
