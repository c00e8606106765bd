// Holds the code to the tables of layers in CONTRIBUTING.md.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { root, Stop } from './shell';
import { filesUnder } from './stale';

/** A folder, such as `src/audit`, and its row. A folder imports only from later rows. */
type Rows = Map<string, number>;

const MANUAL = 'CONTRIBUTING.md';

export function checkLayers(): void {
  const read = (file: string): string => readFileSync(join(root, file), 'utf8');
  const rows = rowsOf(read(MANUAL));
  const files = ['src', 'pkg', 'extension', 'www'].flatMap(filesUnder);
  const faults = files.flatMap((file) => layerFaults(rows, file, read(file)));
  if (faults.length > 0) throw new Stop([...faults, `See the layers in ${MANUAL}.`].join('\n'));
}

export function rowsOf(manual: string): Rows {
  const firstCells = manual.match(/^\| `(src|pkg|extension|www)[^|]*/gm) ?? [];
  return new Map(
    firstCells.flatMap((cell, row) =>
      (cell.match(/(?<=`)[\w/-]+(?=`)/g) ?? []).map((folder) => [folder, row] as const),
    ),
  );
}

export function layerFaults(rows: Rows, file: string, text: string): string[] {
  const own = layerOf(rows, file);
  const imports = importsOf(file, text);
  if (own === undefined) return imports.length > 0 ? [`${file} is in no layer.`] : [];
  const isAllowed = (other?: string): boolean =>
    other === own || (rows.get(other ?? '') ?? -1) > (rows.get(own) ?? Infinity);
  return [...new Set(imports)]
    .filter((path) => path !== 'package.json' && !isAllowed(layerOf(rows, path)))
    .map((path) => `${file} imports ${path}, which is not below ${own}.`);
}

function layerOf(rows: Rows, path: string): string | undefined {
  const [top = '', second] = path.replace(/\.\w+$/, '').split(sep);
  return [`${top}/${second}`, top].find((folder) => rows.has(folder));
}

function importsOf(file: string, text: string): string[] {
  if (file.endsWith('.rs'))
    return (text.match(/(?<=\bcrate::)(\w+|\{)/g) ?? []).map((module) => join('src', module));
  const paths = /\.(tsx?|css)$/.test(file) ? text.match(/(?<=(from|import)[ (]')\.[^']*/g) : null;
  return (paths ?? []).map((path) => relative(root, join(root, dirname(file), path)));
}
