// The renderer, the lights, and a camera that follows the player.

import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import { gamepadStick } from "./input.js";
import type { Level } from "./level.js";
import { element } from "./page.js";

const SKY = new Color(0xb4d6f5);
const SUN = new Vector3(-14, 26, 16);

export class View {
  readonly scene = Object.assign(new Scene(), { background: SKY, fog: new Fog(SKY, 35, 90) });
  /** Which way the camera is turned about up, in radians. */
  yaw = 0;
  #pitch = 0.42;
  #distance = 11;
  readonly #canvas = element<HTMLCanvasElement>("view");
  readonly #renderer = new WebGLRenderer({ canvas: this.#canvas, antialias: true });
  readonly #camera = new PerspectiveCamera(55, 1, 0.1, 400);
  readonly #sun = new DirectionalLight(0xfff1dc, 2.2);

  constructor() {
    this.#renderer.shadowMap.enabled = this.#sun.castShadow = true;
    this.#renderer.toneMapping = NeutralToneMapping;
    Object.assign(this.#sun.shadow.camera, { left: -28, right: 28, top: 28, bottom: -28, far: 90 });
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.normalBias = 0.05;
    this.scene.add(this.#sun, this.#sun.target, new HemisphereLight(0xdcebff, 0x8a8570, 1.4));
    this.#canvas.onpointermove = (event) => event.buttons && this.#turn(event.movementX / 200, event.movementY / 200);
    this.#canvas.onwheel = (event) => (this.#distance = MathUtils.clamp(this.#distance * 1.001 ** event.deltaY, 3, 30));
    addEventListener("resize", () => this.#resize());
    this.#resize();
  }

  #turn(right: number, down: number): void {
    this.yaw -= right;
    this.#pitch = MathUtils.clamp(this.#pitch + down, -0.3, 1.4);
  }

  #resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.#camera.aspect = innerWidth / innerHeight;
    this.#camera.updateProjectionMatrix();
  }

  /** Where the camera is, seen from `eye`. In 3D it comes closer than anything fixed that would hide the player. */
  #offset({ world, physics: { R, is3d } }: Level, eye: Vector3): Vector3 {
    if (!is3d) return new Vector3(0, 1.5, 1.4 * this.#distance);
    const back = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - this.#pitch, this.yaw);
    const solids = R.QueryFilterFlags.ONLY_FIXED | R.QueryFilterFlags.EXCLUDE_SENSORS;
    const hit = world.castRay(new R.Ray(eye, back), this.#distance, true, solids);
    return back.multiplyScalar(hit ? Math.max(hit.timeOfImpact - 0.2, 0.1) : this.#distance);
  }

  draw(level: Level, player: Vector3, seconds: number): void {
    const [look, eye] = [gamepadStick(1), player.clone().setY(player.y + 0.4)];
    this.#turn(2.5 * look.x * seconds, -2 * look.y * seconds);
    const offset = this.#offset(level, eye);
    this.#camera.position.addVectors(eye, offset);
    // The player stands below the middle of the picture.
    this.#camera.lookAt(eye.setY(eye.y + 0.14 * offset.length()));
    this.#sun.position.addVectors(this.#sun.target.position.copy(player).round(), SUN);
    this.#renderer.render(this.scene, this.#camera);
  }
}
