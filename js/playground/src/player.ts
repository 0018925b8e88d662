// The player, moved by one of three controllers.

import type { CharacterBody, Locomotion, LocomotionSettings, Settings } from "rapier-slide-3d";
import type { Collider, KinematicCharacterController, RigidBody, Shape } from "rapier3d-newest";
import { BoxGeometry, CapsuleGeometry, Mesh, Vector3 } from "three";
import type { Controls } from "./input.js";
import { DT, GRAVITY, type Level, toThree } from "./level.js";
import { materials } from "./looks.js";

export const CONTROLLERS = ["CharacterBody", "drop-in", "Rapier's own"] as const;

/** What the panel edits. */
export const tuning = {
  controller: CONTROLLERS[0] as (typeof CONTROLLERS)[number],
  overlay: false,
  body: {
    stepHeight: 0.3,
    floorMaxAngle: 0.79,
    floorSnapLength: 0.1,
    pushBodies: true as boolean,
  } satisfies Partial<Settings>,
  moves: {
    topSpeed: 6,
    jumpHeight: 1.7,
    airJumps: 1,
    airAcceleration: 25,
    dashSpeed: 16,
    wallSlideSpeed: 3,
    wallJumpSpeed: 6,
  } satisfies Partial<LocomotionSettings>,
};

const [HALF_HEIGHT, CROUCHED, RADIUS, OFFSET] = [0.5, 0.1, 0.4, 0.02];

type Controller = Omit<KinematicCharacterController, "computedCollision"> & {
  computedCollision(index: number): { witness1: Vector3; normal1: Vector3 } | null;
};

export class Player {
  readonly mesh = new Mesh(new CapsuleGeometry(RADIUS, 2 * HALF_HEIGHT, 8, 20), materials.player);
  /** One of these two moves it. */
  readonly character: CharacterBody<Collider> | null = null;
  readonly controller: Controller | null = null;
  readonly #gait: Locomotion;
  readonly #body: RigidBody;
  readonly #shapes: [Shape, Shape];
  #fall = 0;
  #before: Vector3;
  #wasDashing = false;

  constructor(
    readonly level: Level,
    at: Vector3,
  ) {
    const { world, physics } = level;
    const { R, slide } = physics;
    this.#shapes = [new R.Capsule(HALF_HEIGHT, RADIUS), new R.Capsule(CROUCHED, RADIUS)];
    this.#body = world.createRigidBody(R.RigidBodyDesc.kinematicPositionBased().setTranslation(at.x, at.y, at.z));
    world.createCollider(new R.ColliderDesc(this.#shapes[0]), this.#body);
    this.#before = at.clone();
    this.#gait = new slide.Locomotion();
    if (tuning.controller === "CharacterBody") this.character = new slide.CharacterBody(world, this.#body);
    else if (tuning.controller === "drop-in")
      this.controller = new slide.KinematicCharacterController(world, OFFSET) as unknown as Controller;
    else this.controller = world.createCharacterController(OFFSET) as unknown as Controller;
    this.tune();

    const visor = new Mesh(new BoxGeometry(0.5, 0.16, 0.3), materials.metal);
    visor.position.set(0, 0.5, 0.28);
    this.mesh.add(visor).castShadow = true;
    level.objects.add(this.mesh);
  }

  get position(): Vector3 {
    return toThree(this.#body.translation());
  }

  get activity(): string {
    if (this.character) return this.#gait.activity(this.character);
    return this.controller?.computedGrounded() ? "grounded" : "in the air";
  }

  /** Takes up what the panel has now. */
  tune(): void {
    const { controller, character } = this;
    this.#gait.setSettings(tuning.moves);
    character?.setSettings(tuning.body);
    character?.setTracing(tuning.overlay);
    controller?.enableAutostep(tuning.body.stepHeight, 0.1, true);
    controller?.enableSnapToGround(tuning.body.floorSnapLength);
    controller?.setMaxSlopeClimbAngle(tuning.body.floorMaxAngle);
    controller?.setMinSlopeSlideAngle(tuning.body.floorMaxAngle);
    controller?.setApplyImpulsesToDynamicBodies(tuning.body.pushBodies);
    controller?.setCharacterMass(80);
  }

  /** `wish` is where the player steers, in the world. */
  move(wish: Vector3, controls: Controls): void {
    this.#before = this.position;
    if (this.character) this.#moveCharacter(this.character, wish, controls);
    else if (this.controller) this.#moveController(this.controller, wish, controls);
    if (wish.x || wish.z) this.mesh.rotation.y = Math.atan2(wish.x, wish.z);
  }

  #moveCharacter(character: CharacterBody<Collider>, wish: Vector3, { jump, dash, crouch }: Controls): void {
    const [gait, isSwimming] = [this.#gait, this.activity === "swimming"];
    if (dash && !this.#wasDashing) gait.dash(character, wish.clone().setY(0));
    this.#wasDashing = dash;
    this.mesh.scale.y = gait.crouch(character, this.#shapes, crouch && !isSwimming)
      ? (CROUCHED + RADIUS) / (HALF_HEIGHT + RADIUS)
      : 1;
    gait.drive(character, isSwimming && crouch ? wish.clone().setY(-1) : wish, jump);
    character.moveAndSlide();
  }

  /** The usual recipe for Rapier's controller. The drop-in runs the very same code. */
  #moveController(controller: Controller, wish: Vector3, { jump }: Controls): void {
    if (controller.computedGrounded() && this.#fall <= 0)
      this.#fall = jump ? Math.sqrt(2 * GRAVITY * tuning.moves.jumpHeight) : 0;
    this.#fall -= GRAVITY * DT;
    const desired = wish.clone().multiplyScalar(tuning.moves.topSpeed).setY(this.#fall).multiplyScalar(DT);
    controller.computeColliderMovement(
      this.#body.collider(0),
      desired,
      this.level.physics.R.QueryFilterFlags.EXCLUDE_SENSORS,
    );
    this.#body.setNextKinematicTranslation(this.position.add(toThree(controller.computedMovement())));
  }

  draw(fraction: number): void {
    if (this.character) this.mesh.position.copy(toThree(this.character.drawnPose(fraction).position));
    else this.mesh.position.lerpVectors(this.#before, this.position, fraction);
  }

  free(): void {
    this.character?.free();
    this.controller?.free();
    this.level.world.removeRigidBody(this.#body);
    this.mesh.removeFromParent().traverse((part) => part instanceof Mesh && part.geometry.dispose());
  }
}
