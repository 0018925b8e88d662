//! A character body: making it, moving it and changing it.

use crate::changes::{Handles, handles_in};
use crate::fault::{Fault, Result};
use crate::region::Region;
use crate::settings::GivenSettings;
use crate::shadow::{Key, Shadow, slot};
use crate::space::rapier::parry::bounding_volume::BoundingVolume;
use crate::space::slide::{Settings, SlideCollision, State};
use crate::space::*;
use crate::sync::passes_filter;
use rapier_slide::{Error, ShapeAnchor};

pub struct Character {
    pub body: CharacterBody,
    /// The shapes that it stands and crouches in.
    pub stances: Option<[SharedShape; 2]>,
    surfaces_version: u32,
}

record! {
    /// The character that a call is for, and the `velocity` that the game has given it.
    pub struct Who {
        key: Key,
        velocity: Vector,
    }
}

impl Shadow {
    pub fn character(&self, key: Key) -> Result<&Character> {
        Ok(self.characters.get(key.index()).and_then(Option::as_deref).ok_or(Error::BodyRemoved)?)
    }

    /// Calls `act`. Returns the velocity that it leaves, and its result.
    pub fn with<T>(
        &mut self,
        who: &Who,
        act: impl FnOnce(&mut Character, &mut Self) -> Result<T>,
    ) -> Result<(Vector, T)> {
        let mut character = self.borrow(who)?;
        let result = act(&mut character, self).map(|result| (character.body.velocity, result));
        self.characters[who.key.index()] = Some(character);
        result
    }

    fn borrow(&mut self, who: &Who) -> Result<Box<Character>> {
        let mut character =
            slot(&mut self.characters, who.key.index()).take().ok_or(Error::BodyRemoved)?;
        character.body.velocity = who.velocity;
        if std::mem::replace(&mut character.surfaces_version, self.surfaces_version)
            != self.surfaces_version
        {
            character.body.set_surfaces(self.surfaces.clone());
        }
        Ok(character)
    }

    /// The box of the solid colliders of `body`, if its origin were at `pose`.
    fn bounds(&self, body: &RigidBody, pose: &Pose) -> Aabb {
        let own = body.colliders().iter().filter_map(|&own| self.colliders.get(own));
        own.filter(|own| own.is_enabled() && !own.is_sensor())
            .filter_map(|own| Some(own.shape().compute_aabb(&(pose * own.position_wrt_parent()?))))
            .fold(Aabb::new_invalid(), |all, one| all.merged(&one))
    }
}

/// Exports calls on a character. Each block has its `body` and the `shadow`, and gives a value.
macro_rules! body_exports {
    ($body:ident, $shadow:ident; $($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),*) -> $result:ty $block:block)+) => {
        exports! {$(
            $(#[$doc])*
            fn $name(shadow, who: crate::body::Who $(, $arg: $type)*) -> Result<(Vector, $result)> {
                shadow.with(&who, |character, $shadow| {
                    let ($body, _) = (&mut character.body, &$shadow);
                    let result = $block;
                    Ok(result)
                })
            }
        )+}
    };
}
pub(crate) use body_exports;

#[link(wasm_import_module = "game")]
unsafe extern "C" {
    /// Asks the game's hit filter about the numbers of a collision. It only reads them.
    safe fn hit_blocks(numbers: *const f64) -> bool;
}

/// The hit filter, in the order in which a [`SlideCollision`] is written. It names the collider by its index in the shadow.
fn ask_game(hit: &SlideCollision) -> bool {
    let vectors = [hit.point, hit.normal, hit.travel, hit.remainder]
        .map(|vector| vector.to_array().map(f64::from));
    let names = [hit.collider.into_raw_parts().0.into(), hit.subshape.into()];
    hit_blocks([&names, vectors.as_flattened()].concat().as_ptr())
}

fn decode(bytes: &[u8]) -> Result<State> {
    postcard::from_bytes(bytes).map_err(|_| {
        Fault::new(
            "BadState",
            "the state is damaged, or was saved in the other dimension or by a later release",
        )
    })
}

exports! {
    fn body_new(shadow, key: Key, settings: GivenSettings, counts_as_character: bool) -> Result<Settings> {
        let handle = shadow.body(key)?;
        // JavaScript sets up the events, since Rapier's flags for that are not the same there.
        let builder = CharacterBody::adopt(handle).counts_as_character(counts_as_character).sensor_events(false);
        let mut body = builder.build(shadow.world())?;
        if let Err(error) = body.set_settings(settings.over(body.settings())) {
            *shadow.bodies[handle].activation_mut() = RigidBodyActivation::default();
            return Err(error.into());
        }
        body.set_collider_filter(passes_filter);
        let settings = body.settings();
        *slot(&mut shadow.characters, key.index()) = Some(Box::new(Character { body, stances: None, surfaces_version: 0 }));
        Ok(settings)
    }

    fn body_free(shadow, key: Key) -> Result<()> {
        let handle = shadow.body(key)?;
        *slot(&mut shadow.characters, key.index()) = None;
        // That wipes the mark by which others know it for a character.
        *shadow.bodies[handle].activation_mut() = RigidBodyActivation::default();
        Ok(())
    }

    /// The game's handle of each collider that is up to date, after its index in the shadow.
    fn collider_indices(shadow) -> Result<Vec<(u32, ColliderHandle)>> {
        Ok(shadow.turn.colliders.iter().map(|&handle| (handle.into_raw_parts().0, handle)).collect())
    }

    /// Where a saved state is, and the game's handles in it.
    fn state_needs(_shadow, bytes: Vec<u8>) -> Result<(Vector, Vec<Key>, Vec<Key>)> {
        let state = decode(&bytes)?;
        let (bodies, colliders): Handles = handles_in(state);
        let bodies = bodies.iter().map(|body| Key::new(body.into_raw_parts()));
        let colliders = colliders.iter().map(|collider| Key::new(collider.into_raw_parts()));
        Ok((state.translation(), bodies.collect(), colliders.collect()))
    }
}

