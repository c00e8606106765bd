import type { ComponentChild, JSX } from 'preact';
import { withoutHeadingMarks } from '../format';
import { lookOf, NAMES, Sign, tagsOf } from './looks';
import type { Line } from './use-story';

interface Props {
  text: string;
  lines: Line[];
  chosen?: number;
  /** The id of what is said about the chosen sentence. */
  describedBy: string;
  onChoose: (index: number) => void;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** The draft as it reads, with one stop for the Tab key. Arrows move through its sentences. */
export function MarkedDraft({ text, lines, chosen, describedBy, onChoose }: Props): JSX.Element {
  const sentence = (line: Line, index: number): JSX.Element => (
    <span
      key={index}
      class="desk-line"
      role="button"
      tabIndex={index === (chosen ?? 0) ? 0 : -1}
      aria-current={index === chosen}
      aria-describedby={index === chosen ? describedBy : undefined}
      data-look={lookOf(line)}
      onClick={() => onChoose(index)}
      onKeyDown={(event) => {
        const step = event.key === 'Enter' || event.key === ' ' ? 0 : STEPS[event.key];
        if (step === undefined || event.altKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        if (lines[index + step]) onChoose(index + step);
      }}
    >
      <span class="desk-unseen">{NAMES[lookOf(line)].one}: </span>
      <Sign look={lookOf(line)} />
      {/* It keeps the sign on the line of the first word. */}
      {'\u2060'}
      <span class="desk-words">{wordsOf(line)}</span>
      {tagsOf(line).map((tag) => (
        <small class="desk-tag"> {tag}</small>
      ))}
    </span>
  );
  const paragraphs: { isHeading: boolean; parts: ComponentChild[] }[] = [];
  lines.forEach((line, index) => {
    const gap = text.slice(lines[index - 1]?.end ?? 0, line.start);
    const isHeading = /^#+ /.test(gap.trimStart() + line.text);
    const last = paragraphs.at(-1);
    if (!last || isHeading || (last.isHeading ? /\n/ : /\n\s*\n/).test(gap))
      paragraphs.push({ isHeading, parts: [sentence(line, index)] });
    else last.parts.push(gap, sentence(line, index));
  });
  return (
    <>
      {paragraphs.map(({ isHeading, parts }) => (
        <p dir="auto" class={isHeading ? 'desk-heading' : undefined}>
          {parts}
        </p>
      ))}
      {lines.length === 0 && <p dir="auto">{withoutHeadingMarks(text)}</p>}
    </>
  );
}

/** With the words that differ from a source picked out. */
function wordsOf(line: Line): ComponentChild[] {
  const differing = (line.status ? line.findings : [])
    .filter(({ outcome, draft }) => outcome === 'differs' && draft !== line.text)
    .sort((one, other) => one.start - other.start);
  const parts: ComponentChild[] = [];
  let at = /^#+ /.exec(line.text)?.[0].length ?? 0;
  for (const finding of differing) {
    const [from, to] = [Math.max(finding.start - line.start, at), finding.end - line.start];
    if (to <= from) continue;
    parts.push(line.text.slice(at, from), <b>{line.text.slice(from, to)}</b>);
    at = to;
  }
  return [...parts, line.text.slice(at)];
}
