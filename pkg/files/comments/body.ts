// The words of a Word file's body, each with its place in the XML, and marks put between them.
import { Parser } from 'htmlparser2';
import type { Span } from './align';
import { escaped, textElement } from './xml';

/** Its span is in the XML, as is a piece's. */
interface Run extends Span {
  /** Its opening tag and its formatting, with which each part of it starts once it is split. */
  head: string;
}

/** A text element. */
interface Piece extends Span {
  run: Run;
  text: string;
  /** Where it starts in the body's text. */
  offset: number;
}

export interface Body {
  xml: string;
  /** Of Word's elements, such as `w:`. */
  prefix: string;
  namespace: string;
  /** A line for each paragraph. Text boxes are left out, since Word allows no comment in one. */
  text: string;
  pieces: Piece[];
}

const UNREAD = new Set(['del', 'moveFrom', 'Fallback', 'txbxContent', 'ruby']);
const SPACING: Record<string, string> = { tab: ' ', ptab: ' ', br: '\n', cr: '\n' };

export function readBody(xml: string): Body {
  const body: Body = { xml, prefix: '', namespace: '', text: '', pieces: [] };
  const open: string[] = [];
  let unread = 0;
  let [run, isHidden]: [Run | undefined, boolean] = [undefined, false];
  let piece: Piece | undefined;
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (open.length === 0) {
          body.prefix = name.slice(0, name.indexOf(':') + 1);
          body.namespace = attributes[`xmlns:${body.prefix}`.replace(/:+$/, '')] ?? '';
        }
        const { prefix } = body;
        const [grandparent, parent] = [open.at(-2), open.at(-1)];
        const tag = { start: parser.startIndex, end: parser.endIndex + 1 };
        open.push(name);
        if (UNREAD.has(local(name))) unread++;
        if (unread > 0) return;
        if (name === `${prefix}r`)
          [run, isHidden] = [{ ...tag, head: xml.slice(tag.start, tag.end) }, false];
        else if (name === `${prefix}vanish` && grandparent === `${prefix}r`)
          isHidden = !/^(?:0|false|off)$/.test(attributes[`${prefix}val`] ?? '');
        else if (!run || isHidden || parent !== `${prefix}r`) return;
        else if (name === `${prefix}t`) piece = { ...tag, run, text: '', offset: body.text.length };
        else body.text += local(name) === 'noBreakHyphen' ? '-' : (SPACING[local(name)] ?? '');
      },
      ontext(text) {
        if (piece) piece.text += text;
      },
      onclosetag(name) {
        const { prefix } = body;
        const end = parser.endIndex + 1;
        open.pop();
        if (UNREAD.has(local(name))) unread--;
        if (unread > 0) return;
        if (name === `${prefix}p`) body.text += '\n';
        else if (run && name === `${prefix}r`) run.end = end;
        else if (run && name === `${prefix}rPr` && open.at(-1) === `${prefix}r`)
          run.head = xml.slice(run.start, end);
        else if (piece) {
          if (piece.text) body.pieces.push({ ...piece, end });
          body.text += piece.text;
          piece = undefined;
        }
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return body;
}

/** The XML, with each of these spans of the body's text marked as that of a comment. */
export function withMarks(body: Body, spans: Span[], firstId: number): string {
  const { xml, prefix, namespace, pieces } = body;
  const declared = prefix === 'w:' ? '' : ` xmlns:w="${escaped(namespace)}"`;
  const marks = new Map<Piece, Map<number, string>>();
  const mark = (piece: Piece, offset: number, markup: string): void => {
    const at = Math.min(Math.max(offset - piece.offset, 0), piece.text.length);
    const own = marks.get(piece) ?? new Map<number, string>();
    marks.set(piece, own.set(at, (own.get(at) ?? '') + markup));
  };
  let unanchored = '';
  for (const [index, { start, end }] of spans.entries()) {
    const id = `w:id="${firstId + index}"`;
    const opening = `<w:commentRangeStart${declared} ${id}/>`;
    const closing = `<w:commentRangeEnd${declared} ${id}/><w:r${declared}><w:commentReference ${id}/></w:r>`;
    const last = pieces.findLast(({ offset }) => offset < end) ?? pieces[0];
    const first = pieces.find(({ offset, text }) => offset + text.length > start);
    if (!last) unanchored += `<w:p${declared}>${opening}${closing}</w:p>`;
    else if (!first || start >= end || first.offset > last.offset)
      mark(last, end, opening + closing);
    else {
      mark(first, start, opening);
      mark(last, end, closing);
    }
  }
  if (unanchored) return xml.replace(/<(?:[\w.-]+:)?body\b[^>]*>/, (tag) => tag + unanchored);
  let [written, done] = ['', 0];
  for (const piece of pieces) {
    const own = marks.get(piece);
    if (!own) continue;
    const edit = split(body, piece, own);
    written += xml.slice(done, edit.start) + edit.markup;
    done = edit.end;
  }
  return written + xml.slice(done);
}

/** A mark stands between runs, so a run is ended before each and begun again after it. */
function split(
  { xml, prefix }: Body,
  piece: Piece,
  marks: Map<number, string>,
): Span & { markup: string } {
  const { run, text } = piece;
  const tail = `</${prefix}r>`;
  const before = run.start + run.head.length === piece.start ? marks.get(0) : undefined;
  const after = xml.startsWith(tail, piece.end) ? marks.get(text.length) : undefined;
  const inner = [...marks]
    .filter(([at]) => !(before && at === 0) && !(after && at === text.length))
    .sort(([a], [b]) => a - b);
  const words = (from: number, to: number): string =>
    from < to ? textElement(text.slice(from, to), `${prefix}t`) : '';
  let [markup, done] = [before ? before + run.head : '', 0];
  for (const [at, between] of inner) {
    markup += words(done, at) + tail + between + run.head;
    done = at;
  }
  markup += words(done, text.length) + (after ? tail + after : '');
  return { start: before ? run.start : piece.start, end: after ? run.end : piece.end, markup };
}
