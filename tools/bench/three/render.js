// Draws a model in three.js with the camera of `coinop view`, for `cargo xtask compare`.

import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

const LIBRARIES = "./node_modules/three/examples/jsm/libs/";
// These are the viewer's, in radians.
const FIELD_OF_VIEW = 0.55;
const PITCH = 0.35;
const YAW_FROM_FRONT = 0.5;

/**
 * The yaw from which most of an open mesh faces the camera.
 * @param {THREE.Object3D} model
 * @returns {number}
 */
function frontYaw(model) {
  const sum = new THREE.Vector3();
  let area = 0;
  model.traverse((mesh) => {
    if (!(mesh instanceof THREE.Mesh)) return;
    const { index, attributes } = /** @type {THREE.BufferGeometry} */ (mesh.geometry);
    for (let first = 0; first < (index ?? attributes.position).count; first += 3) {
      const [a, b, c] = [first, first + 1, first + 2].map((corner) =>
        mesh.localToWorld(mesh.getVertexPosition(index?.getX(corner) ?? corner, new THREE.Vector3())),
      );
      const normal = b.sub(a).cross(c.sub(a));
      sum.addScaledVector(normal, Math.sign(mesh.matrixWorld.determinant()));
      area += normal.length();
    }
  });
  return Math.hypot(sum.x, sum.z) > 0.1 * area ? Math.atan2(sum.x, sum.z) : 0;
}

/**
 * Returns two square PNG files in Base64: the model under the panorama, and its silhouette.
 * @param {string} modelUrl
 * @param {string} panoramaUrl
 * @param {number} pixels
 * @returns {Promise<string[]>}
 */
async function render(modelUrl, panoramaUrl, pixels) {
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(pixels, pixels);
  renderer.toneMapping = THREE.NeutralToneMapping;
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(new DRACOLoader().setDecoderPath(`${LIBRARIES}draco/gltf/`))
    .setKTX2Loader(new KTX2Loader().setTranscoderPath(`${LIBRARIES}basis/`).detectSupport(renderer));
  const model = (await loader.loadAsync(modelUrl)).scene;
  const scene = new THREE.Scene().add(model);
  scene.environment = await new HDRLoader().loadAsync(panoramaUrl);
  scene.environment.mapping = THREE.EquirectangularReflectionMapping;

  const bounds = new THREE.Box3().setFromObject(model, true);
  const centre = bounds.getCenter(new THREE.Vector3());
  const distance = (bounds.min.distanceTo(bounds.max) * 0.55) / Math.tan(FIELD_OF_VIEW / 2);
  const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(FIELD_OF_VIEW), 1, distance * 0.04, distance * 40);
  camera.position.setFromSphericalCoords(distance, Math.PI / 2 - PITCH, frontYaw(model) + YAW_FROM_FRONT).add(centre);
  camera.lookAt(centre);
  return [scene.environment, null].map((background) => {
    scene.background = background;
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL().split(",")[1];
  });
}

Object.assign(globalThis, { render });
