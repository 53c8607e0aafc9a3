// Runs in the three.js example's page, and reads back where the example's own shader puts each vertex.
import * as THREE from 'three';

import { VAT_GLSL } from '../../examples/three/vat.js';

export function drawnVertices({ renderer, bake }, time) {
  bake.setTime(time);
  return bake.meshes.flatMap(({ geometry }) => {
    const { count } = geometry.attributes.position;
    const material = new THREE.ShaderMaterial({
      uniforms: bake.uniforms,
      vertexShader: `${VAT_GLSL}
        varying vec3 played;
        void main() {
          played = vatPosition(position);
          gl_PointSize = 1.0;
          gl_Position = vec4((float(gl_VertexID) + 0.5) / ${count}.0 * 2.0 - 1.0, 0.0, 0.0, 1.0);
        }`,
      fragmentShader: 'varying vec3 played; void main() { gl_FragColor = vec4(played, 1.0); }',
    });
    const points = Object.assign(new THREE.Points(geometry.clone().setIndex(null), material), { frustumCulled: false });
    const target = new THREE.WebGLRenderTarget(count, 1, { type: THREE.FloatType });
    const values = new Float32Array(4 * count);
    renderer.setRenderTarget(target);
    renderer.render(points, new THREE.Camera());
    renderer.readRenderTargetPixels(target, 0, 0, count, 1, values);
    renderer.setRenderTarget(null);
    return Array.from({ length: count }, (_, i) => [...values.subarray(4 * i, 4 * i + 3)]);
  });
}
