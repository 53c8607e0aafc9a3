// Builds poses from where the paws should be, so that planted ones do not slide. Angles are in degrees.
import { Euler, MathUtils, Matrix4, Vector3 } from 'three';

/**
 * @typedef {number[]} Triple
 * @typedef {{ name: string, parent?: string, pivot: Triple, bob_lag?: number } & Record<string, unknown>} Part
 * @typedef {{ shift: Triple, rotations: Record<string, Triple> }} Pose
 * @typedef {{ amplitude: number, cycles: number, phase: number }} Bob
 * @typedef {object} Leg
 * @property {string[]} chain Two bones, perhaps a third whose pitch is given, and the paw.
 * @property {number} knee 1 if the first joint points forward, -1 if backward.
 * @typedef {object} Footing
 * @property {Triple} at Where the paw's pivot goes.
 * @property {number} [pitch] Of the paw; more than 0 points the toes down.
 * @property {number} [hock] The pitch of a third bone.
 */

export const { lerp, degToRad, radToDeg, clamp } = MathUtils;

/** @param {number} cycles */
export const sine = (cycles) => Math.sin(2 * Math.PI * cycles);

/** @param {number} x @param {number} from @param {number} to */
export const ramp = (x, from, to) => MathUtils.smoothstep(x, from, to);

/** @param {number} value @param {number} digits */
export const rounded = (value, digits) => Number(value.toFixed(digits)) + 0;

/** @param {Triple} angles About x, then y, then z. */
const rotation = ([x, y, z]) =>
  new Matrix4().makeRotationFromEuler(new Euler(degToRad(x), degToRad(y), degToRad(z), 'ZYX'));

export class Poser {
  /** @param {Part[]} parts @param {Pose} pose @param {number} lift What the bob will add at this moment. */
  constructor(parts, pose, lift) {
    this.parts = Object.fromEntries(parts.map((part) => [part.name, part]));
    this.pose = { shift: pose.shift, rotations: { ...pose.rotations } };
    this.lift = lift;
  }

  /** @param {string | undefined} name @returns {Matrix4} */
  world(name) {
    const [x, y, z] = this.pose.shift;
    if (!name) return new Matrix4().makeTranslation(x, y + this.lift, z);
    const { parent, pivot } = this.parts[name];
    const local = rotation(this.pose.rotations[name] ?? [0, 0, 0]).setPosition(new Vector3(...pivot));
    return this.world(parent).multiply(local);
  }

  /** Turns a part so that it has this pitch over the ground, whatever its parents do. @param {string} name @param {number} pitch */
  level(name, pitch) {
    const above = new Matrix4().extractRotation(this.world(this.parts[name].parent));
    const { x, y, z } = new Euler().setFromRotationMatrix(above.invert().multiply(rotation([pitch, 0, 0])), 'ZYX');
    this.pose.rotations[name] = [x, y, z].map(radToDeg);
  }

  /** Two-bone inverse kinematics. @param {Leg} leg @param {Footing} footing */
  plant({ chain, knee }, { at, pitch = 0, hock = 0 }) {
    const [upper, lower, third = 0] = chain.slice(1).map((name) => -this.parts[name].pivot[1]);
    const top = this.parts[chain[0]];
    const target = new Vector3(...at).add(new Vector3(0, third, 0).applyMatrix4(rotation([hock, 0, 0])));
    target.applyMatrix4(this.world(top.parent).invert()).sub(new Vector3(...top.pivot));

    const outward = Math.atan(target.x / Math.max(-target.y, 0.2));
    const down = -target.y / Math.cos(outward);
    const reach = clamp(Math.hypot(down, target.z), Math.abs(upper - lower) + 1e-3, upper + lower);
    /** The angle between sides `a` and `b` of a triangle. @type {(a: number, b: number, c: number) => number} */
    const corner = (a, b, c) => Math.acos(clamp((a * a + b * b - c * c) / (2 * a * b), -1, 1));
    const swing = Math.atan2(-target.z, down) - knee * corner(upper, reach, lower);
    this.pose.rotations[chain[0]] = [radToDeg(swing), 0, radToDeg(outward)];
    this.pose.rotations[chain[1]] = [knee * (180 - radToDeg(corner(upper, lower, reach))), 0, 0];
    if (third) this.level(chain[2], hock);
    this.level(chain[chain.length - 1], pitch);
  }

  /** The pose as a file holds it: rounded, and without the parts that are at rest. @returns {Pose} */
  finish() {
    const rotations = Object.keys(this.parts)
      .map((name) => /** @type {const} */ ([name, (this.pose.rotations[name] ?? []).map((angle) => rounded(angle, 1))]))
      .filter(([, angles]) => angles.some(Boolean));
    return { shift: this.pose.shift.map((length) => rounded(length, 3)), rotations: Object.fromEntries(rotations) };
  }
}

/** @param {Bob} bob @param {number} share Of the clip. */
export const liftOf = (bob, share) => bob.amplitude * sine(bob.cycles * share + bob.phase);

/**
 * A paw's path through one stride. For `duty` of it the paw is down and goes back at the ground's speed; it
 * leaves and lands at that speed too, so that the spline through the keys has no corner to cut.
 * @param {number} phase 0 as it lands.
 * @param {{ duty: number, stride: number, height: number }} gait
 * @returns {{ z: number, y: number, swing: number }} `swing` runs from 0 to 1 while it is in the air.
 */
export function stepAt(phase, { duty, stride, height }) {
  const at = phase - Math.floor(phase);
  if (at <= duty) return { z: stride * (duty / 2 - at), y: 0, swing: 0 };
  const swing = (at - duty) / (1 - duty);
  const follow = stride * (1 - duty) * (swing * (1 - swing) ** 3 - swing ** 3 * (1 - swing));
  const z = stride * duty * (MathUtils.smootherstep(swing, 0, 1) - 0.5) - follow;
  return { z, y: height * Math.sin(Math.PI * swing ** 0.9) ** 1.8, swing };
}

/** A file's text, with each part, shape, wave and key on a line of its own. @param {object} rig */
export function print(rig) {
  /** @type {(value: any, indent: string) => string} */
  const text = (value, indent) => {
    const list = Array.isArray(value);
    const spread = list ? typeof value[0] === 'object' : ['keys', 'shapes', 'format'].some((key) => value?.[key]);
    if (!spread) return JSON.stringify(value).replace(/([,:])/g, '$1 ');
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    const lines = entries.map(([key, item]) => `${indent}  ${list ? '' : `"${key}": `}${text(item, `${indent}  `)}`);
    return `${list ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${list ? ']' : '}'}`;
  };
  return `${text({ format: 'zoetrope-rig', version: 1, ...rig }, '')}\n`;
}
