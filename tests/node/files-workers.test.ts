import { deflateSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { spawnThread } from '../../pkg/runtime/node';
import { Readers } from '../../pkg/runtime/readers';
import type { Channel } from '../../pkg/runtime/rpc';
import { paintedPdf, pdfStream, printed } from '../support/files';
import { swellingPdf } from '../support/sample-files';

const note = (text: string) => ({ name: 'a.txt', bytes: Buffer.from(text) });
const deflated = (bytes: Buffer) => deflateSync(bytes, { level: 1 }).toString('latin1');
let readers: Readers;
afterEach(() => {
  vi.useRealTimers();
  readers.close();
});

test('many files at once are read by a few workers', async () => {
  const spawn = vi.fn(spawnThread);
  readers = new Readers(spawn);
  const texts = Array.from({ length: 200 }, (_, n) => `Note ${n}.`);
  const results = await Promise.all(texts.map((text) => readers.read(note(text))));
  expect(results.map(({ documents }) => documents[0]?.text)).toEqual(texts);
  expect(spawn).toHaveBeenCalledTimes(3);
});

test.each([
  ['a chain of filters', () => swellingPdf(1500)],
  [
    'deflate alone',
    () =>
      paintedPdf([deflated(Buffer.alloc(300_000_000, ' '))], { content: '/Filter /FlateDecode' }),
  ],
])('a PDF that swells through %s is refused, and the next file is read', async (_, make) => {
  readers = new Readers(spawnThread);
  await expect(readers.read({ name: 'a.pdf', bytes: make() })).rejects.toThrow(
    /^a.pdf is too large: unpacking it takes more than 40\d MB/,
  );
  expect((await readers.read(note('Fares fell.'))).documents).toHaveLength(1);
});

test('a long PDF may unpack to more than is held at once, and through two filters', async () => {
  readers = new Readers(spawnThread);
  const page = Buffer.from(printed([40, 200, 'Fares fell.']));
  const stream = deflated(deflateSync(Buffer.concat([page, Buffer.alloc(4_000_000, ' ')])));
  const bytes = paintedPdf(Array<string>(30).fill(stream), {
    content: '/Filter [/FlateDecode /FlateDecode]',
  });
  const { documents } = await readers.read({ name: 'a.pdf', bytes });
  expect(documents[0]?.text.match(/Fares fell/g)).toHaveLength(30);
});

test('a large picture is never unpacked', async () => {
  readers = new Readers(spawnThread);
  const entries =
    '/Subtype /Image /Width 30000 /Height 30000 /BitsPerComponent 8 /ColorSpace /DeviceGray /Filter /FlateDecode';
  const bytes = paintedPdf([`q 90 0 0 90 40 40 cm /P Do Q ${printed([40, 200, 'Fares fell.'])}`], {
    resources: '/XObject << /P 4 0 R >>',
    objects: [pdfStream(deflated(Buffer.alloc(1000)), entries)],
  });
  expect((await readers.read({ name: 'a.pdf', bytes })).documents).toMatchObject([
    { text: 'Fares fell.' },
  ]);
});

test("a file that fills its worker's heap is refused", async () => {
  readers = new Readers((megabytes = 0) => spawnThread(megabytes / 10));
  const bytes = Buffer.from('<p class="a">Fares fell.</p>'.repeat(100_000));
  await expect(readers.read({ name: 'a.html', bytes })).rejects.toThrow(
    'a.html is too large: reading it takes more than',
  );
});

/** A worker that answers nothing. */
const silent = (close = () => undefined): Channel => ({
  send: vi.fn(),
  onMessage: vi.fn(),
  onClose: vi.fn(),
  close,
});

test('a read that takes too long is ended, and the wait for a worker is not counted', async () => {
  vi.useFakeTimers();
  const close = vi.fn();
  readers = new Readers(() => silent(close));
  const failures: string[] = [];
  for (let left = 4; left > 0; left--)
    readers.read(note('a')).catch(({ message }: Error) => failures.push(message));
  await vi.advanceTimersByTimeAsync(16_000);
  expect(failures).toEqual(
    Array(3).fill(expect.stringContaining('a.txt takes more than 15 seconds')),
  );
  expect(close).toHaveBeenCalledTimes(3);
  await vi.advanceTimersByTimeAsync(15_000);
  expect(failures).toHaveLength(4);
});

test('a read can be cancelled while it waits or its worker starts, and closing cancels the rest', async () => {
  readers = new Readers(() => silent());
  const controller = new AbortController();
  const outcomes = [0, 1, 2, 3, 4, 5].map((n) =>
    readers.read(note('a'), n % 4 ? undefined : controller.signal).catch((error: unknown) => error),
  );
  const cancelled = { failure: { kind: 'cancelled' } };
  controller.abort();
  expect(await Promise.all([outcomes[0], outcomes[4]])).toMatchObject([cancelled, cancelled]);
  readers.close();
  expect(await Promise.all(outcomes)).toMatchObject(Array(6).fill(cancelled));
});
