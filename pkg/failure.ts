import type { Failure, FailureKind } from './core-types';

/** How every call of the package fails. `failure` is plain data, which can cross to another thread. */
export class PlumblineError extends Error {
  override readonly name = 'PlumblineError';

  constructor(readonly failure: Failure) {
    super(`${failure.message} ${failure.next_step}`);
  }
}

export function fail(kind: FailureKind, message: string, nextStep: string): PlumblineError {
  return new PlumblineError({ kind, message, next_step: nextStep });
}

/** The failure behind anything thrown. What nobody worded is Plumbline's own fault. */
export function toFailure(error: unknown): Failure {
  if (error instanceof PlumblineError) return error.failure;
  if (typeof error === 'object' && error !== null && 'next_step' in error) return error as Failure;
  return {
    kind: 'internal',
    message: `Plumbline ran into a fault of its own: ${error instanceof Error ? error.message : String(error)}.`,
    next_step: 'Try again, and report it if it happens twice.',
  };
}
