// Finds files that import each other in a circle. An import of a type counts too, which
// is why this asks TypeScript's compiler: bundlers and ESLint's rule do not see those.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { rustCircles } from './rust-circles';
import { root, Stop } from './shell';
import { filesUnder } from './stale';

export function checkCircles(): void {
  const read = (folders: string[], ending: RegExp): Map<string, string> => {
    const files = folders.flatMap(filesUnder).filter((file) => ending.test(file));
    return new Map(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
  };
  const circles = [
    ...circlesIn(read(['pkg', 'extension', 'www', 'scripts'], /\.tsx?$/)),
    ...rustCircles(read(['src'], /\.rs$/)),
  ];
  const lines = circles.map((circle) => `Imports go in a circle: ${circle.join(' → ')}`);
  if (lines.length > 0) throw new Stop(lines.join('\n'));
}

/** `sources` has the text of each file. A circle begins and ends with the same file. */
export function circlesIn(sources: Map<string, string>): string[][] {
  const importsOf = (file: string): string[] =>
    ts
      .preProcessFile(sources.get(file) ?? '')
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => join(dirname(file), fileName))
      .flatMap((path) => [`${path}.ts`, `${path}.tsx`].find((name) => sources.has(name)) ?? []);
  const seen = new Set<string>();
  const visit = (file: string, path: string[]): string[][] => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file]];
    if (seen.has(file)) return [];
    seen.add(file);
    return [...new Set(importsOf(file))].flatMap((next) => visit(next, [...path, file]));
  };
  return [...sources.keys()].flatMap((file) => visit(file, []));
}
