// Captions as what each person says without a break.
import type { Block } from './block';

export interface CueLine {
  /** The speaker whom the markup names. */
  voice?: string;
  words: string;
}

export interface Cue {
  /** In the file. */
  line: number;
  seconds?: number;
  ends?: number;
  lines: CueLine[];
}

const NAME_WORD = String.raw`(?:\p{Lu}[\p{L}.'’-]*|\d{1,2})`;
const NAME = String.raw`(?=\p{Lu})${NAME_WORD}(?:[ _](?:(?:de|van|von|der|al|bin|la) )*${NAME_WORD}){0,4}(?: \([^()]{1,40}\))?`;
const LABEL = new RegExp(String.raw`^(?:(${NAME}):|\[(${NAME})\]:)(?: |$)`, 'u');
/** Broadcasters mark a new speaker with ">>", and subtitlers with a dash. */
const CHANGE = /^(?:>>+ ?|[-–] ?(?=[\p{Lu}[]))/u;
/** A cue that repeats the last one within this many seconds is the same words, still on screen. */
const ROLL_SECONDS = 0.1;

type Turn = Block & Required<Pick<Block, 'turn'>> & { line: number };

export function turnBlocks(given: Cue[]): Turn[] {
  const cues = withoutRolling(given);
  const isSpeaker = speakerTest(cues);
  const turns: Turn[] = [];
  for (const { line, seconds, lines } of cues) {
    let isTimed = false;
    for (const { voice, words: whole } of lines.flatMap(splitAtChanges)) {
      const unmarked = whole.replace(CHANGE, '');
      const [label = '', plain, bracketed] = LABEL.exec(unmarked) ?? [];
      const name = plain ?? bracketed;
      const isLabelled = name && (voice ? name === voice : unmarked !== whole || isSpeaker(name));
      const speaker = voice || (isLabelled ? name : undefined);
      const words = isLabelled ? unmarked.slice(label.length) : unmarked;
      let open = turns.at(-1);
      if (!open || (speaker ? speaker !== open.turn.speaker : unmarked !== whole)) {
        const text = speaker ? `${speaker}:` : '';
        open = { kind: 'paragraph', text, line, turn: { speaker, start: 0, times: [] } };
        open.turn.start = text ? text.length + 1 : 0;
        turns.push(open);
        isTimed = false;
      }
      if (!words) continue;
      if (open.text) open.text += ' ';
      if (!isTimed && seconds !== undefined)
        open.turn.times.push([open.text.length, Math.floor(seconds)]);
      isTimed = true;
      open.text += words;
    }
  }
  return turns.filter(({ text, turn }) => text.length > turn.start);
}

const splitAtChanges = ({ voice, words }: CueLine): CueLine[] =>
  words.split(/ (?=>>)/).map((part) => ({ voice, words: part }));

/** "Remember: it rose" has no speaker. A name is in capitals, has several words, or comes again. */
function speakerTest(cues: Cue[]): (name: string) => boolean {
  const lines = cues.flatMap((cue) => cue.lines);
  if (lines.every(({ voice }) => voice)) return () => false;
  const names = lines.flatMap(({ words }) => LABEL.exec(words)?.slice(1).find(Boolean) ?? []);
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const opensLabelled = LABEL.test(lines[0]?.words ?? '') && counts.size > 1;
  return (name) =>
    opensLabelled || name === name.toUpperCase() || /[ _]/.test(name) || counts.get(name) !== 1;
}

/** Live captions scroll: a cue shows the last lines of the one before it again, or lengthens them. */
function withoutRolling(cues: Cue[]): Cue[] {
  const fresh = cues.map((cue, index) => {
    const before = cues[index - 1];
    const follows = before && (cue.seconds ?? 0) - (before.ends ?? 0) <= ROLL_SECONDS;
    return follows ? newLines(before.lines, cue.lines) : cue.lines;
  });
  // Elsewhere, a repeated line was said twice.
  const rolled = fresh.filter((lines, index) => lines !== cues[index]?.lines).length;
  if (rolled < Math.max(cues.length / 4, 2)) return cues;
  return cues.map((cue, index) => ({ ...cue, lines: fresh[index] ?? [] }));
}

function newLines(before: CueLine[], lines: CueLine[]): CueLine[] {
  for (let count = Math.min(before.length, lines.length, 4); count > 0; count--) {
    const [old, shown] = [before.slice(-count), lines.slice(0, count)];
    const wording = (some: CueLine[]): string =>
      some.map(({ voice = '', words }) => `${voice}\0${words} `).join('\n');
    const [was, is] = [wording(old), wording(shown)];
    if (is.startsWith(was))
      return [{ voice: shown.at(-1)?.voice, words: is.slice(was.length).trim() }]
        .filter(({ words }) => words)
        .concat(lines.slice(count) as Required<CueLine>[]);
  }
  return lines;
}
