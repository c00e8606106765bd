// Another tab may save while this form is open, so only what the form has changed is saved.
import type { SourceSettings } from '../../../pkg/core-types';
import type { Preferences } from '../../shared/preferences';

type Fields = Record<string, unknown>;

/** `latest`, with the changes that lead from `base` to `draft`. */
export function withChanges(
  base: Preferences,
  draft: Preferences,
  latest: Preferences,
): Preferences {
  const keyed = ({ engine, ...rest }: Preferences): Fields => ({
    ...rest,
    engine: { ...engine, sources: byServer(engine.sources) },
  });
  const { engine, ...rest } = merge(keyed(base), keyed(draft), keyed(latest)) as Preferences;
  return { ...rest, engine: { ...engine, sources: Object.values(engine.sources) } };
}

export function isSame(a: unknown, b: unknown): boolean {
  if (!isFields(a) || !isFields(b)) return JSON.stringify(a) === JSON.stringify(b);
  return Object.keys({ ...a, ...b }).every((name) => isSame(a[name], b[name]));
}

function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isSame(base, mine)) return theirs;
  if (isSame(base, theirs) || !isFields(mine) || !isFields(theirs)) return mine;
  const before = isFields(base) ? base : {};
  // One server's key must never be joined to another's address.
  if (serverOf(mine) !== serverOf(theirs))
    return serverOf(mine) === serverOf(before) ? theirs : mine;
  const fields = Object.keys({ ...theirs, ...mine }).map(
    (name) => [name, merge(before[name], mine[name], theirs[name])] as const,
  );
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

function byServer(sources: SourceSettings[]): Fields {
  const named: Fields = {};
  for (const source of sources) {
    let name = serverOf(source);
    while (name in named) name += '+';
    named[name] = source;
  }
  return named;
}

function serverOf({ kind, provider, url }: Fields): string {
  return JSON.stringify([kind, provider, url]);
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
