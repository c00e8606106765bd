import { expect, test } from 'vitest';
import { read, readOne } from '../support/files';

const clock = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 23);
/** Each cue lasts 10 seconds, until the next. */
const cues = (texts: string[]) =>
  texts.map((text, n) => `${n + 1}\n${clock(60 + n * 10)} --> ${clock(70 + n * 10)}\n${text}\n`);
const vtt = (...texts: string[]) => ['WEBVTT\n', ...cues(texts)].join('\n');
const srt = (...texts: string[]) => cues(texts).join('\n').replaceAll('.000', ',000');

const labelled = ['Ann Reed: Fares rose', 'by 4%.', 'Bo Shah: Why?'];

test.each([
  ['a.vtt', vtt('<v Ann Reed>Fares <i>rose</i></v>', '<v.loud Ann Reed>by 4%.', '<v Bo Shah>Why?')],
  ['a.vtt', vtt('Ann Reed: Fares rose', 'Ann Reed: by 4%.', 'Bo Shah: Why?')],
  [
    'a.srt',
    srt('{\\an8}>> Ann Reed: Fares\nrose', '<font color="red">by 4%.</font>', '>> Bo Shah: Why?'),
  ],
  ['a.srt', Buffer.from(`\ufeff${srt(...labelled).replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['a.srt', srt(...labelled).replaceAll('\n\n', '\n')],
  ['a.srt', srt(...labelled).replaceAll('00:01', '0:01')],
  ['a.txt', srt(...labelled)],
])('%s gives a paragraph and a block for each turn (%#)', async (name, file) => {
  const { text, blocks } = await readOne(name, file);
  expect(text).toBe('Ann Reed: Fares rose by 4%.\n\nBo Shah: Why?');
  const turn = { kind: 'turn', is_captioned: true };
  const at = (words: string) => text.indexOf(words);
  expect(blocks).toEqual([
    {
      ...turn,
      speaker: 'Ann Reed',
      start: at('Fares'),
      end: at('\n'),
      times: [
        [at('Fares'), 60],
        [at('by'), 70],
      ],
    },
    { ...turn, speaker: 'Bo Shah', start: at('Why'), end: text.length, times: [[at('Why'), 80]] },
  ]);
});

test.each([
  [
    ['MAYOR: It rose. &gt;&gt; Did it?', '>> CLERK: Yes.'],
    'MAYOR: It rose.\n\nDid it?\n\nCLERK: Yes.',
  ],
  [['- It rose.\n- Did it?'], 'It rose.\n\nDid it?'],
  [
    ['It rose.', 'Remember: p < 0.05 at the caf&#233;.'],
    'It rose. Remember: p < 0.05 at the café.',
  ],
  [['<v Ann>The score was', '<v Ann>Leeds United: 4.'], 'Ann: The score was Leeds United: 4.'],
  [['It went from', '-5 to 4.'], 'It went from -5 to 4.'],
  [['No.', 'No.', 'It did not.'], 'No. No. It did not.'],
  [
    [
      ' \nfares<00:01:01.000><c> rose</c>',
      'fares rose\n ',
      'fares rose\nby four',
      'by four\nper cent',
    ],
    'fares rose by four per cent',
  ],
  [['Fares', 'Fares rose', 'Fares rose by 4%.'], 'Fares rose by 4%.'],
])('the cues %j read as %j', async (texts, text) => {
  expect((await readOne('a.vtt', vtt(...texts))).text).toBe(text);
});

test('a note stands outside the turns, and may date the recording', async () => {
  const head =
    'WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE\nBudget hearing, 4 March 2025\n\nNOTE Confidence: 0.9\n';
  const document = await readOne('a.vtt', vtt('<v Ann>It rose.').replace('WEBVTT\n', head));
  expect(document).toMatchObject({
    text: 'Budget hearing, 4 March 2025\n\nAnn: It rose.',
    date: '2025-03-04',
    blocks: [{ start: 35 }],
  });
});

test('a cue whose time cannot be read keeps its words, and is reported', async () => {
  const file = srt('It rose.', 'It fell.').replace('\n00:01:10', '\n00:01:xx');
  const { documents, problems } = await read('a.srt', file);
  expect(documents).toMatchObject([{ text: 'It rose. It fell.', blocks: [{ times: [[0, 60]] }] }]);
  expect(problems[0].message).toContain('a.srt, line 6, has a time that cannot be read');
  await expect(read('a.srt', 'It rose.')).rejects.toThrow('a.srt has no captions');
});
