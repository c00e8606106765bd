import type { JobEvent } from '../core-types';

/** Passes on the kinds of event that a call has promised, and no others. */
export function only<Type extends JobEvent['type']>(
  types: Type[],
  listener?: (event: Extract<JobEvent, { type: Type }>) => void,
): (event: JobEvent) => void {
  return (event) => {
    if (types.includes(event.type as Type)) listener?.(event as Extract<JobEvent, { type: Type }>);
  };
}
