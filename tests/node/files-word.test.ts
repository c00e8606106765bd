import { strToU8, zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { read, readOne, wordOf } from '../support/files';

const run = (text: string, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (runs: string, format = '') => `<w:p><w:pPr>${format}</w:pPr>${runs}</w:p>`;
const cell = (text: string, format = '') =>
  `<w:tc><w:tcPr>${format}</w:tcPr>${paragraph(run(text))}</w:tc>`;
const row = (...cells: string[]) => `<w:tr>${cells.join('')}</w:tr>`;

test('a list keeps its automatic numbers, through levels and a restart', async () => {
  const level = (at: number, format: string, text: string, start = 1) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const numbering = `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.', 41)}
    ${level(1, 'lowerLetter', '%1(%2)')}${level(2, 'upperRoman', '%3.', 14)}${level(3, 'bullet', '•')}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/>
    <w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num></w:numbering>`;
  const items = [
    [1, 0, '41.'],
    [1, 1, '41(a)'],
    [1, 1, '41(b)'],
    [1, 2, 'XIV.'],
    [1, 3, ''],
    [1, 0, '42.'],
    [1, 1, '42(a)'],
    [2, 0, '1.'],
    [2, 0, '2.'],
  ];
  const body = items.map(([list, at]) =>
    paragraph(run('Osk'), `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${list}"/></w:numPr>`),
  );
  const { text } = await readOne('a', wordOf(body.join(''), { 'word/numbering.xml': numbering }));
  expect(text.split('\n')).toEqual(items.map(([, , label]) => `- ${`${label} Osk`.trim()}`));
});

test('headings, lists, tables, notes, headers and footers are read in order', async () => {
  const body = [
    paragraph(run('Tolls'), '<w:pStyle w:val="Titre1"/>'),
    paragraph(
      `${run('They rose by 5')}<w:r><w:footnoteReference w:id="2"/></w:r>${run(' per cent &amp; stayed.')}`,
    ),
    paragraph(run('Up 5'), '<w:numPr><w:numId w:val="1"/></w:numPr>'),
    paragraph(run('20 shops shut'), '<w:numPr><w:numId w:val="1"/></w:numPr>'),
    paragraph(run('By bridge:')),
    `<w:tbl>${row(cell('Bridge'), cell('Year'), cell('Toll'))}${row(cell('Ammer', '<w:vMerge w:val="restart"/>'), cell('2023'), cell('£2'))}${row(cell('', '<w:vMerge/>'), cell('2024'), cell('£3'))}</w:tbl>`,
  ].join('');
  const header = `<w:hdr>${paragraph(run('Draft'))}</w:hdr>`;
  const document = await readOne(
    'report',
    wordOf(body, {
      'word/styles.xml':
        '<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>',
      'word/footnotes.xml': `<w:footnotes><w:footnote w:id="2">${paragraph(run('Before tax.'))}</w:footnote></w:footnotes>`,
      'word/header1.xml': header,
      'word/header2.xml': header,
      'word/footer1.xml': `<w:ftr>${paragraph(run('Page 1 of 2'))}${paragraph(run('Harbour Board'))}</w:ftr>`,
      'docProps/core.xml':
        '<cp:c><dc:creator>A. Reed</dc:creator><dcterms:modified>2024-03-05T10:00:00Z</dcterms:modified></cp:c>',
    }),
  );
  expect(document).toMatchObject({ title: 'Tolls', authors: ['A. Reed'], date: '2024-03-05' });
  expect(document.text.split('\n\n')).toEqual([
    'Draft',
    '## Tolls',
    'They rose by 5 per cent & stayed.',
    'Before tax.',
    '- Up 5\n- 20 shops shut',
    'By bridge:',
    '- Bridge: Ammer; Year: 2023; Toll: £2\n- Bridge: Ammer; Year: 2024; Toll: £3',
    'Harbour Board',
  ]);
});

test('tracked changes are read as accepted, and hidden text is left out', async () => {
  const runs = `${run('It covers ')}<w:del><w:r><w:delText>4</w:delText></w:r></w:del><w:ins>${run('5')}</w:ins>${run('0', '<w:vanish/>')}${run(' km')}${run('2', '<w:vertAlign w:val="superscript"/>')}`;
  expect((await readOne('a.docx', wordOf(paragraph(runs)))).text).toBe('It covers 5 km²');
});

const math = (text: string) => `<m:r><m:t>${text}</m:t></m:r>`;
const placed = (text: string, where: string) => run(text, `<w:vertAlign w:val="${where}script"/>`);
test.each([
  ['2 1/2', run('2') + placed('1', 'super') + run('/') + placed('2', 'sub')],
  ['3 1/2', `${math('3')}<m:f><m:num>${math('1')}</m:num><m:den>${math('2')}</m:den></m:f>`],
  ['(1+2)/3', `<m:f><m:num>${math('1+2')}</m:num><m:den>${math('3')}</m:den></m:f>`],
  ['3√2', `${math('3')}<m:rad><m:deg/><m:e>${math('2')}</m:e></m:rad>`],
  ['3(2)', `${math('3')}<m:d><m:e>${math('2')}</m:e></m:d>`],
  ['2^10', `<m:sSup><m:e>${math('2')}</m:e><m:sup>${math('10')}</m:sup></m:sSup>`],
  [
    'poor',
    '<w:r><w:fldChar><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="good"/><w:listEntry w:val="poor"/></w:ddList></w:ffData></w:fldChar></w:r>',
  ],
])('%s is read as it is shown', async (text, runs) => {
  expect((await readOne('a.docx', wordOf(paragraph(runs)))).text).toBe(text);
});

test('an embedded page is read in its place, and what cannot be read is named', async () => {
  const { documents, problems } = await read(
    'a.docx',
    wordOf(
      `${paragraph(run('Before.'))}<w:altChunk r:id="a"/><w:altChunk r:id="b"/>${paragraph(`${run('After.')}<w:r><c:chart/></w:r>`)}`,
      {
        'word/_rels/document.xml.rels':
          '<Relationships><Relationship Id="a" Target="/word/a.html"/><Relationship Id="b" Target="b.rtf"/></Relationships>',
        'word/a.html': '<p>It owed <s>£9</s> £8.</p>',
        'word/b.rtf': '{\\rtf1 Lost}',
      },
    ),
  );
  expect(documents[0].text).toBe('Before.\n\nIt owed £8.\n\nAfter.');
  expect(problems).toMatchObject([
    { message: 'a.docx was read without a chart and the part word/b.rtf.' },
  ]);
});

function claimingSize(size: number) {
  // Noise, so that the archive is large enough to hold what it claims.
  const bytes = Buffer.from(wordOf(paragraph(run(randomBytes(300_000).toString('hex')))));
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}
const oldOffice = (stream: string) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(stream, 'utf16le')]);

test.each([
  ['is too large: its text unpacks to more than', claimingSize(250_000_000)],
  ['is a damaged Word file', claimingSize(100)],
  ['is a damaged Word file', wordOf('').subarray(0, 50)],
  ['is encrypted', oldOffice('EncryptedPackage')],
  ['is in the old Office format', oldOffice('WordDocument')],
  [
    'is a ZIP archive, but not a Word document',
    zipSync({ 'ppt/presentation.xml': strToU8('<a/>') }),
  ],
  ['has no text', wordOf('<w:p/>')],
])('%#: a.docx %s', async (cause, bytes) => {
  await expect(read('a.docx', bytes)).rejects.toThrow(`a.docx ${cause}`);
});
