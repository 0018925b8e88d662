// A Rapier world, and the meshes that show it.

import type { Surfaces } from "rapier-slide-3d";
import type { Collider, RigidBody, RigidBodyDesc, World } from "rapier3d-newest";
import { BoxGeometry, Group, Mesh, type MeshStandardMaterial, type Object3D, type Quaternion, Vector3 } from "three";
import { materials, tile } from "./looks.js";
import type { Physics } from "./physics.js";

export type Triple = [x: number, y: number, z: number];

export const DT = 1 / 60;
export const GRAVITY = 20;
const Z = new Vector3(0, 0, 1);

/** A vector of either dimension, for three.js. */
export const toThree = ({ x, y, z = 0 }: { x: number; y: number; z?: number }): Vector3 => new Vector3(x, y, z);

interface Moving {
  body: RigidBody;
  object: Object3D;
  before: Vector3;
}

export class Level {
  readonly world: World;
  readonly surfaces: Surfaces;
  readonly objects = new Group();
  start = new Vector3();
  /** Whoever falls below this starts again. */
  bottom = -15;
  readonly #moving: Moving[] = [];
  readonly #drivers: ((time: number) => void)[] = [];
  #time = 0;

  constructor(readonly physics: Physics) {
    this.world = new physics.R.World({ x: 0, y: -GRAVITY, z: 0 });
    this.surfaces = new physics.slide.Surfaces(this.world);
  }

  /** A box to look at, which blocks nothing. */
  prop(material: MeshStandardMaterial, center: Triple, size: Triple, parent: Object3D = this.objects): Mesh {
    const mesh = new Mesh(tile(new BoxGeometry(...size)), material);
    mesh.position.set(...center);
    mesh.castShadow = !material.transparent;
    mesh.receiveShadow = true;
    parent.add(mesh);
    return mesh;
  }

  /** A solid box, which is part of the level or of the body that moves `on`. */
  box(
    material: MeshStandardMaterial,
    center: Triple,
    size: Triple,
    { tilt = 0, on }: { tilt?: number; on?: Moving } = {},
  ): Collider {
    this.prop(material, center, size, on?.object).rotation.z = tilt;
    return this.world.createCollider(this.physics.box(new Vector3(...size), tilt).setTranslation(...center), on?.body);
  }

  #sensor(center: Triple, size: Triple): Collider {
    return this.world.createCollider(
      this.physics
        .box(new Vector3(...size), 0)
        .setTranslation(...center)
        .setSensor(true),
    );
  }

  #body(desc: RigidBodyDesc, at: Triple): Moving {
    const moving = {
      body: this.world.createRigidBody(desc.setTranslation(...at)),
      object: new Group(),
      before: new Vector3(...at),
    };
    this.objects.add(moving.object);
    this.#moving.push(moving);
    return moving;
  }

  /** A kinematic body that goes to and fro between two places, once in `seconds`. */
  shuttle(from: Triple, to: Triple, seconds: number): Moving {
    const moving = this.#body(this.physics.R.RigidBodyDesc.kinematicPositionBased(), from);
    this.#drivers.push((time) => {
      const fraction = (1 - Math.cos((2 * Math.PI * time) / seconds)) / 2;
      moving.body.setNextKinematicTranslation(new Vector3(...from).lerp(new Vector3(...to), fraction));
    });
    return moving;
  }

  crate(at: Triple, size = 1): void {
    const on = this.#body(this.physics.R.RigidBodyDesc.dynamic(), at);
    this.box(materials.crate, [0, 0, 0], [size, size, size], { on }).setMass(15 * size);
  }

  /** A ramp that rises towards +x from `foot`. */
  ramp(material: MeshStandardMaterial, [x, y, z]: Triple, degrees: number, height: number, width: number): void {
    const [tilt, thickness] = [(degrees * Math.PI) / 180, 0.3];
    const center: Triple = [
      x + height / Math.tan(tilt) / 2 + (Math.sin(tilt) * thickness) / 2,
      y + height / 2 - (Math.cos(tilt) * thickness) / 2,
      z,
    ];
    this.box(material, center, [height / Math.sin(tilt), thickness, width], { tilt });
  }

  water(center: Triple, size: Triple): void {
    this.prop(materials.water, center, size);
    this.surfaces.setWater(this.#sensor(center, size));
  }

  /** A ladder that is seen from +z, and stands at `foot`. */
  ladder([x, y, z]: Triple, height: number): void {
    for (const side of [-0.4, 0.4]) this.prop(materials.metal, [x + side, y + height / 2, z], [0.08, height, 0.08]);
    for (let rung = 0.3; rung < height; rung += 0.35) this.prop(materials.metal, [x, y + rung, z], [0.8, 0.06, 0.06]);
    const facing = { x: 0, y: 0, z: this.physics.is3d ? 1 : 0 };
    this.surfaces.setLadder(this.#sensor([x, y + height / 2, z], [0.8, height, 0.3]), facing);
  }

  /** Sends the platforms on, calls `move`, and steps the world. */
  tick(move: () => void): void {
    this.#time += DT;
    for (const drive of this.#drivers) drive(this.#time);
    for (const moving of this.#moving) moving.before = toThree(moving.body.translation());
    move();
    this.world.step();
  }

  /** Puts the meshes a `fraction` of the way from the tick before to the last. */
  draw(fraction: number): void {
    for (const { body, object, before } of this.#moving) {
      const rotation = body.rotation() as Quaternion | number;
      object.position.lerpVectors(before, toThree(body.translation()), fraction);
      if (typeof rotation === "number") object.quaternion.setFromAxisAngle(Z, rotation);
      else object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    }
  }

  free(): void {
    this.objects.removeFromParent();
    this.objects.traverse((object) => object instanceof Mesh && object.geometry.dispose());
    this.world.free();
  }
}
