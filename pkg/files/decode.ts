import { fail } from '../failure';

/** Text in UTF-8, UTF-16 or Windows-1252, with its line ends made plain. */
export function decodeText(name: string, bytes: Uint8Array): string {
  const text = decode(bytes);
  if (text.includes('\0'))
    throw fail('input', `${name} is not a text file.`, 'Save it as text and try again.');
  return text.replace(/\r\n?/g, '\n');
}

function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
