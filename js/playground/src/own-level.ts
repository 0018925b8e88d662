// A level from the player's own glTF or OBJ file.

import {
  Box3,
  DoubleSide,
  FileLoader,
  InstancedMesh,
  LoadingManager,
  Matrix4,
  Mesh,
  type Object3D,
  Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { Level } from "./level.js";
import { showProgress } from "./page.js";
import { physics3d } from "./physics.js";

/** More than this would keep the page busy for a long time. */
const MOST_BYTES = 200e6;
const MOST_TRIANGLES = 2e6;
/** A start is looked for on a grid of this many places each way, and on this many storeys. */
const GRID = 15;
const STOREYS = 8;
/** The feature that Rapier reports for the back of a triangle. */
const BACK_FACE = 1;

/** Reads `main`. The files that it refers to must be among `files`: nothing is fetched from elsewhere. */
async function load(main: File, files: File[]): Promise<Object3D> {
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const missing: string[] = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (url.startsWith("data:") || /^blob:.*\/[0-9a-f-]{36}$/.test(url)) return url;
    const name = decodeURIComponent(url.split("/").pop() ?? "");
    if (!urls.has(name)) missing.push(name);
    return urls.get(name) ?? "data:,";
  });
  try {
    const [url, onProgress] = [
      urls.get(main.name) ?? "",
      (event: ProgressEvent) => showProgress(event.loaded / (main.size || 1)),
    ];
    if (/\.obj$/i.test(main.name)) {
      const text = (await new FileLoader(manager).loadAsync(url, onProgress)) as string;
      // The loader takes a comment for more vertices, and drops the faces of an object that also has lines or points.
      return new OBJLoader(manager).parse(text.replace(/#.*|^[ \t]*[lp][ \t].*/gm, ""));
    }
    return (await new GLTFLoader(manager).loadAsync(url, onProgress)).scene;
  } catch (error) {
    throw missing.length > 0
      ? new Error(`it needs ${missing.join(", ")}; drop them all together`, { cause: error })
      : error;
  } finally {
    urls.forEach((url) => URL.revokeObjectURL(url));
  }
}

/** The corners of all triangles, in the world. */
function trianglesOf(model: Object3D): Float32Array {
  const [corners, point] = [[] as number[], new Vector3()];
  model.updateWorldMatrix(true, true);
  model.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const indices = mesh.geometry.getIndex();
    const count: number = indices?.count ?? mesh.geometry.getAttribute("position")?.count ?? 0;
    for (let instance = 0; instance < (mesh instanceof InstancedMesh ? mesh.count : 1); instance++) {
      if (corners.length / 9 + count / 3 > MOST_TRIANGLES)
        throw new Error(`it has over ${MOST_TRIANGLES / 1e6} million triangles`);
      const place = new Matrix4();
      if (mesh instanceof InstancedMesh) mesh.getMatrixAt(instance, place);
      place.premultiply(mesh.matrixWorld);
      for (let corner = 0; corner < count - (count % 3); corner++) {
        corners.push(...mesh.getVertexPosition(indices?.getX(corner) ?? corner, point).applyMatrix4(place));
      }
    }
    mesh.castShadow = mesh.receiveShadow = true;
    for (const material of [mesh.material].flat()) material.side = DoubleSide;
  });
  const triangles = Float32Array.from(corners);
  if (triangles.length === 0) throw new Error("it has no triangles");
  if (!triangles.every(Number.isFinite)) throw new Error("one of its vertices is missing or is not a number");
  return triangles;
}

/** The lowest level face with room to stand that passes `isFloor`, as near to the middle as there is one. */
function findStart(
  { world, physics: { R } }: Level,
  bounds: Box3,
  isFloor: (feature: number) => boolean,
): Vector3 | undefined {
  const [size, middle, shape] = [
    bounds.getSize(new Vector3()),
    bounds.getCenter(new Vector3()),
    new R.Capsule(0.5, 0.4),
  ];
  const fraction = (index: number) => (index - (GRID - 1) / 2) / GRID;
  const places = Array.from(
    { length: GRID * GRID },
    (_, index) => new Vector3(fraction(index % GRID) * size.x, 0, fraction(Math.floor(index / GRID)) * size.z),
  ).sort((a, b) => a.length() - b.length());
  for (const place of places) {
    const from = place.add(middle).setY(bounds.min.y - 1);
    for (let storey = 0; storey < STOREYS; storey++) {
      const hit = world.castRayAndGetNormal(new R.Ray(from, { x: 0, y: 1, z: 0 }), Infinity, false);
      if (!hit) break;
      from.y += hit.timeOfImpact + 0.01;
      const start = from.clone().setY(from.y + 1);
      const hasRoom = !world.intersectionWithShape(start, { x: 0, y: 0, z: 0, w: 1 }, shape);
      if (Math.abs(hit.normal.y) > 0.8 && hasRoom && isFloor(hit.featureId ?? 0)) return start;
    }
  }
  return undefined;
}

export async function ownLevel(main: File, files: File[]): Promise<Level> {
  if (!/\.(obj|gltf|glb)$/i.test(main.name)) throw new Error("only .glb, .gltf and .obj files can be read");
  if (main.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1e6} MB`);
  const [model, physics] = [await load(main, files), await physics3d()];
  showProgress("busy");
  // The page gets to show that before the long part.
  await new Promise((resolve) => setTimeout(resolve, 30));
  const triangles = trianglesOf(model);
  const [level, bounds] = [new Level(physics), new Box3().setFromArray(triangles)];
  const indices = Uint32Array.from({ length: triangles.length / 3 }, (_, index) => index);
  physics.slide.preload(level.world, level.world.createCollider(physics.R.ColliderDesc.trimesh(triangles, indices)));
  level.world.step();
  // A ray from below meets the back of a floor, unless the file is wound the other way.
  const start = findStart(level, bounds, (feature) => feature === BACK_FACE) ?? findStart(level, bounds, () => true);
  if (!start) {
    level.free();
    throw new Error("it has no level floor with room for a person; it must be in metres, with y up");
  }
  level.objects.add(model);
  return Object.assign(level, { start, bottom: bounds.min.y - 15 });
}
