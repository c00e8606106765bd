import type { Tree } from './dom';

const EVENTS = ['scroll', 'resize', 'load', 'transitionend', 'animationend', 'toggle'];

/** Calls back when text in a tree may have moved, or may have changed. It never polls. */
export function watchLayout(
  tree: Tree,
  { onMove, onChange }: { onMove: () => void; onChange: () => void },
  signal: AbortSignal,
): void {
  const options = { capture: true, passive: true, signal };
  const sizes = new ResizeObserver(onMove);
  for (const type of EVENTS) tree.addEventListener(type, onMove, options);
  if ('fonts' in tree) {
    tree.fonts.addEventListener('loadingdone', onMove, options);
    tree.defaultView?.addEventListener('resize', onMove, options);
    tree.defaultView?.addEventListener('pagehide', () => setTimeout(onChange), options);
    sizes.observe(tree.body ?? tree.documentElement);
  }
  const changes = new MutationObserver(onChange);
  changes.observe(tree, { subtree: true, childList: true, characterData: true, attributes: true });
  signal.addEventListener('abort', () => {
    sizes.disconnect();
    changes.disconnect();
  });
}