body_exports! {
    body, shadow;

    /// For a move of `dt`, or a look around, from where the character is or from `place`.
    fn body_region(dt: Real, place: Option<Vector>, further: Real, heights: Real) -> Region {
        let reach = body.get_reach(&shadow.queries(), &shadow.params, dt)?;
        let presence = &shadow.bodies[body.handle()];
        let mut pose = *presence.next_position();
        pose.translation = place.unwrap_or(pose.translation);
        let bounds = shadow.bounds(presence, &pose);
        Region::new(bounds, reach, further + heights * bounds.extents().max_element())
    }

    /// Returns how far the move went, and whether it met anything. One that went further than is `allowed` is
    /// taken back, since it may have missed colliders.
    fn body_move_and_slide(dt: Real, allowed: Real, is_replay: bool) -> (Real, Option<bool>) {
        let (before, mut has_met) = (body.state(), false);
        if is_replay {
            body.replay(shadow.world(), before, [()], |body, past, ()| body.move_and_slide(past, dt).map(|met| has_met = met))?;
        } else {
            has_met = body.move_and_slide(shadow.world(), dt)?;
        }
        let distance = body.get_position_delta().length();
        if distance > allowed {
            body.restore(shadow.world(), before)?;
        }
        (distance, (distance <= allowed).then_some(has_met))
    }

    fn body_move_and_collide(motion: Vector) -> Option<SlideCollision> { body.move_and_collide(shadow.world(), motion)? }
    fn body_test_move(from: Vector, motion: Vector) -> Option<SlideCollision> { body.test_move(shadow.world(), from, motion)? }
    fn body_apply_floor_snap() -> bool { body.apply_floor_snap(shadow.world())? }
    fn body_drop_through() -> () { body.drop_through() }
    fn body_teleport(translation: Vector) -> () { body.teleport(shadow.world(), translation)? }
    fn body_shift_origin(offset: Vector) -> () { body.shift_origin(shadow.world(), offset)? }
    fn body_set_rotation(rotation: Rotation) -> () { body.set_rotation(shadow.world(), rotation)? }
    fn body_try_set_rotation(rotation: Rotation) -> bool { has_room(body.try_set_rotation(shadow.world(), rotation))? }
    fn body_launch(velocity: Vector) -> () { body.launch(velocity)? }
    fn body_apply_impulse(impulse: Vector) -> () { body.apply_impulse(impulse)? }
    fn body_end_launch() -> () { body.end_launch() }
    fn body_move_by(displacement: Vector) -> () { body.move_by(displacement)? }
    fn body_detach() -> () { body.detach() }
    fn body_set_tracing(is_on: bool) -> () { body.set_tracing(is_on) }
    fn body_add_exception(other: Key) -> () { body.add_collision_exception_with(shadow.body(other)?) }
    fn body_remove_exception(other: Key) -> () { body.remove_collision_exception_with(shadow.body(other)?) }
    #[cfg(feature = "dim3")]
    fn body_set_plane_normal(normal: Option<Vector>) -> () { body.set_plane_normal(normal)? }

    fn body_set_settings(settings: GivenSettings) -> Settings {
        body.set_settings(settings.over(body.settings()))?;
        body.settings()
    }

    fn body_set_hit_filter(is_on: bool) -> () {
        if is_on { body.set_hit_filter(ask_game) } else { body.clear_hit_filter() }
    }

    fn body_attach_to(other: Key) -> () {
        let other = shadow.body(other)?;
        body.attach_to(shadow.world(), other)?
    }

    fn body_attach_to_collider(other: Key) -> () {
        let other = shadow.collider(other)?;
        body.attach_to_collider(shadow.world(), other)?
    }

    /// Takes the shape that was sent last, if it has room.
    fn body_set_shape(anchor: Option<usize>) -> bool {
        let (shape, anchors) = (shadow.take_shape()?, [ShapeAnchor::Feet, ShapeAnchor::Middle, ShapeAnchor::Head]);
        has_room(match anchor.and_then(|anchor| anchors.get(anchor)) {
            Some(&anchor) => body.set_shape_anchored(shadow.world(), shape, anchor),
            None => body.set_shape(shadow.world(), shape),
        })?
    }

    /// The state, with the game's handles.
    fn body_state() -> Vec<u8> {
        let state = body.state().map_handles(
            |handle| shadow.key_of_body(handle).map(Key::parts).map(|(index, age)| RigidBodyHandle::from_raw_parts(index, age)),
            |handle| shadow.key_of_collider(handle).map(Key::parts).map(|(index, age)| ColliderHandle::from_raw_parts(index, age)),
        );
        postcard::to_allocvec(&state).map_err(|_| Fault::new("BadState", "the state could not be written"))?
    }

    fn body_restore(bytes: Vec<u8>) -> () {
        let state = decode(&bytes)?.map_handles(
            |handle| shadow.body(Key::new(handle.into_raw_parts())).ok(),
            |handle| shadow.collider(Key::new(handle.into_raw_parts())).ok(),
        );
        body.restore(shadow.world(), state)?
    }
}

fn has_room(outcome: std::result::Result<(), Error>) -> Result<bool> {
    match outcome {
        Err(Error::NoRoom) => Ok(false),
        other => Ok(other.map(|()| true)?),
    }
}
