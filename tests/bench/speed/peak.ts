import binaryen from 'binaryen';

const SUMS = 8;
export const PRODUCTS_A_PEAK_STEP = 8 * SUMS;

/**
 * The kernel's two instructions, on registers alone. Two operands change with every step, so that
 * nothing is hoisted, and no product waits for a sum.
 */
export function peakLoop(): Uint8Array {
  const each = (count: number, line: (place: number) => string) =>
    Array.from({ length: count }, (_, place) => line(place)).join('\n');
  const seeded = (name: string, offset: number) =>
    `(local.set $${name} (i32x4.splat (i32.add (local.get $seed) (i32.const ${offset}))))`;
  const add = (name: string, value: string) =>
    `(local.set $${name} (i32x4.add (local.get $${name}) ${value}))`;
  const product = (sum: number) =>
    `(i32x4.dot_i16x8_s (local.get $f${sum % 4}) (local.get $x${sum >> 2}))`;
  const module =
    binaryen.parseText(`(module (func (export "spin") (param $steps i32) (param $seed i32) (result i32)
    ${each(SUMS, (it) => `(local $s${it} v128) (local $f${it} v128) (local $x${it} v128)`)}
    ${each(4, (it) => seeded(`f${it}`, it))} ${each(2, (it) => seeded(`x${it}`, it + 4))}
    (loop $again
      ${each(SUMS, (it) => add(`s${it}`, product(it)))}
      ${each(2, (it) => add(`x${it}`, `(local.get $f${it})`))}
      (br_if $again (local.tee $steps (i32.sub (local.get $steps) (i32.const 1)))))
    ${each(SUMS, (it) => add('x0', `(local.get $s${it})`))}
    (i32x4.extract_lane 0 (local.get $x0))))`);
  module.setFeatures(binaryen.Features.SIMD128);
  return module.emitBinary();
}
