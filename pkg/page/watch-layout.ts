const EVENTS = ['scroll', 'resize', 'load', 'transitionend', 'animationend'];

/** Calls back, at most once a frame, when text may have moved or changed. It never polls. */
export function watchLayout(onChange: () => void, signal: AbortSignal): void {
  let frame = 0;
  const schedule = (): void => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      onChange();
    });
  };
  const options = { capture: true, passive: true, signal };
  // A picture's `load` reaches the document, but not the window.
  for (const target of [window, document]) {
    for (const type of EVENTS) target.addEventListener(type, schedule, options);
  }
  document.fonts.addEventListener('loadingdone', schedule, options);
  const sizes = new ResizeObserver(schedule);
  sizes.observe(document.body ?? document.documentElement);
  const changes = new MutationObserver(schedule);
  changes.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(frame);
    sizes.disconnect();
    changes.disconnect();
  });
}
