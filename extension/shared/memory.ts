/** With the large judge, the engine needs most of a gigabyte beside the user's tabs. */
const LEAST_GIGABYTES = 8;

/** Firefox does not say how much memory there is, and then neither does this. */
export function hasRoomForLargeJudge(): boolean | undefined {
  const { deviceMemory } = navigator as { deviceMemory?: number };
  return deviceMemory === undefined ? undefined : deviceMemory >= LEAST_GIGABYTES;
}
