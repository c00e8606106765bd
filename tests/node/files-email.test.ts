import { expect, test } from 'vitest';
import { EMAIL_HEAD, emailOf } from '../support/emails';
import { pdfOf, read, readOne } from '../support/files';

const PLAIN = `${EMAIL_HEAD}\n\nThe café shut today.`;

test.each([
  ['a.eml', PLAIN],
  ['a.eml', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['a.eml', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  ['a.eml', Buffer.from(PLAIN, 'latin1')],
  ['a.eml', Buffer.from(`Content-Type: text/plain; charset=iso-8859-1\n${PLAIN}`, 'latin1')],
  ['a.eml', emailOf('<p>The caf&eacute; shut <del>never </del>today.', [], 'text/html')],
  ['a.txt', PLAIN],
])("%s gives the message, dated by the sender's day (%#)", async (name, file) => {
  expect(await readOne(name, file)).toEqual({
    id: name,
    title: 'Fares',
    authors: ['Ann Möller'],
    date: '2025-03-04',
    date_from: 'stated',
    text: `From: Ann Möller <ann@dalby.example>
To: Bo Shah <bo@courier.example>
Date: Tue, 4 Mar 2025 23:30:00 -0500
Subject: Fares

The café shut today.`,
  });
});

test('each attachment is a further document, or is named', async () => {
  const { documents, problems } = await read(
    'a.eml',
    emailOf('See these.', [
      ['fares.csv', 'Town,Fare\nYork,4', 'application/vnd.ms-excel'],
      ['fares.csv', 'Town,Fare\nHull,5'],
      ['scan.png', Buffer.from('\x89PNG', 'latin1'), 'image/png'],
      ['report.pdf', pdfOf([[[40, 200, 'Tolls fell.']]])],
      ['old.eml', emailOf('Earlier.', [['note.txt', 'Eels swim.']]), 'message/rfc822'],
      ['smime.p7s', '\0\x01', 'application/pkcs7-signature'],
    ]),
  );
  expect(documents.map(({ id, title, text }) => [id, title, text.split('\n').at(-1)])).toEqual([
    ['a.eml', 'Fares', 'See these.'],
    ['a.eml:fares.csv', 'fares', '- Town: York; Fare: 4'],
    ['a.eml:2 fares.csv', '2 fares', '- Town: Hull; Fare: 5'],
    ['a.eml:report.pdf', 'report', 'Tolls fell.'],
    ['a.eml:old.eml', 'Fares', 'Earlier.'],
    ['a.eml:old.eml:note.txt', 'note', 'Eels swim.'],
  ]);
  expect(problems).toMatchObject([
    { message: expect.stringContaining('a.eml:scan.png is a picture') },
  ]);
});

test('rows of two attachments that have the same id are both kept', async () => {
  const rows = (text: string) => `id,text\n1,${text}`;
  const file = emailOf('See these.', [
    ['a.csv', rows('Fares fell.')],
    ['b.csv', rows('Tolls rose.')],
  ]);
  const { documents } = await read('a.eml', file);
  expect(documents.map(({ id }) => id)).toEqual(['a.eml', 'a.eml:a.csv:1', 'a.eml:b.csv:1']);
});

const BO = 'On Mon, 3 Mar 2025 at 10:00, Bo Shah wrote:';
const ANN = 'On Feb 28, 2025, at 9:00 AM, Ann\n> wrote:';
const headers = (day: string) => `From: Bo Shah\nSent: ${day} 10:00 AM\nSubject: Fares`;

test.each([
  ['text/plain', `Mine.\n\n${BO}\n> Second.\n>\n> ${ANN}\n>> First.\n\nMine too.`],
  ['text/plain', `Mine.\n${BO}\n> Second.\n> ${ANN}\n> > First.\nMine too.`],
  [
    'text/html',
    `Mine.<div>${BO}</div><blockquote>Second.<div>${ANN.replace('>', '')}</div><blockquote>First.</blockquote></blockquote>Mine too.`,
  ],
  [
    'text/plain',
    `Mine. Mine too.\n${headers('Monday, March 3, 2025')}\n\nSecond.\n\n-----Original Message-----\n${headers('28 February 2025')}\n\nFirst.`,
  ],
])('a quoted message in %s has its own day (%#)', async (type, body) => {
  const { text, blocks } = await readOne('a.eml', emailOf(body, [], type));
  const dayOf = (words: string) =>
    blocks.find(({ start, end }) => start <= text.indexOf(words) && text.indexOf(words) < end)
      ?.date;
  expect(['Mine.', 'Mine too.', 'Second.', 'First.'].map(dayOf)).toEqual([
    undefined,
    undefined,
    '2025-03-03',
    '2025-02-28',
  ]);
  expect(text).not.toMatch(/^>/m);
});

test('e-mails within e-mails are read to a limit', async () => {
  let file = PLAIN;
  for (let depth = 0; depth < 6; depth++) file = emailOf('Within.', [['b.eml', file]]);
  const { documents, problems } = await read('a.eml', file);
  expect(documents).toHaveLength(6);
  expect(problems[0].message).toContain('is nested more than 5 levels deep');
});

test.each([
  ['is encrypted', `${EMAIL_HEAD}\nContent-Type: application/pkcs7-mime\n\nAAAA`],
  ['has no sender, subject or date', 'Fares fell.'],
])('one that %s is refused', async (cause, file) => {
  await expect(read('a.eml', file)).rejects.toThrow(cause);
});
