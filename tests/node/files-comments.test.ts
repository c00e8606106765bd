// The Word file that a draft is exported as.
import { expect, test } from 'vitest';
import { toBase64 } from '../../pkg/files/base64';
import { writeCommented } from '../../pkg/files/comments/write';
import { commentsIn, partsOf } from '../support/comments';
import { readOne, wordOf } from '../support/files';
import { Random } from '../support/random';

const run = (text: string, format = '') =>
  `<w:r>${format && `<w:rPr>${format}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (...runs: string[]) => `<w:p>${runs.join('')}</w:p>`;
const comment = (start: number, end: number, says = 'Check this.') => ({
  ...{ start, end },
  at: '2026-06-15T12:00:00.5Z',
  paragraphs: [says],
});
const original = (bytes: Uint8Array) => ({ name: 'story.docx', base64: toBase64(bytes) });

/** With a comment on the last place of each of these words. */
async function commented(file: Uint8Array, ...words: string[]) {
  const { text } = await readOne('story.docx', file);
  const comments = words.map((it) =>
    comment(text.lastIndexOf(it), text.lastIndexOf(it) + it.length),
  );
  const copy = await writeCommented({ text, comments, original: original(file) });
  expect((await readOne('story.docx', copy)).text).toBe(text);
  return copy;
}

test('a comment spans runs, and each part of a run keeps its formatting', async () => {
  const body = paragraph(
    run('It cost £4'),
    run('8.', '<w:b/>'),
    run('6m in all &amp; more.', '<w:i/>'),
  );
  const copy = await commented(
    wordOf(body, { 'word/media/photo.png': 'pixels' }),
    '£48.6m',
    '6m in',
  );
  expect(commentsIn(copy).map(({ on }) => on)).toEqual(['£48.6m', '6m in']);
  const parts = partsOf(copy);
  expect(parts['word/document.xml']).toContain(run('6m', '<w:i/>'));
  expect(parts['word/document.xml']).toContain(run(' all &#38; more.', '<w:i/>'));
  expect(parts['word/media/photo.png']).toBe('pixels');
  expect(parts['[Content_Types].xml']).toContain('PartName="/word/comments.xml"');
  expect(parts['word/_rels/document.xml.rels']).toContain('Target="comments.xml"');
});

test("the file's own comments stay, wherever it keeps them", async () => {
  const marked = `<w:commentRangeStart w:id="7"/>${run('Kearsey')}<w:commentRangeEnd w:id="7"/>`;
  const file = wordOf(paragraph(run('Mr '), marked, run(' spoke.')), {
    'word/_rels/document.xml.rels':
      '<Relationships><Relationship Id="a" Type="x/comments" Target="/word/remarks.xml"/></Relationships>',
    'word/remarks.xml': `<w:comments><w:comment w:id="7" w:author="Ada">${paragraph(run('Who?'))}</w:comment></w:comments>`,
  });
  expect(commentsIn(await commented(file, 'Mr Kearsey'), 'word/remarks.xml')).toEqual([
    { id: '7', author: 'Ada', on: 'Kearsey', says: 'Who?' },
    { id: '8', author: 'Plumbline', on: 'Mr Kearsey', says: 'Check this.' },
  ]);
});

test('headers, notes, deletions, hidden words and tables do not move a comment', async () => {
  const cell = (text: string) => `<w:tc>${paragraph(run(text))}</w:tc>`;
  const row = (...texts: string[]) => `<w:tr>${texts.map(cell).join('')}</w:tr>`;
  const body = [
    paragraph(run('The toll is 12.'), '<w:r><w:footnoteReference w:id="2"/></w:r>'),
    paragraph(
      run('The toll is '),
      '<w:del><w:r><w:delText>12</w:delText></w:r></w:del>',
      run('14 ', '<w:vanish/>'),
      `<w:ins><w:hyperlink>${run('14')}</w:hyperlink></w:ins>`,
      run(' now.'),
    ),
    `<w:tbl>${row('Town', 'Dead')}${row('Osk', '9')}${row('Ammer', '5')}</w:tbl>`,
  ].join('');
  const file = wordOf(body, {
    'word/header1.xml': `<w:hdr>${paragraph(run('The toll rises'))}</w:hdr>`,
    'word/footnotes.xml': `<w:footnotes><w:footnote w:id="2">${paragraph(run('The toll is disputed.'))}</w:footnote></w:footnotes>`,
  });
  const copy = await commented(file, '14 now', 'The toll is', '5', 'disputed', 'rises');
  expect(commentsIn(copy).map(({ on }) => on)).toEqual(['14 now', 'The toll is', '5', '', '']);
  const xml = partsOf(copy)['word/document.xml'];
  expect(xml).toMatch(/<w:hyperlink><w:commentRangeStart w:id="3"\/>/);
  expect(xml).toMatch(/is 12\.<\/w:t><\/w:r><w:commentRangeStart w:id="6"\/>/);
});

test('any span of any runs gets its own words', async () => {
  const random = new Random(14);
  const below = (limit: number) => random.below(limit);
  const letters = [...'Café “Zoë” paid €4.5m 🌍 to 東京都議会, and paid again.'];
  for (let round = 0; round < 40; round++) {
    const cuts = [0, ...[1, 2, 3, 4].map(() => below(letters.length)).sort((a, b) => a - b)];
    const runs = cuts.map((at, index) => run(letters.slice(at, cuts[index + 1]).join('')));
    const spans = [1, 2, 3].map(() => [below(20), 20 + below(letters.length - 19)]);
    const words = spans.map(([from, to]) => letters.slice(from, to).join('').trim());
    const copy = await commented(wordOf(paragraph(...runs)), ...words);
    expect(commentsIn(copy).map(({ on }) => on)).toEqual(words);
  }
});

test('a draft that is plain text, or was edited since, gets a new file in which text stays text', async () => {
  const text = '\ufeff# Toll <w:p/>\r\n\r\nIt rose\u0007 to\r\n14 & more.\r\n';
  const comments = [comment(text.indexOf('14'), text.indexOf(' more'), '</w:t> \ud800 “x”')];
  for (const given of [null, original(wordOf(paragraph(run('It rose to 12.'))))]) {
    const file = await writeCommented({ text, comments, original: given });
    expect((await readOne('new.docx', file)).text).toBe('## Toll <w:p/>\n\nIt rose to\n14 & more.');
    expect(commentsIn(file)).toMatchObject([{ on: '14 &', says: '</w:t>   “x”' }]);
  }
});
