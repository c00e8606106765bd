import { fail } from '../failure';

/** Bytes 0x80 to 0x9F of Windows-1252, which Node 20 decodes as control characters. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Text in UTF-8, UTF-16, its declared charset or Windows-1252, with its line ends made plain. */
export function decodeText(name: string, bytes: Uint8Array, charset?: string): string {
  // Old Windows tools end a file with Ctrl-Z.
  const text = decode(
    bytes.at(-1) === 0x1a && !utf16Order(bytes) ? bytes.subarray(0, -1) : bytes,
    charset,
  );
  // Fixed-width exports pad with NUL. Only binary data has other control characters too.
  if (text.includes('\0') && /[^\P{Cc}\s\0]|^\0/u.test(text.slice(0, 10_000)))
    throw fail('input', `${name} is not a text file.`, 'Save it as text and try again.');
  return text
    .replaceAll('\0', '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)))
    .replace(/^\ufeff+/gm, '');
}

/** Each character keeps its offset, so CRLF and UTF-8's byte order mark stay. A lone CR becomes LF. */
export function decodeAsItStands(bytes: Uint8Array): string {
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return (hasMark ? '\ufeff' : '') + decode(bytes).replace(/\r(?!\r*\n)/g, '\n');
}

/** Rows that were copied from a chat or a README come inside a code fence. */
export function withoutFence(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/^```\w* *$/gm, '') : text;
}

function decode(bytes: Uint8Array, charset?: string): string {
  const utf16 = utf16Order(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  const declared = knownEncoding(charset);
  // This one is valid UTF-8 too. Otherwise valid UTF-8 is that, whatever a re-saved page declares.
  if (declared === 'iso-2022-jp') return new TextDecoder(declared).decode(bytes);
  const utf8 = new TextDecoder().decode(bytes);
  if (!utf8.includes('\ufffd') || isMostlyUtf8(utf8)) return utf8;
  if (declared && !/^utf|1252/.test(declared)) return new TextDecoder(declared).decode(bytes);
  return new TextDecoder('windows-1252')
    .decode(bytes)
    .replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0) - 0x80));
}

/** One stray byte must not garble every other accent in the file. */
function isMostlyUtf8(text: string): boolean {
  const beyondAscii = text.replace(/[\0-\x7f]+/g, '');
  return beyondAscii.replaceAll('\ufffd', '').length >= beyondAscii.length * 0.7;
}

/** Without a byte order mark, UTF-16 shows in zeros that nearly all fall on odd bytes, or on even. */
function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 4096);
  const [even = 0, odd = 0] = [0, 1].map(
    (side) => head.filter((byte, index) => byte === 0 && index % 2 === side).length,
  );
  if (Math.max(even, odd) <= Math.max(head.length / 40, 10 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function knownEncoding(charset: string | undefined): string | undefined {
  try {
    return charset && new TextDecoder(charset).encoding;
  } catch {
    return undefined;
  }
}
