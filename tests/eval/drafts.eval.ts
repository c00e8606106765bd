// Each story of tests/fixtures/drafts against its own sources. The tuning half also takes `<data>/drafts`.
import { join } from 'node:path';
import type { DraftStatus } from '../../pkg/core-types';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import { fixtureStories, readStory, storiesIn } from '../support/stories';
import { checkingEngine } from './checking';
import { mapRows } from './support';

export default async function drafts(folders: Folders): Promise<Figures> {
  const { llm, tuning, data } = folders;
  const run = await checkingEngine(folders);
  await run('configure', {
    use_library: false,
    use_judge: true,
    sources: [],
    llm,
    judge: folders.judge,
  });
  const stories = tuning
    ? [...fixtureStories('tuning'), ...storiesIn(join(data, 'drafts'))]
    : fixtureStories('held-out');
  const marked = await mapRows('drafts', stories, async (story) => {
    const report = await run('draft', { ...(await readStory(story)), use_llm: Boolean(llm) });
    const rows = readRows<{ text: string; expected: DraftStatus }>(
      { ...folders, data: story },
      '',
      'expected',
    );
    return rows.map(({ text, expected }) => {
      // A quotation of two sentences has one label, and gets the worse of its marks.
      const start = report.text.indexOf(text);
      const own = report.sentences.filter((it) => it.start < start + text.length && start < it.end);
      const order: DraftStatus[] = ['failed', 'problem', 'unconfirmed', 'confirmed', 'not_factual'];
      return { expected, got: order.find((status) => own.some((it) => it.status === status)) };
    });
  });
  const share = (labels: DraftStatus[], marks: DraftStatus[]): string => {
    const all = marked.flat().filter(({ expected }) => labels.includes(expected));
    const count = all.filter(({ got }) => got && marks.includes(got)).length;
    return `${(count / all.length).toFixed(2)} (${count} of ${all.length})`;
  };
  return {
    'Errors caught': share(['problem'], ['problem']),
    'Right sentences confirmed': share(['confirmed'], ['confirmed']),
    'False alarms': share(['confirmed'], ['problem']),
    'Errors and unsourced facts let through': share(
      ['problem', 'unconfirmed'],
      ['confirmed', 'not_factual'],
    ),
    'Unsourced facts called a problem': share(['unconfirmed'], ['problem']),
    'Failed sentences': marked.flat().filter(({ got }) => got === 'failed').length,
  };
}
