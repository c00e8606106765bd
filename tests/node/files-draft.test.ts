import { expect, test } from 'vitest';
import { readDraft } from '../../pkg/files/draft';
import { read } from '../support/files';

const draftOf = (name: string, content: string | Uint8Array) =>
  readDraft({ name, bytes: Buffer.from(content) }, (file) => read(file.name, file.bytes));

test('a plain draft keeps every offset, whatever its line ends and encoding', async () => {
  const text = 'Café shuts\r\n\r\nIt owed £4m.';
  expect((await draftOf('a.txt', `\ufeff${text}`)).text).toBe(`\ufeff${text}`);
  expect((await draftOf('a.txt', Buffer.from(`\ufeff${text}`, 'utf16le'))).text).toBe(text);
  expect((await draftOf('a.txt', Buffer.from(text, 'latin1'))).text).toBe(text);
  expect((await draftOf('a.txt', 'Café shuts\rIt owed £4m.')).text).toBe(
    'Café shuts\nIt owed £4m.',
  );
});

test('a file that is no draft is refused by name', async () => {
  await expect(draftOf('a.txt', '')).rejects.toThrow('a.txt is empty');
  await expect(draftOf('a.jsonl', '{"text":"One."}\n{"text":"Two."}')).rejects.toThrow(
    'not one text',
  );
  await expect(draftOf('a.txt', new Uint8Array(32_000_001))).rejects.toThrow('the limit is 32 MB');
});
