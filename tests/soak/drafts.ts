// One draft, checked as the desk's page has it checked, and what must hold of its sentences.
import type { DraftStatus, KeptStory } from '../../pkg/core-types';
import { PlumblineError } from '../../pkg/failure';
import type { Random } from '../support/random';
import { call } from './calls';
import { isNamed } from './check';
import { type Fact, makeFacts } from './claims';
import type { Session } from './session';
import type { Tally } from './tally';

const SENTENCES = 6;
const PATIENCE_MS = 420_000;

/** Nothing, if it failed as a whole. */
export async function checkDraft(
  session: Session,
  random: Random,
  tally: Tally,
): Promise<KeptStory | undefined> {
  const facts = makeFacts(SENTENCES, random);
  const story = await run(session, facts, tally);
  tally.count('Jobs', story ? 'drafts' : 'drafts (failed)');
  if (!story) return undefined;

  const { sentences } = story.report;
  if (sentences.map(({ text }) => text.trim()).join(' ') !== textOf(facts))
    return void tally.breach('placed', `The draft “${textOf(facts)}” has other sentences.`);
  let second: KeptStory | undefined;
  for (const [index, { text, status, failure }] of sentences.entries()) {
    tally.count('Sentences of drafts', status);
    if (status === 'failed' && !(failure && isNamed(failure)))
      tally.breach('ends', `“${text}” failed with ${JSON.stringify(failure)}.`);
    if (status === 'failed' || status === statusDue(facts[index]!)) continue;
    // The models may really read it so. Then they do so again.
    second ??= await run(session, facts, tally, true);
    const again = second?.report.sentences[index]?.status ?? 'failed';
    if (again !== 'failed' && again !== status)
      tally.breach('honest', `“${text}” was ${status}, and then ${again}.`);
    else if (status === 'confirmed')
      tally.breach('placed', `“${text}” was confirmed, against its evidence.`);
    else tally.count('Sentences of drafts', `of these, ${status} against the script`);
  }
  return story;
}

const textOf = (facts: Fact[]): string => facts.map(({ claim }) => claim).join(' ');

function statusDue({ evidence }: Fact): DraftStatus {
  if (!evidence) return 'unconfirmed';
  return evidence.verdict === 'TRUE' ? 'confirmed' : 'problem';
}

async function run(
  session: Session,
  facts: Fact[],
  tally: Tally,
  isPrivate = false,
): Promise<KeptStory | undefined> {
  const notes = ['The council met on Monday.', ...facts.flatMap((it) => it.evidence?.text ?? [])];
  const sources = notes.map((text, at) => ({ id: `note-${at}`, title: 'Notes', text }));
  const request = { text: textOf(facts), sources };
  let timer;
  const silence = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, PATIENCE_MS)));
  try {
    const job = call(await session.page('draft'), 'check_draft', { request, isPrivate });
    const ended = await Promise.race([job, silence]);
    if (!ended) tally.breach('ends', `The draft “${request.text}” never ended.`);
    return ended?.output;
  } catch (error) {
    if (!(error instanceof PlumblineError)) throw error;
    if (!isNamed(error.failure))
      tally.breach('ends', `A draft failed with ${JSON.stringify(error.failure)}.`);
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
