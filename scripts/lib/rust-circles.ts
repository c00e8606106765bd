// Finds modules of one folder that import each other. A folder's own file may know all of them.
import { dirname } from 'node:path/posix';

/** Each file's text, by its path. */
export type Sources = Map<string, string>;

const moduleOf = (file: string): string => file.replace(/(\/mod|\/lib)?\.rs$/, '');

export function rustCircles(sources: Sources): string[][] {
  const code = new Map(
    [...sources]
      .filter(([file]) => !/\/(tests?|fuzz|fakes)(\/|\.rs$)/.test(file))
      .map(([file, text]) => [moduleOf(file), withoutTests(text)]),
  );
  const edges = new Map<string, Set<string>>();
  for (const [module, text] of code)
    for (const path of pathsIn(module, text)) {
      const [from, to] = siblings(module, definer(path, code)) ?? [];
      if (from && to) edges.set(from, (edges.get(from) ?? new Set<string>()).add(to));
    }
  return [...edges.keys()].flatMap((start) => {
    const circle = wayBack(start, edges);
    return circle && circle.every((it) => it >= start) ? [circle] : [];
  });
}

function withoutTests(text: string): string {
  return text.replace(/#\[cfg\(test\)\]\s*mod \w+ \{[^]*/, '').replace(/\/\/.*/g, '');
}

/** Every path that starts with `super` or `crate`, in full, with braces spread. */
function pathsIn(module: string, text: string): string[] {
  const found = text.matchAll(/\b((?:super|crate)(?:::\w+)*)(?:::\{([^;]*)\};)?/g);
  return [...found].flatMap(([, head = '', names]) => {
    const step = (at: string, name: string): string =>
      name === 'crate' ? 'src' : name === 'super' ? dirname(at) : `${at}/${name}`;
    const base = head.split('::').reduce(step, module);
    return names?.match(/\w+/g)?.map((name) => `${base}/${name}`) ?? [base];
  });
}

/** The module that defines what a path names, through any `use` that passes it on. */
function definer(path: string, code: Sources): string {
  if (code.has(path)) return path;
  const [owner, name] = [dirname(path), path.slice(path.lastIndexOf('/') + 1)];
  const text = code.get(owner);
  if (text === undefined) return owner === '.' ? owner : definer(owner, code);
  const use = new RegExp(`\\buse (\\w+)((?:::\\w+)*)::(?:\\{[^;]*\\b${name}\\b[^;]*\\}|${name});`);
  const [, child, rest = ''] = use.exec(text) ?? [];
  const isOwn = child && code.has(`${owner}/${child}`);
  return isOwn ? definer(`${owner}/${child}${rest.replaceAll('::', '/')}/${name}`, code) : owner;
}

/** The two modules of one folder that hold these, unless one holds the other. */
function siblings(one: string, other: string): [string, string] | undefined {
  const [ours, theirs] = [one.split('/'), other.split('/')];
  const fork = ours.findIndex((name, depth) => name !== theirs[depth]);
  if (fork < 1 || fork >= theirs.length) return undefined;
  return [ours.slice(0, fork + 1).join('/'), theirs.slice(0, fork + 1).join('/')];
}

/** The shortest. */
function wayBack(start: string, edges: Map<string, Set<string>>): string[] | undefined {
  const ways = new Map([[start, [start]]]);
  for (const [last, way] of ways)
    for (const next of edges.get(last) ?? []) {
      if (next === start) return [...way, start];
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  return undefined;
}
