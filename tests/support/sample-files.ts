// A file in each format that Plumbline reads, with any number of paragraphs or rows.
import { deflateSync } from 'node:zlib';
import { emailOf } from './emails';
import { column, paintedPdf, pdfOf, wordOf } from './files';
import { excelOf, excelRow, openDocumentOf, openRow } from './spreadsheets';

const LINES_A_PAGE = 50;

export const sentenceOf = (n: number): string =>
  `Harbour ${n} took in ${(n * 37) % 900} ships in ${1950 + (n % 70)}, and its fees rose by 4%.`;
const proseOf = (n: number): string => [n, n + 1, n + 2].map(sentenceOf).join(' ');
const each = (count: number, part: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => part(n)).join('\n');

export const wordBodyOf = (count: number): string =>
  each(count, (n) => {
    const words = `<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>${proseOf(n)}</w:t></w:r></w:p>`;
    const cell = `<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>${words}</w:tc>`;
    return n % 10 === 1 ? `<w:tbl><w:tr>${cell}${cell}</w:tr></w:tbl>` : words;
  });

export const excelRowsOf = (count: number): string =>
  excelRow(1, ['Town', 'Adult', 'Child']) +
  each(count, (n) => excelRow(n + 2, [`Town ${n}`, n, 2.5]));

export const openTableOf = (count: number): string =>
  `<table:table table:name="Fares">${openRow(['Town', 'Adult', 'Child'])}${each(count, (n) =>
    openRow([`Town ${n}`, `${n}`, '2.5'], 'table:number-rows-repeated="1"'),
  )}</table:table>`;

/** A PDF of under 2 kB whose page unpacks, through three filters, to so many megabytes of spaces. */
export function swellingPdf(megabytes: number): Uint8Array {
  const runs = Buffer.alloc((megabytes * 1e6) / 64, Buffer.from([129, 32]));
  return paintedPdf([deflateSync(deflateSync(runs)).toString('latin1')], {
    content: '/Filter [/FlateDecode /FlateDecode /RunLengthDecode]',
  });
}

export const SAMPLE_FILES = {
  'notes.txt': (count) => each(count, (n) => `${proseOf(n)}\n`),
  'notes.md': (count) =>
    `---\ntitle: Harbours\ndate: 2024-03-25\nauthor: [Reck]\n---\n${each(
      count,
      (n) => `## Part ${n}\n\n*So:* ${proseOf(n)}[^${n}] [More](https://example.org/${n})\n`,
    )}`,
  'page.html': (count) =>
    `<!doctype html><title>Harbours</title><link rel="canonical" href="https://example.org/2024/03/25/a">
    <script type="application/ld+json">{"@type":"Article","datePublished":"2024-03-25"}</script>
    <nav><a href="/">Home</a></nav><article>
    <table><tr><th colspan="2">Town<th>Fare<tr><td>York<td rowspan="2">Bus<td>4</table>
    ${each(count, (n) => `<p>${proseOf(n)}<sup>${n}</sup></p>`)}</article>`,
  'rows.jsonl': (count) =>
    each(count, (n) => JSON.stringify({ id: n, title: 'Fees', date: '25/3/24', text: proseOf(n) })),
  'rows.csv': (count) => `id,date,text\n${each(count, (n) => `${n},25 Mar 2024,"${proseOf(n)}"`)}`,
  'table.csv': (count) => `Fares\nTown;Adult;Child\n${each(count, (n) => `Town ${n};${n};2,5`)}`,
  'works.ris': (count) =>
    each(
      count,
      (n) =>
        `TY  - JOUR\nTI  - Fees\nAU  - Reck, T.\nPY  - 2024\nDO  - 10.1000/${n}\nAB  - ${proseOf(n)}\nER  - `,
    ),
  'works.bib': (count) =>
    each(
      count,
      (n) =>
        `@article{k${n},\n title = {Fees in {York}},\n author = {M{\\"u}ller, Z. and Reck, T.},\n year = 2024, month = mar,\n doi = {10.1000/${n}},\n abstract = {${proseOf(n)}}\n}`,
    ),
  'call.vtt': (count) =>
    `WEBVTT\n\nNOTE Harbours\n\n${each(count, (n) => {
      const [from, to] = [n, n + 1].map((at) => new Date(at * 1000).toISOString().slice(11, 23));
      return `${from} --> ${to}\n<v Speaker ${n % 3}>${proseOf(n)}\n`;
    })}`,
  'reply.eml': (count) =>
    emailOf(`Yes.\n\nOn 3 Mar 2025, Bo wrote:\n${each(count, (n) => `> ${proseOf(n)}\n>`)}`, [
      ['fares.csv', 'Town,Fare\nYork,4'],
    ]),
  'fares.xlsx': (count) => excelOf([{ rows: [excelRowsOf(count)] }]),
  'fares.ods': (count) => openDocumentOf(openTableOf(count)),
  'report.docx': (count) => wordOf(wordBodyOf(count)),
  'report.pdf': (count) => {
    const lines = Array.from({ length: count * 3 }, (_, n) => sentenceOf(n));
    const pages = Array.from({ length: Math.ceil(lines.length / LINES_A_PAGE) }, (_, page) =>
      column(40, 80, lines.slice(page * LINES_A_PAGE, (page + 1) * LINES_A_PAGE)),
    );
    return pdfOf(pages);
  },
} satisfies Record<string, (count: number) => string | Uint8Array>;
