//! Whether a shape has room, and the changes of shape and rotation that ask first.

use super::character::CharacterBody;
use super::look::View;
use super::prelude::*;
use super::presence::{safe_shape, solids};
use super::space::{self, Coordinates};
use super::state::BodyState;
use super::world::{
    FormerShape, Mover, OwnColliders, OwnGroups, SweptShape, WorldContact, WorldMut, WorldSlider,
    checked_rotation, offset_on_body,
};
use crate::ShapeAnchor;
use crate::slide::depth;

/// A new shape has room if it leaves this fraction of the skin. The next move restores the rest.
const LEAST_ROOM: f64 = 0.1;
/// A shape that is no more than this many skins into a surface only touches it: a spawn point is seldom exact.
const TOUCHING: f64 = 0.05;
/// Contacts of two shapes whose normals agree to this cosine are with one side of a collider.
const SAME_SIDE: f64 = 0.9;

/// An origin that is within this fraction of the height from the lowest point is at the feet.
const AT_FEET: f64 = 0.1;

/// How far a shape reaches along up from its origin, or how much further a new one does.
#[derive(Clone, Copy, Default)]
struct Reach {
    head: f64,
    feet: f64,
    /// Down to the slope that it stands on. A wider shape stands higher there.
    on_slope: f64,
}

impl Reach {
    fn of(shape: &SweptShape, up: DVec, floor: DVec) -> Self {
        let on_slope = shape.extent(-floor) / floor.dot(up).max(depth::SLACK);
        Self { head: shape.extent(up), feet: shape.extent(-up), on_slope }
    }

    fn beyond(self, old: Self) -> Self {
        let (head, feet) = (self.head - old.head, self.feet - old.feet);
        Self { head, feet, on_slope: self.on_slope - old.on_slope }
    }
}

fn touches(slider: &mut WorldSlider, at: DVec) -> Vec<WorldContact> {
    let mut found = Vec::new();
    slider.touching(at, |contact| found.push(*contact));
    found
}

impl CharacterBody {
    /// Whether `shape`, or with `None` the character's own, would be clear of all that blocks the
    /// character, with its origin at `translation` (world units) and turned by `rotation`.
    ///
    /// Touching is clear. One-ways take no room, and a mesh is hollow. The pipeline's filter applies on
    /// top of the body's own.
    ///
    /// # Errors
    /// A non-finite pose, a shape that cannot be swept, or a presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// let (queries, here, upright) = (world.query_pipeline(), player.translation(), player.rotation());
    /// assert!(player.fits_at(&queries, None, here, upright).unwrap());
    /// assert!(!player.fits_at(&queries, Some(&Ball::new(1.0)), here, upright).unwrap());
    /// ```
    #[doc(alias = "CheckCollision", alias = "overlap")]
    pub fn fits_at(
        &self,
        queries: &QueryPipeline,
        shape: Option<&dyn Shape>,
        translation: Coordinates,
        rotation: Rotation,
    ) -> Result<bool, Error> {
        let position = self.config.space.point_to_world(translation.checked("translation")?);
        let rotation = checked_rotation(rotation)?;
        shape.map(OwnColliders::check_solid).transpose()?;
        let (view, state) = self.view(queries)?;
        let state = BodyState { position, rotation, crush: Default::default(), ..state };
        let own = shape.map(|shape| self.stand_in(queries, shape, Pose::IDENTITY, rotation));
        self.look_as(&self.newcomer(&view, &state, own), &view, &state, |slider, _| {
            touches(slider, slider.position).iter().all(|contact| {
                contact.gap >= -TOUCHING * self.config.skin
                    || self.config.is_one_way(queries.colliders, contact.tag.collider)
            })
        })
    }

