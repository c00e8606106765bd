// Adds documents through the library's page, and remembers all that the extension said it had stored.
import type { Page } from 'playwright-core';
import type { LibraryWork } from '../../extension/shared/library';
import type { ClaimResult, Document, Entry, JobEvent, Report } from '../../pkg/core-types';
import { call, peek, until } from './calls';
import type { Fact } from './claims';
import type { Session } from './session';
import type { Tally } from './tally';

const PATIENCE_SECONDS = 300;

export class Keeping {
  /** The text of each, by its id. */
  private readonly documents = new Map<string, string>();
  private readonly entries = new Map<string, string>();
  private files = 0;

  constructor(private readonly tally: Tally) {}

  /** False if the page reported a failure, as it does when a worker is killed under it. */
  async add(session: Session, facts: Fact[]): Promise<boolean> {
    const rows = facts.flatMap(({ place, evidence }) =>
      evidence?.holder === 'library' ? [{ id: place, title: 'Notes', text: evidence.text }] : [],
    );
    const lines = rows.map((row) => JSON.stringify(row)).join('\n');
    if (rows.length > 0 && !(await this.pick(session, lines, rows.length))) return false;
    for (const { id, text } of rows) this.documents.set(id, text);
    return true;
  }

  /** Files are taken in order, so once an empty one is refused, none is left from before a crash. */
  async catchUp(session: Session): Promise<void> {
    await this.pick(session, '', Infinity);
  }

  expectEntry(result: ClaimResult): void {
    if (result.entry) this.entries.set(result.entry, gistOf(result));
    else if (result.state === 'checked')
      this.tally.breach('stored', `“${result.text}” was not kept.`);
  }

  /** For a browser that has just started, and so knows only what is on disk. */
  async audit(session: Session): Promise<void> {
    const library = await call(await session.page('library'), 'export_library', {});
    this.compare('document', this.documents, rowsIn<Document>(library.events));
    const backup = await call(await session.page('history'), 'back_up_history', null);
    const entries = rowsIn<Entry>(backup.events).map(({ id, report }) => {
      return { id, text: gistOf((report as Report).claims[0]!) };
    });
    this.compare('history entry', this.entries, entries);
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

  private async pick(session: Session, content: string, count: number): Promise<boolean> {
    const page = await session.page('library');
    const name = `notes-${++this.files}.jsonl`;
    const file = { name, mimeType: 'application/jsonl', buffer: Buffer.from(content) };
    const picker = page.getByLabel('Add files');
    await picker.waitFor({ state: 'attached' });
    const before = storedCount(await workOf(page));
    await picker.setInputFiles(file);
    const outcome = await until(PATIENCE_SECONDS, async () => {
      const work = await workOf(page);
      if (work.outcomes.some((outcome) => outcome.name === name && outcome.failure))
        return 'failed';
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

function gistOf(result: ClaimResult): string {
  const finding = result.state === 'checked' ? result : undefined;
  return JSON.stringify([
    result.text,
    finding?.verdict,
    finding?.citations.map(({ quote }) => quote),
  ]);
}
