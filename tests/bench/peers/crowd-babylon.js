// Babylon.js's BakedVertexAnimationManager with thin instances. three.js only reads the file and samples the bones,
// before any timing, so that a model of several parts reaches Babylon.js as the one skinned mesh that it needs.
/* global BABYLON */
import { AnimationClip, DoubleSide } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { oneSkin, sampleBones } from './crowd-one-skin.js';
import * as crowd from './crowd-scene.js';
import { timeFrames } from './timing.js';

const gltf = await new GLTFLoader().loadAsync(crowd.input);
const source = oneSkin(gltf.scene);
const { steps, matrices } = sampleBones(
  gltf.scene,
  source.skeleton,
  AnimationClip.findByName(gltf.animations, crowd.clipName),
  1,
);

const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 1280, height: 720 }));
const engine = new BABYLON.Engine(canvas, false, { preserveDrawingBuffer: true, stencil: false });
const scene = new BABYLON.Scene(engine);
scene.useRightHandedSystem = true;
scene.clearColor = new BABYLON.Color4(...crowd.backdrop, 1);
const camera = new BABYLON.TargetCamera('camera', new BABYLON.Vector3(...crowd.eye), scene);
Object.assign(camera, { fov: crowd.fov, minZ: crowd.near, maxZ: crowd.far }).setTarget(
  new BABYLON.Vector3(...crowd.target),
);
new BABYLON.HemisphericLight('sky', BABYLON.Vector3.Up(), scene).intensity = 0.6;
new BABYLON.DirectionalLight('sun', new BABYLON.Vector3(...crowd.towardSun).negate(), scene).intensity = 0.6;

const { attributes, index } = source.geometry;
const values = (name, size = attributes[name]?.itemSize) =>
  attributes[name] &&
  Float32Array.from({ length: size * attributes[name].count }, (_, i) =>
    i % size < attributes[name].itemSize ? attributes[name].getComponent(Math.floor(i / size), i % size) : 1,
  );
const mesh = new BABYLON.Mesh('crowd', scene);
Object.assign(new BABYLON.VertexData(), {
  positions: values('position'),
  normals: values('normal'),
  uvs: values('uv'),
  colors: values('color', 4)?.map(Math.sqrt),
  matricesIndices: values('skinIndex'),
  matricesWeights: values('skinWeight'),
  indices: index?.array,
}).applyToMesh(mesh);
mesh.isUnIndexed = !index;
mesh.sideOrientation = BABYLON.Material.CounterClockWiseSideOrientation;
mesh.alwaysSelectAsActiveMesh = true;

mesh.material = Object.assign(new BABYLON.StandardMaterial('lambert', scene), {
  backFaceCulling: source.material.side !== DoubleSide,
  specularColor: BABYLON.Color3.Black(),
});
if (source.material.map) {
  const { image } = source.material.map;
  mesh.material.diffuseTexture = new BABYLON.DynamicTexture(
    'colour',
    { width: image.width, height: image.height },
    scene,
    true,
  );
  mesh.material.diffuseTexture.getContext().drawImage(image, 0, 0);
  mesh.material.diffuseTexture.update(false);
}

mesh.skeleton = new BABYLON.Skeleton('skeleton', 'skeleton', scene);
source.skeleton.bones.forEach((_, i) => new BABYLON.Bone(`bone ${i}`, mesh.skeleton));
const manager = (mesh.bakedVertexAnimationManager = new BABYLON.BakedVertexAnimationManager(scene));
manager.texture = new BABYLON.VertexAnimationBaker(scene, mesh).textureFromBakedVertexData(matrices);
const instances = (value) => Float32Array.from(crowd.places.flatMap(value));
mesh.thinInstanceSetBuffer(
  'matrix',
  instances(({ position }) => [...BABYLON.Matrix.Translation(...position).m]),
  16,
);
mesh.thinInstanceSetBuffer(
  'bakedVertexAnimationSettingsInstanced',
  instances(({ phase }) => [0, steps - 1, phase * steps, 60]),
  4,
);

await scene.whenReadyAsync();
timeFrames(canvas.getContext('webgl2'), (time) => {
  manager.time = time;
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  return { triangles: (crowd.count * (index?.count ?? attributes.position.count)) / 3 };
});