    /// [`set_rotation`](Self::set_rotation), if the shape has room when it is turned. A character on a
    /// floor rises if it must, to keep its feet out of that.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if it has none. Also a non-finite or zero `rotation`, or a presence body that
    /// cannot move.
    pub fn try_set_rotation<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        rotation: Rotation,
    ) -> Result<(), Error> {
        self.turn_if_room(world.into(), checked_rotation(rotation)?)
    }

    fn turn_if_room(&mut self, mut world: WorldMut, rotation: Rotation) -> Result<(), Error> {
        let mut state = self.settle_in(&mut world)?;
        let turned = self.presence.own_colliders(
            &self.config,
            &world.bodies[self.presence.handle],
            world.colliders,
            rotation,
        );
        let (rise, _) = self.rise_to_fit(&View::of(&world), turned, &state, |growth| {
            [0.0, growth.feet, growth.on_slope]
                .map(|rise| state.contacts.floor.map_or(0.0, |_| rise.max(0.0)))
        })?;
        state.turn_to(rotation);
        self.commit_with_jump(&mut world, state, self.config.up * rise);
        Ok(())
    }

    /// Swaps the shape, to crouch or stand up. A walking character's feet stay where they are, so
    /// its origin moves; a floating one keeps its origin. If an adopted body has its origin at its feet, the collider
    /// moves on it instead.
    ///
    /// # Errors
    /// [`Error::NoRoom`] if the shape does not fit. Also a shape that cannot be swept, a body with
    /// several solid colliders, or a presence body that cannot move.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.set_shape(&mut world, SharedShape::capsule_y(0.1, 0.4)).unwrap();
    /// assert!((player.translation().y - 0.52).abs() < 1e-5);
    /// let stood_up = player.set_shape(&mut world, SharedShape::capsule_y(0.5, 0.4)).is_ok();
    /// assert!(stood_up);
    /// ```
    #[doc(alias = "crouch", alias = "SetShape")]
    pub fn set_shape<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        shape: SharedShape,
    ) -> Result<(), Error> {
        self.swap_shape(&mut world.into(), shape, self.config.walks.then_some(ShapeAnchor::Feet))
    }

    /// [`set_shape`](Self::set_shape), with a choice of what stays where it is. Feet that are pulled up
    /// leave their floor.
    ///
    /// # Errors
    /// As for `set_shape`.
    ///
    /// # Example
    #[doc = space::example!(character)]
    /// player.set_shape_anchored(&mut world, SharedShape::capsule_y(0.1, 0.4), rapier_slide::ShapeAnchor::Head).unwrap();
    /// assert!((player.translation().y - 1.32).abs() < 1e-5);
    /// ```
    pub fn set_shape_anchored<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        shape: SharedShape,
        anchor: ShapeAnchor,
    ) -> Result<(), Error> {
        self.swap_shape(&mut world.into(), shape, Some(anchor))
    }

    /// With no `anchor`, the origin stays.
    fn swap_shape(
        &mut self,
        world: &mut WorldMut,
        shape: SharedShape,
        anchor: Option<ShapeAnchor>,
    ) -> Result<(), Error> {
        OwnColliders::check_solid(&*shape)?;
        let mut state = self.settle_in(world)?;
        let mut solids = solids(&world.bodies[self.presence.handle], world.colliders);
        let (Some((handle, collider)), None) = (solids.next(), solids.next()) else {
            return Err(Error::SeveralColliders);
        };
        drop(solids);
        let (view, offset) =
            (View::of(world), collider.position_wrt_parent().copied().unwrap_or_default());
        let swept = self.stand_in(&view.queries, &*shape, offset, state.rotation);
        let (rise, growth) = self.rise_to_fit(&view, swept, &state, |growth| match anchor {
            Some(ShapeAnchor::Feet) => [growth.feet, growth.on_slope],
            Some(ShapeAnchor::Middle) => [(growth.feet - growth.head) / 2.0; 2],
            Some(ShapeAnchor::Head) => [-growth.head; 2],
            None => [0.0; 2],
        })?;

        if rise > growth.feet.max(growth.on_slope) + (depth::TOUCH - 1.0) * self.config.skin {
            state.contacts.leave_floor();
        }
        let lift = self.put_shape(world, handle, shape, state.rotation)?;
        self.commit_with_jump(world, state, self.config.up * (rise - lift));
        world.relist(self.presence.handle);
        Ok(())
    }

    /// Gives the collider `handle` a `shape`. If the body has its origin at its feet, the collider is moved on it so that
    /// this stays so. Returns how far up that is.
    pub(crate) fn put_shape(
        &self,
        world: &mut WorldMut,
        handle: ColliderHandle,
        shape: SharedShape,
        rotation: Rotation,
    ) -> Result<f64, Error> {
        let (own, up) = (&world.colliders[handle], self.config.up);
        let offset = *offset_on_body(own);
        let reach = |shape: &dyn Shape| {
            let mut swept = SweptShape::default();
            swept.rebuild(
                &OwnColliders::lone(shape, offset, world.colliders, rotation),
                self.config.skin,
                None,
            )?;
            Ok(Reach::of(&swept, up, up))
        };
        let (old, new) = (reach(own.shape())?, reach(&*shape)?);
        let is_rig =
            offset.translation != Vector::ZERO && old.feet.abs() < AT_FEET * (old.head + old.feet);
        let (lift, shape) =
            (if is_rig { new.feet - old.feet } else { 0.0 }, safe_shape(own.shared_shape(), shape));
        world.colliders[handle].set_shape(shape);
        if lift != 0.0 {
            let raised = offset.append_translation(rotation.inverse() * to_real(up * lift));
            world.colliders[handle].set_position_wrt_parent(raised);
            world.colliders[handle]
                .set_position(world.bodies[self.presence.handle].position() * raised);
        }
        Ok(lift)
    }

    /// The body, with any `stand_in` for its colliders, as if it had just been put there. Dynamic bodies
    /// then take up room too.
    fn newcomer<'a>(
        &'a self,
        view: &View<'a>,
        state: &BodyState,
        stand_in: Option<OwnColliders<'a>>,
    ) -> Mover<'a> {
        let mut mover = self.onlooker(view, state);
        mover.own_colliders = stand_in.unwrap_or(mover.own_colliders);
        mover.history.is_new = true;
        mover
    }

    /// `shape` in place of the character's own, and in its groups.
    fn stand_in<'a>(
        &self,
        queries: &QueryPipeline<'a>,
        shape: &'a dyn Shape,
        offset: Pose,
        rotation: Rotation,
    ) -> OwnColliders<'a> {
        let adopted = solids(&queries.bodies[self.presence.handle], queries.colliders)
            .next()
            .filter(|_| !(self.presence.owns_groups && self.presence.has_stale_groups));
        let groups = adopted
            .map_or(self.config.masks().collision_groups(), |(_, solid)| solid.collision_groups());
        let mut own_colliders = OwnColliders::lone(shape, offset, queries.colliders, rotation);
        own_colliders.groups = OwnGroups::Given(groups);
        own_colliders
    }

    /// The first of the `rises` of the origin at which `swept` has room, and how much larger that is
    /// than the present shape.
    fn rise_to_fit<const N: usize>(
        &self,
        view: &View,
        swept: OwnColliders,
        state: &BodyState,
        rises: impl Fn(Reach) -> [f64; N],
    ) -> Result<(f64, Reach), Error> {
        let up = self.config.up;
        let [old_self, new_self] = [None, Some(swept)].map(|own| {
            let mut mover = self.newcomer(view, state, own);
            mover.history.former_shape = FormerShape::Other;
            mover
        });
        let floor = state.contacts.floor.map_or(up, |floor| to_f64(floor.normal).normalize());
        let (old, before) = self.look_as(&old_self, view, state, |slider, _| {
            (Reach::of(slider.sweep.shape(), up, floor), touches(slider, slider.position))
        })?;
        self.look_as(&new_self, view, state, |slider, _| {
            let growth = Reach::of(slider.sweep.shape(), up, floor).beyond(old);
            let has_room = |&rise: &f64| {
                let found = touches(slider, slider.position + up * rise);
                found.iter().all(|contact| self.leaves_room(view, contact, &before))
            };
            Some((rises(growth).into_iter().find(has_room)?, growth))
        })?
        .ok_or(Error::NoRoom)
    }

    /// Whether `contact` leaves room for a new shape, or no less than the old one had `before`.
    fn leaves_room(&self, view: &View, contact: &WorldContact, before: &[WorldContact]) -> bool {
        let skin = self.config.skin;
        let is_no_worse = |old: &WorldContact| {
            old.tag.collider == contact.tag.collider
                && old.normal.dot(contact.normal) > SAME_SIDE
                && contact.gap >= old.gap - depth::SLACK * skin
        };
        let was_entered = |old: &WorldContact| {
            old.gap < 0.0
                && old.tag.collider == contact.tag.collider
                && old.tag.subshapes[0] == contact.tag.subshapes[0]
        };
        !contact.pushes
            || self.config.is_one_way(view.queries.colliders, contact.tag.collider)
                && before.iter().any(was_entered)
            || contact.gap >= LEAST_ROOM * skin
            || before.iter().any(is_no_worse)
    }
}
