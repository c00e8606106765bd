// Which reader a file needs. Its content outranks its media type, and that outranks its name.
import { fail } from '../failure';
import { damaged, encrypted } from './content';

export type TextFormat =
  'html' | 'markdown' | 'json' | 'csv' | 'ris' | 'bibtex' | 'captions' | 'email' | 'text';

type BinaryClaim = 'PDF' | 'Word' | 'spreadsheet';

const isBinary = (format?: string): format is BinaryClaim =>
  format === 'PDF' || format === 'Word' || format === 'spreadsheet';

const CLAIMS: [TextFormat | BinaryClaim, mediaType: RegExp, ending: RegExp][] = [
  ['PDF', /\/pdf/, /\.pdf$/],
  ['Word', /wordprocessingml/, /\.doc[xm]$/],
  ['spreadsheet', /spreadsheetml|opendocument\.spreadsheet/, /\.(?:xls[xm]|ods)$/],
  ['html', /html/, /\.x?html?$/],
  ['markdown', /markdown/, /\.(?:md|markdown|mdown|mdx|qmd|rmd)$/],
  ['json', /json/, /\.(?:jsonl?|ndjson)$/],
  ['csv', /csv|tab-separated/, /\.(?:csv|tsv|tab)$/],
  ['ris', /research-info/, /\.ris$/],
  ['bibtex', /bibtex/, /\.bib(?:tex)?$/],
  ['captions', /\/(?:vtt|srt)|subrip/, /\.(?:vtt|srt)$/],
  ['email', /rfc822/, /\.eml$/],
];

const UNREADABLE: [signature: RegExp, what: string, nextStep: string][] = [
  [
    /^\xd0\xcf\cQ\xe0/,
    'in the old Office format (.doc, .xls or .msg)',
    'Save it as .docx, .xlsx or .eml.',
  ],
  [/^\{\\rtf/, 'in Rich Text Format', 'Save it as .docx.'],
  [
    /^(?:GIF8[79]a|II\*\0|MM\0\*|\0\0\0.ftyp(?:avif|hei[cx]|mif1))/s,
    'a picture in GIF, TIFF, AVIF or HEIC format',
    'Save it as PNG, JPEG or PDF.',
  ],
  [/^(?:.\x8b[\b]|7z\xbc\xaf|Rar!.\cG)/s, 'a compressed archive', 'Unpack it first.'],
];

const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*|<!--(?:(?!-->)[^])*-->\s*)*<(?:!doctype html|html|head|body|meta|title)[\s>]/i;
const HTML_FRAGMENT = /^\s*<(article|main|section|div|p|h1|h2|table|ul)[\s>][^]*<\/\1>/i;
const CAPTIONS_START = /^\s*(?:WEBVTT\s|\d+ *\n[\d:]+[,.]\d+ *--> *\d)/;

/** A memo has "From" and "To" too, but none of the headers that only programs write. */
function isEmail(text: string): boolean {
  const headers = text.split('\n\n', 1)[0] ?? '';
  return (
    /^(?:From |[\w-]+:)/.test(headers) &&
    /^(?:message-id|mime-version|received):/im.test(headers) &&
    /^from:/im.test(headers)
  );
}

const firstBytes = (bytes: Uint8Array, count: number): string =>
  String.fromCharCode(...bytes.subarray(0, count));

function claimed(name: string, contentType = ''): (typeof CLAIMS)[number][0] | undefined {
  const path = name.toLowerCase().replace(/(?<=^https?:[^?#]*)[?#].*/, '');
  const mediaType = contentType.toLowerCase().split(';')[0] ?? '';
  return (CLAIMS.find(([, type]) => type.test(mediaType)) ??
    CLAIMS.find(([, , ending]) => ending.test(path)))?.[0];
}

/** What a damaged archive is called. */
export const archiveKind = (name: string, contentType?: string): string =>
  claimed(name, contentType) === 'spreadsheet' ? 'spreadsheet' : 'Word';

/** Nothing for a file that may be text. It refuses the formats that have no reader. */
export function binaryFormat(
  name: string,
  bytes: Uint8Array,
  contentType?: string,
): 'pdf' | 'zip' | 'picture' | undefined {
  const head = firstBytes(bytes, 1024);
  const mayHavePrefix = claimed(name, contentType) === 'PDF';
  if (/^\W*%PDF-/.test(head) || (mayHavePrefix && head.includes('%PDF-'))) return 'pdf';
  if (/^(?:\x89PNG|\xff\xd8\xff|RIFF....WEBP)/s.test(head)) return 'picture';
  if (/^PK(?:\cC\cD|\cE\cF)/.test(head)) {
    // The first bit of an entry's flags.
    if (head.charCodeAt(6) & 1) throw encrypted(name);
    return 'zip';
  }
  const [, what, nextStep = ''] = UNREADABLE.find(([signature]) => signature.test(head)) ?? [];
  if (!what) return undefined;
  // Word wraps an encrypted .docx, and Excel an .xlsx, in the old container.
  if (
    head.startsWith('\xd0') &&
    new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage')
  )
    throw encrypted(name);
  throw fail('input', `${name} is ${what}, which Plumbline does not read.`, nextStep);
}

/** Refuses a file that should be a PDF or an Office file and is not, unless it is a web page. */
export function refuseImpostor(name: string, bytes: Uint8Array, contentType?: string): void {
  const format = claimed(name, contentType);
  if (isBinary(format) && !HTML_START.test(firstBytes(bytes, 4096)))
    throw damaged(name, format, 'it does not start as one does');
}

export function textFormat(name: string, text: string, contentType?: string): TextFormat {
  const head = text.slice(0, 20_000);
  if (HTML_START.test(head)) return 'html';
  if (CAPTIONS_START.test(head)) return 'captions';
  const format = claimed(name, contentType);
  if (format && !isBinary(format)) return format;
  if (isEmail(head)) return 'email';
  if (HTML_FRAGMENT.test(head)) return 'html';
  if (/^\s*(?:\[\s*)?\{\s*"[^"\n]+"\s*:/.test(head) && /"text"\s*:/i.test(head)) return 'json';
  if (/^TY {1,2}- \w+\s*\n[A-Z][A-Z\d] {1,2}- /m.test(head)) return 'ris';
  if (/^@\w+ ?\{[^,\s]*,\s*\w+\s*=/m.test(head.slice(0, 1000))) return 'bibtex';
  if (/^---\n[\w-]+:[^]*?\n---\n/.test(head)) return 'markdown';
  // A spreadsheet saves its "Unicode text" under this ending.
  const header = head.slice(0, head.indexOf('\n') + 1);
  return /^(?:[\w" ]+\t)+[\w" ]+\n/.test(header) && /\btext\b/i.test(header) ? 'csv' : 'text';
}

/**
 * The charset that the server names, or else the one that a page names itself. Latin-1 and UTF-16
 * do not count: servers and programs name them by default, whatever they write.
 */
export function declaredCharset(bytes: Uint8Array, contentType = ''): string | undefined {
  const inPage = /<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?([\w-]+)/i;
  const [, charset = ''] =
    /charset\s*=\s*["']?([\w-]+)/i.exec(contentType) ??
    inPage.exec(firstBytes(bytes, 16_384)) ??
    [];
  return /^(?:iso-8859-1|windows-1252|us-ascii|utf-16|)$/i.test(charset) ? undefined : charset;
}
