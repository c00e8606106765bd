// The earlier messages that an e-mail quotes.
import { type DateOrder, parseDate } from '../dates';
import type { Block } from '../block';
import { squeeze } from '../plain-text';

const ATTRIBUTION = /^(?:On|Le|Am|El) [^]{6,300}(?:wrote|a écrit|schrieb[^:]{0,200}|escribió) ?:$/u;
const OPENING = /^(?:On|Le|Am|El) .{0,40}\d{4}\b.*\d:\d\d/;
const SENDER = /^\*?(?:From|De|Von) ?:/im;
const SENT = /^\*?(?:Sent|Date|Envoyé|Gesendet|Datum|Enviado(?: el)?|Fecha) ?:(.+)/im;
/** How many paragraphs the headers of a quoted message may take. */
const HEADER_REACH = 4;

/** The paragraphs of a plain message, without the ">" before quoted lines. */
export function plainBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of text.split(/\r*\n/)) {
    // In ">5% were late" it is a sign.
    const marks = /^(?:>(?!\d) ?)*/.exec(line)?.[0] ?? '';
    const [words, quoteDepth] = [squeeze(line.slice(marks.length)), marks.split('>').length - 1];
    if (!words) open = undefined;
    else if (open?.quoteDepth === quoteDepth && !SENDER.test(words) && !OPENING.test(words))
      open.text += `\n${words}`;
    else blocks.push((open = { kind: 'paragraph', text: words, quoteDepth }));
  }
  return blocks;
}

/** Gives each block of an earlier message that message's day, where it can be read. */
export function withQuotedDates(blocks: Block[], order?: DateOrder): Block[] {
  /** The messages that are open, outermost first. */
  const open: { depth: number; date?: string }[] = [];
  return blocks.map((block, index) => {
    const depth = block.quoteDepth ?? 0;
    while ((open.at(-1)?.depth ?? 0) > depth) open.pop();
    const written = dateWritten(blocks.slice(index, index + HEADER_REACH));
    if (written) {
      const date = parseDate(written, order);
      // An indented message ends with its indent, and any other runs to the end.
      const inner = SENDER.test(block.text) ? 0 : (blocks[index + 1]?.quoteDepth ?? 0);
      open.push({ depth: Math.max(depth, inner), date: date?.length === 10 ? date : undefined });
    }
    return { ...block, date: open.at(-1)?.date };
  });
}

/** The words that date a quoted message, if one starts at the first of these blocks. */
function dateWritten(blocks: Block[]): string | undefined {
  const text = blocks[0]?.text ?? '';
  if (ATTRIBUTION.test(text)) return text;
  return SENDER.test(text) ? SENT.exec(blocks.map(({ text }) => text).join('\n'))?.[1] : undefined;
}
