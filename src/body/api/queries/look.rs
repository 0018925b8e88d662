//! Asking the world about a body between moves, and keeping what comes of that.

use super::character::CharacterBody;
use super::mover::{begin_move, mover};
use super::phases::{Carrier, Frame, find_frame};
use super::prelude::*;
use super::state::BodyState;
use super::world::{Clock, Mover, Scratch, WorldMut, WorldSlider, WorldSweep};

/// A world that is only asked, and the physics step that it will make next.
pub(super) struct View<'a> {
    pub queries: QueryPipeline<'a>,
    coming: Clock,
}

impl<'a> View<'a> {
    pub fn of(world: &'a WorldMut) -> Self {
        Self { queries: world.query_pipeline(), coming: Clock::new(0.0, world.params) }
    }
}

impl CharacterBody {
    /// Checks the presence body, and returns the state, with any teleport of that body.
    fn present_state(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
    ) -> Result<BodyState, Error> {
        self.state.following(&self.config, self.presence.checked(bodies, colliders)?)
    }

    /// Checks the presence body, has the world's queries ready, and returns the state to start from.
    pub(super) fn settle_in(&self, world: &mut WorldMut) -> Result<BodyState, Error> {
        let state = self.present_state(world.bodies, world.colliders)?;
        world.is_multibody_root(self.presence.handle)?;
        world.list_new_colliders();
        Ok(state)
    }

    /// Checks the presence body in a world that lends no parameters, whose steps stay as they were.
    pub(super) fn view<'a>(
        &self,
        queries: &QueryPipeline<'a>,
    ) -> Result<(View<'a>, BodyState), Error> {
        let state = self.present_state(queries.bodies, queries.colliders)?;
        let coming = Clock { dt: 0.0, ..Clock::alike(state.last_move.world_dt) };
        Ok((View { queries: *queries, coming }, state))
    }

    /// The body as a mover for which no time passes.
    pub(super) fn onlooker<'a>(
        &'a self,
        View { queries, coming }: &View<'a>,
        state: &BodyState,
    ) -> Mover<'a> {
        let body = &queries.bodies[self.presence.handle];
        let world_dt = if state.is_ahead_of(body) { coming.world_dt } else { 0.0 };
        let clock = Clock { elapsed: 0.0, world_dt, ..*coming };
        mover((&self.config, &self.presence), state, body, queries.colliders, clock)
    }

    /// [`look_as`](Self::look_as) the body itself.
    pub(super) fn look<R>(
        &self,
        view: &View,
        state: &BodyState,
        run: impl FnOnce(&mut WorldSlider, &Frame) -> R,
    ) -> Result<R, Error> {
        self.look_as(&self.onlooker(view, state), view, state, run)
    }

    /// Lends `run` a move of `mover` that nothing hears of. It starts the frame's displacement from where
    /// `state` says, and so at one instant with the world.
    pub(super) fn look_as<R>(
        &self,
        mover: &Mover,
        view: &View,
        state: &BodyState,
        run: impl FnOnce(&mut WorldSlider, &Frame) -> R,
    ) -> Result<R, Error> {
        let scratch = &mut Scratch::default();
        let sweep = &mut WorldSweep::new(scratch, &view.queries, mover)?;
        let slider = &mut begin_move(&self.config, sweep);
        let frame = catch_up(slider, state);
        let result = run(slider, &frame);
        WorldSweep::end_move(slider).map(|_| result)
    }

    /// Takes `state`, and has the presence body follow.
    pub(super) fn commit(&mut self, world: &mut WorldMut, state: BodyState) {
        // With no `move_and_slide` to tell whether physics steps come at all, earlier moves are made at once.
        let body = &world.bodies[self.presence.handle];
        if !state.is_ahead_of(body) && body.translation() != body.next_position().translation {
            world.place(self.presence.handle, *body.next_position());
        }
        let before = self.state.position;
        self.state =
            BodyState { position: self.config.space.project_point(state.position), ..state };
        self.presence.send_to(&self.config, self.state.pose(), world.bodies, world.colliders);
        let body = &world.bodies[self.presence.handle];
        let bounds = self
            .presence
            .own_colliders(&self.config, body, world.colliders, self.state.rotation)
            .bounds();
        self.presence.keep_listed((&self.config, &self.state), &bounds, world);
        self.presence.listen_around((&self.config, &self.state), before, world);
    }

    /// Takes `state`, moved by `offset` at once: as a motion, that would hit dynamic bodies.
    pub(super) fn commit_with_jump(
        &mut self,
        world: &mut WorldMut,
        mut state: BodyState,
        offset: DVec,
    ) {
        if offset != DVec::ZERO {
            state.position += offset;
            state.last_move.from += offset;
            let body = &world.bodies[self.presence.handle];
            let now = body.position().append_translation(to_real(offset));
            state.presence.unstepped =
                state.presence.unstepped.map(|waiting| waiting.moved(body, now));
            world.place(self.presence.handle, now);
        }
        self.commit(world, state);
    }
}

/// Finds the frame, and takes the mover to where that has gone since its last move.
#[inline(never)]
fn catch_up(slider: &mut WorldSlider, state: &BodyState) -> Frame {
    let anchor = state.platform.anchor.as_ref();
    let carrier =
        anchor.map_or(Carrier::Still, |anchor| Carrier::Riding { anchor, belt: DVec::ZERO });
    let frame = find_frame(slider, carrier, state.drop.request(), [0.0; 2]);
    slider.position += frame.displacement;
    frame
}
