// A publisher's colours, from `--plumbline-*` variables.

/** Mid tones, which read on light and dark pages. Badges have darker defaults, in their style sheet. */
export const TONES = {
  true: '#1f9d63',
  false: '#e03e36',
  uncertain: '#7c80a0',
  neutral: '#8c8c8c',
  warning: '#c77a12',
  link: '#3b82d6',
};

export type Tone = keyof typeof TONES;

const NAMES = [...Object.keys(TONES), 'badge-text', 'badge-radius', 'badge-font', 'focus'];

/** Each variable that is set at an element, by its name without the prefix. */
export type Theme = Record<string, string>;

export function themeAt(element: Element): Theme {
  const style = getComputedStyle(element);
  const values = NAMES.map(
    (name) => [name, style.getPropertyValue(`--plumbline-${name}`)] as const,
  );
  return Object.fromEntries(
    values.filter(([name, value]) => value && (!(name in TONES) || CSS.supports('color', value))),
  );
}

export function applyTheme(theme: Theme, { style }: HTMLElement): void {
  for (const name of NAMES) style.setProperty(`--plumbline-${name}`, theme[name] ?? '');
}
