// WebVTT and SRT.
import { decodeHTML } from 'entities';
import { parseVTTTimestamp, tokenizeVTTCue, type VTTCue, type VTTNode } from 'media-captions';
import { fail } from '../failure';
import { type FileContent, problem } from './content';
import type { DateOrder } from './dates';
import type { Block } from './block';
import { joinBlocks, squeeze } from './plain-text';
import { dating } from './stated-date';
import { type Cue, type CueLine, turnBlocks } from './turns';

const TIMING = /^\s*([\d:.,]+)\s*-{1,2}>\s*[\d:.,]+/;
const UNSPOKEN = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;
/** What tools write in notes for themselves. */
const TOOL_NOTE = /^(?:(?:duration|recognizability|language|confidence) ?:|[\da-f-]{36}$)/i;

export function readCaptions(name: string, file: string, order?: DateOrder): FileContent {
  const { cues, notes, unreadLines } = parse(file);
  if (!cues.length)
    throw fail('input', `${name} has no captions with times.`, 'Export it again as WebVTT or SRT.');
  const blocks = [...notes, ...turnBlocks(cues)].sort((a, b) => a.line - b.line);
  const head = notes.filter(({ line }) => line < (cues[0]?.line ?? 0)).map(({ text }) => text);
  const [first, ...more] = unreadLines;
  const which = more.length ? `It and ${more.length} more like it were` : 'It was';
  const cause = `${name}, line ${first}, has a time that cannot be read. ${which} read without one.`;
  return {
    content: { ...joinBlocks(blocks), ...dating(head.join('\n'), order) },
    problems: first ? [problem(cause, 'Write times as 00:01:02.000.')] : [],
  };
}

/** The library's own parser drops notes, and without a word any cue that it finds fault with. */
function parse(file: string): {
  cues: Cue[];
  notes: (Block & { line: number })[];
  unreadLines: number[];
} {
  const lines = file.split('\n');
  const parts: { line: number; head: string; body: string[] }[] = [];
  const isTiming = (line = ''): boolean => TIMING.test(line) || /^\s*\d\d?:.*-->/.test(line);
  lines.forEach((text, index) => {
    const opens = !lines[index - 1]?.trim();
    if (isTiming(text) || (opens && UNSPOKEN.test(text)))
      return void parts.push({ line: index + 1, head: text, body: [] });
    const isId = isTiming(lines[index + 1]) && (opens || /^\s*\d+\s*$/.test(text));
    if (!isId && text.trim()) parts.at(-1)?.body.push(text.trim());
  });
  const found: ReturnType<typeof parse> = { cues: [], notes: [], unreadLines: [] };
  for (const { line, head, body } of parts) {
    if (isTiming(head)) {
      const seconds = secondsOf(TIMING.exec(head)?.[1] ?? '');
      if (seconds === undefined) found.unreadLines.push(line);
      const ends = secondsOf(/>\s*([\d:.,]+)/.exec(head)?.[1] ?? '');
      found.cues.push({ line, seconds, ends, lines: cueLines(body.join('\n')) });
    } else if (/^(?:NOTE|WEBVTT)/.test(head)) {
      const rest = head.startsWith('NOTE') ? body : [];
      const text = [head.replace(/^\w+[\s-]*/, ''), ...rest].map(squeeze).join('\n').trim();
      if (text && !TOOL_NOTE.test(text)) found.notes.push({ kind: 'paragraph', text, line });
    }
  }
  return found;
}

function secondsOf(time: string): number | undefined {
  const padded = time.replace(',', '.').replace(/(?<![\d.])\d(?!\d)/g, '0$&');
  return parseVTTTimestamp(padded.replace(/(?<=\.\d{3})\d+/, '')) ?? undefined;
}

function cueLines(source: string): CueLine[] {
  const text = source
    .replace(/[^\S\n]/g, ' ')
    .replace(/\{\\[^{}]*\}|<\/?(?:font|c|[biu])(?:[. ][^<>]*)?>|<[\d:.]+>|<rt>[^<]*<\/rt>/gi, '')
    .replace(/<br ?\/?>/gi, '\n')
    // The tokenizer knows few entities, and takes any "<" for a tag.
    .replaceAll('&', '&amp;')
    .replace(/<(?!\/?(?:v|lang|ruby)\b[^<>]*>)/g, '&lt;');
  const linesOf = (node: VTTNode, voice?: string): CueLine[] =>
    node.type === 'text'
      ? node.data.split('\n').map((words) => ({ voice, words: squeeze(decodeHTML(words)) }))
      : node.children.flatMap((inner) =>
          linesOf(inner, node.type === 'v' ? squeeze(decodeHTML(node.voice ?? '')) : voice),
        );
  return tokenizeVTTCue({ text } as VTTCue)
    .flatMap((node) => linesOf(node))
    .filter(({ words }) => words);
}
