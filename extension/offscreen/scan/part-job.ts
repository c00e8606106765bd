import type { CheckRequest, Failure } from '../../../pkg/core-types';

export type ScanPlace = NonNullable<CheckRequest['scan']>;

/** The claims, or the links, of one part of a page. */
export interface PartJob {
  /** Why they could not even be listed. */
  readonly failure?: Failure;
  readonly isReading: boolean;
  pause(): void;
  /** Forgets those whose words have left the page. */
  drop(ids: string[]): void;
  cancel(): void;
}
