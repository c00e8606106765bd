// Node 20's own decoder reads Windows-1252 as Latin-1.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { fail } from '../failure';

/**
 * What a file that names no encoding may be in: the detector's name, the decoder's, and a head
 * start. In a table of names or prices the scores are all but equal, and £4 would become Ł4.
 * A tie goes to Windows-1252.
 */
const ENCODINGS: Record<string, [label: string, headStart: number]> = {
  ascii: ['utf-8', 0],
  'utf-8': ['utf-8', 0],
  'utf-8-sig': ['utf-8', 0],
  'utf-16': ['utf-16', 0],
  'utf-16-le': ['utf-16le', 0],
  cp1252: ['windows-1252', 0.008],
  'mac-roman': ['macintosh', 0.00799],
  cp1250: ['windows-1250', 0],
  cp932: ['shift_jis', 0],
};

/** The text, with its line ends made plain. */
export function decodeText(name: string, bytes: Uint8Array, charset?: string): string {
  return (
    decode(name, bytes, charset)
      // Fixed-width exports pad with NUL, and old Windows tools end a file with Ctrl-Z.
      .replace(/\0|\cZ$/g, '')
      .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)))
      .replace(/^\ufeff+/gm, '')
  );
}

/** Each character keeps its offset, so CRLF and UTF-8's byte order mark stay. A lone CR becomes LF. */
export function decodeAsItStands(name: string, bytes: Uint8Array): string {
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return (hasMark ? '\ufeff' : '') + decode(name, bytes).replace(/\r(?!\r*\n)/g, '\n');
}

/** Rows that were copied from a chat or a README come inside a code fence. */
export function withoutFence(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/^```\w* *$/gm, '') : text;
}

function decode(name: string, bytes: Uint8Array, charset = ''): string {
  return legacyHookDecode(bytes, normalizeEncoding(charset) ?? likeliestEncoding(name, bytes));
}

function likeliestEncoding(name: string, bytes: Uint8Array): string {
  const [best] = chardet
    .detectAll(bytes, {
      includeEncodings: Object.keys(ENCODINGS),
      compatNames: false,
      ignoreThreshold: true,
      maxBytes: bytes.length + 1,
    })
    .map(({ encoding, confidence }) => {
      const [label, headStart = 0] = ENCODINGS[encoding ?? ''] ?? [];
      return { label, score: confidence + headStart };
    })
    .sort((a, b) => b.score - a.score);
  const next = 'Save it as text in UTF-8 and try again.';
  if (!best?.label) throw fail('input', `${name} is not a text file.`, next);
  if (!best.label.startsWith('utf') && isLargelyUtf8(bytes))
    throw fail('input', `${name} mixes UTF-8 with another encoding.`, next);
  return best.label;
}

/** One stray byte rules UTF-8 out for the detector, and every £ would then be read as Â£. */
function isLargelyUtf8(bytes: Uint8Array): boolean {
  const beyondAscii = new TextDecoder().decode(bytes).replace(/[\0-\x7f]+/g, '');
  const valid = beyondAscii.replaceAll('\ufffd', '').length;
  return valid > 0 && valid * 2 >= beyondAscii.length;
}
