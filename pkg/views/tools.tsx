import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Tool {
  label: string;
  /** It is not mounted until the tool is unfolded. */
  content: JSX.Element;
}

/** A row of folded tools, of which one at a time is open. */
export function Tools({ tools }: { tools: Tool[] }): JSX.Element {
  const [openLabel, setOpenLabel] = useState<string>();
  const row = useRef<HTMLDivElement>(null);
  const open = tools.find(({ label }) => label === openLabel);
  useLayoutEffect(() => {
    const tools = row.current;
    const scroller = openLabel && tools && scrollerOf(tools);
    if (!scroller) return;
    // Whenever it grows. `scrollIntoView` would scroll the page around a card's frame as well.
    const sizes = new ResizeObserver(() => {
      const { top, bottom } = tools.getBoundingClientRect();
      const edge = scroller === document.documentElement ? 0 : scroller.getBoundingClientRect().top;
      const distance = Math.min(top - 10, bottom - scroller.clientHeight + 14) - edge;
      if (distance > 0) scroller.scrollBy(0, distance);
    });
    sizes.observe(tools);
    return () => sizes.disconnect();
  }, [openLabel]);
  return (
    <div class="tools" ref={row}>
      <div class="tool-row">
        {tools.map(({ label }) => (
          <button
            key={label}
            class="quiet"
            aria-expanded={label === openLabel}
            onClick={() => setOpenLabel(label === openLabel ? undefined : label)}
          >
            {label}
          </button>
        ))}
      </div>
      {open && (
        <div key={open.label} class="tool" role="group" aria-label={open.label}>
          {open.content}
        </div>
      )}
    </div>
  );
}

/** The box that scrolls a card. A page that merely has cards on it stays where its reader left it. */
function scrollerOf(element: Element): Element | undefined {
  if (element === document.body)
    return element.matches('.card') ? document.documentElement : undefined;
  if (/auto|scroll/.test(getComputedStyle(element).overflowY)) return element;
  const parent = element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
  return parent && scrollerOf(parent);
}
