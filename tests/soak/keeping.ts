// Adds documents through the library's page, and remembers all that the extension said it had stored.
import type { Page } from 'playwright-core';
import type { LibraryWork } from '../../extension/shared/library';
import type {
  ClaimResult,
  Document,
  DraftReport,
  Entry,
  JobEvent,
  Report,
} from '../../pkg/core-types';
import { call, peek, until } from './calls';
import { isNamed } from './check';
import type { Fact } from './claims';
import { drawScan, type PickedFile } from './scans';
import type { Session } from './session';
import type { Tally } from './tally';

const PATIENCE_SECONDS = 300;

export class Keeping {
  /** The text of each, by its id. */
  private readonly documents = new Map<string, string>();
  private readonly entries = new Map<string, string>();
  private readonly stories = new Map<string, string>();
  /** The one sentence of each scan. */
  private readonly scans = new Map<string, string>();
  private files = 0;

  constructor(private readonly tally: Tally) {}

  /** False if the page reported a failure, as it does when a worker is killed under it. */
  async add(session: Session, facts: Fact[]): Promise<boolean> {
    const rows = facts.flatMap(({ place, evidence }) =>
      evidence?.holder === 'library' ? [{ id: place, title: 'Notes', text: evidence.text }] : [],
    );
    const lines = rows.map((row) => JSON.stringify(row)).join('\n');
    if (rows.length > 0 && !(await this.pick(session, this.notes(lines), rows.length)))
      return false;
    for (const { id, text } of rows) this.documents.set(id, text);
    return true;
  }

  /** Pictures and scanned PDFs take turns. One that is cut short by a kill is not promised. */
  async addScan(session: Session): Promise<void> {
    const kind = this.scans.size % 2 ? 'pdf' : 'picture';
    const sentence = `The harbour board has published notice ${1000 + ++this.files}.`;
    const file = await drawScan(await session.page('library'), sentence, kind, this.files);
    const isStored = await this.pick(session, file, 1);
    if (isStored) this.scans.set(sentence, sentence);
    this.tally.count('Jobs', `scans (${isStored ? kind : 'failed'})`);
  }

  /** Files are taken in order, so once an empty one is refused, none is left from before a crash. */
  async catchUp(session: Session): Promise<void> {
    await this.pick(session, this.notes(''), Infinity);
  }

  expectEntry(result: ClaimResult): void {
    if (result.entry) this.entries.set(result.entry, gistOf(result));
    else if (result.state === 'checked')
      this.tally.breach('stored', `“${result.text}” was not kept.`);
  }

  expectStory(id: string | null, report: DraftReport): void {
    if (id) this.stories.set(id, statusesOf(report));
    else this.tally.breach('stored', `The draft “${report.text}” was not kept.`);
  }

  /** For a browser that has just started, and so knows only what is on disk. */
  async audit(session: Session): Promise<void> {
    const library = await call(await session.page('library'), 'export_library', {});
    // The first line names the format.
    const documents = rowsIn<Document>(library.events).slice(1);
    this.compare('document', this.documents, documents);
    const byWords = documents.map(({ text }) => ({ id: text.trim(), text: text.trim() }));
    this.compare('scan', this.scans, byWords);
    const backup = await call(await session.page('history'), 'back_up_history', null);
    const entries = rowsIn<Entry>(backup.events).map(({ id, report }) => {
      const text =
        'sentences' in report ? statusesOf(report) : gistOf((report as Report).claims[0]!);
      return { id, text };
    });
    this.compare('history entry', this.entries, entries);
    this.compare('story', this.stories, entries);
  }

  private compare(
    what: string,
    promised: Map<string, string>,
    stored: { id: string; text: string }[],
  ): void {
    const texts = new Map(stored.map(({ id, text }) => [id, text]));
    for (const [id, text] of promised) {
      if (texts.get(id) === text) continue;
      this.tally.breach('stored', `The ${what} ${id} is ${texts.has(id) ? 'changed' : 'gone'}.`);
      promised.delete(id);
    }
    this.tally.note('Found again after the last kill', `each ${what}`, promised.size);
  }

  private notes(lines: string): PickedFile {
    const name = `notes-${++this.files}.jsonl`;
    return { name, mimeType: 'application/jsonl', buffer: Buffer.from(lines) };
  }

  private async pick(session: Session, file: PickedFile, count: number): Promise<boolean> {
    const page = await session.page('library');
    const { name } = file;
    const picker = page.getByLabel('Add files');
    await picker.waitFor({ state: 'attached' });
    const before = storedCount(await workOf(page));
    await picker.setInputFiles(file);
    const outcome = await until(PATIENCE_SECONDS, async () => {
      const work = await workOf(page);
      const failure = work.outcomes.find((outcome) => outcome.name === name)?.failure;
      if (failure && !isNamed(failure))
        this.tally.breach('ends', `Adding ${name} failed with ${JSON.stringify(failure)}.`);
      if (failure) return 'failed';
      return storedCount(work) >= before + count && 'stored';
    });
    if (!outcome) this.tally.breach('ends', `Adding ${name} never ended.`);
    return outcome === 'stored';
  }
}

const workOf = (page: Page): Promise<LibraryWork> => peek(page, 'watch_library', null);

function storedCount({ tally: { added, replaced, unchanged } }: LibraryWork): number {
  return added + replaced + unchanged;
}

function rowsIn<Row>(events: JobEvent[]): Row[] {
  const file = events.map((event) => (event.type === 'exported' ? event.text : '')).join('');
  return file.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Row] : []));
}

function statusesOf({ sentences }: DraftReport): string {
  return JSON.stringify(sentences.map(({ text, status }) => [text, status]));
}

function gistOf(result: ClaimResult): string {
  const finding = result.state === 'checked' ? result : undefined;
  return JSON.stringify([
    result.text,
    finding?.verdict,
    finding?.citations.map(({ quote }) => quote),
  ]);
}
