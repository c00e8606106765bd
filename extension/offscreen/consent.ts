import { fail } from '../../pkg/failure';
import type { Core } from '../../pkg/runtime/core';
import { hostPattern } from '../shared/host-access';
import { loadPreferences } from '../shared/preferences';
import type { NewCheck, SendAnswer, SendQuestion } from '../shared/protocol';
import { mustAsk, stopAskingOn } from '../shared/unpublished';

/** Holds a check of unpublished words back until the user has agreed to send them. */
export class Consent {
  question?: SendQuestion;
  private isGiven = false;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly check: NewCheck,
    private readonly onChange: () => void,
  ) {}

  /** Comes before each job, since a source may have been switched on after the last one. */
  async require(core: Core): Promise<void> {
    if (this.isGiven || !(await mustAsk(this.check))) return;
    const { url, isPrivate } = this.check;
    const site = isPrivate ? undefined : hostPattern(url);
    this.question = { recipients: await recipients(core), site };
    this.onChange();
    await new Promise<void>((resolve) => this.waiting.push(resolve));
    if (!this.isGiven) throw fail('cancelled', 'Nothing was sent.', 'Try again to be asked again.');
  }

  async answer(answer: SendAnswer): Promise<void> {
    if (!this.question) return;
    const { site } = this.question;
    if (answer === 'always' && site) await stopAskingOn(site);
    this.isGiven = answer !== 'no';
    this.question = undefined;
    this.waiting.splice(0).forEach((resume) => resume());
    this.onChange();
  }
}

async function recipients(core: Core): Promise<string[]> {
  const { sources = [], llm, trace } = (await loadPreferences())?.engine ?? {};
  const kinds = (await core.run('setup_info', null)).sources;
  const names = sources.map(
    (source) =>
      ('name' in source && source.name) || kinds.find(({ kind }) => kind === source.kind)?.name,
  );
  const others = [llm && 'your LLM', trace?.otlp?.include_text && 'your trace collector'];
  return [...names, ...others].filter((name) => typeof name === 'string');
}
