/** Work that yields wherever it may be interrupted. */
export type Work<T = void> = Generator<void, T, void>;

// A sixth of a long task, which leaves room for slow devices and for the step that runs over.
const SLICE_MS = 8;

/** Does the first slice at once, and each further one in a task of its own. Abandoned on abort. */
export async function inSlices(work: Work, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const end = performance.now() + SLICE_MS;
    do if (work.next().done) return;
    while (!signal.aborted && performance.now() < end);
    await nextTask();
  }
}

/** For work that the user waits for, in a tab that she is not using. */
export function atOnce<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Unlike a timer, a message is not slowed down in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
