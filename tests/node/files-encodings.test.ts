import { expect, test } from 'vitest';
import { decodeText } from '../../pkg/files/decode';

test.each([
  [
    'Windows-1250',
    '4d6f7374207720a36f647a69207a6f737461b3206f7477617274792077203139333620726f6b752069206b6f737a746f7761b320737a659ce6206d696c696f6ef377207ab36f747963682e',
    'Most w Łodzi został otwarty w 1936 roku i kosztował sześć milionów złotych.',
  ],
  [
    'Mac Roman',
    '4c6520706f6e742061208e748e206f75766572742088206c612063697263756c6174696f6e20656e20313933362c206170728f732064657320616e6e8e657320646520648e626174732e20496c206120636f9e748e2074728f7320636865722088206c6120728e67696f6e2c206574206c6573208e6c7573208e746169656e742070728e73656e74732088206c6120638e728e6d6f6e69652e',
    'Le pont a été ouvert à la circulation en 1936, après des années de débats. Il a coûté très cher à la région, et les élus étaient présents à la cérémonie.',
  ],
  [
    'Shift-JIS',
    '82b182cc8bb482cd31393336944e82c98a4a92ca82b582dc82b582bd81428d488e9682c982cd8e4f944e82a982a982e882dc82b582bd8142',
    'この橋は1936年に開通しました。工事には三年かかりました。',
  ],
])('%s is detected', (_, hex, text) => {
  expect(decodeText('a.txt', Buffer.from(hex, 'hex'))).toBe(text);
});

test.each([
  ['name,price\nTea,\xa34\nCake,\xa33', 'name,price\nTea,£4\nCake,£3'],
  ['The fee is \x8040.', 'The fee is €40.'],
  [
    'The mayor said that the fares \x93rose\x94 \x97 again\x85',
    'The mayor said that the fares “rose” — again…',
  ],
])('a short file in Windows-1252 keeps its signs: %j', (bytes, text) => {
  expect(decodeText('a.txt', Buffer.from(bytes, 'latin1'))).toBe(text);
});

test.each([
  'Ward,Spend\n' + 'North,£37\nHarbour,£1200\n'.repeat(100),
  'Name,Votes\nJohn Smith,120\nJosé Muñoz,340\nHélène Lefèvre,88\n',
  `${'A long file in plain letters.\n'.repeat(20_000)}It cost £4 at the café.`,
])('a table or a long text reads the same in Windows-1252, UTF-8 and UTF-16: %#', (text) => {
  for (const [mark, encoding] of [
    ['', 'latin1'],
    ['', 'utf8'],
    ['\ufeff', 'utf8'],
    ['\ufeff', 'utf16le'],
  ] as const)
    expect(decodeText('a.txt', Buffer.from(mark + text, encoding))).toBe(text);
});

test('UTF-8 with a line in another encoding is refused, not garbled', () => {
  const joined = Buffer.concat([
    Buffer.from('José Muñoz,£4 million\n'),
    Buffer.from('O\x92Neill,none\n', 'latin1'),
  ]);
  expect(() => decodeText('a.csv', joined)).toThrow('a.csv mixes UTF-8 with another encoding');
});
