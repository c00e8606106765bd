import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Heads a view that takes another's place, and takes the keyboard if that went with the other. */
export function LeadHeading({ children }: { children: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) heading.current?.focus();
  }, []);
  return (
    <h2 class="lead" dir="auto" tabIndex={-1} ref={heading}>
      {children}
    </h2>
  );
}
