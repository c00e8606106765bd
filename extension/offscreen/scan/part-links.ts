import type { CheckRequest, Failure, JobEvent, LinkedSentence } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import type { Core } from '../../../pkg/runtime/core';
import type { ListedLink } from '../../shared/scanning';
import type { PartJob } from './part-job';

/** The linked sentences of one part of a page, and whether each link bears its sentence out. */
export class PartLinks implements PartJob {
  listed: ListedLink[] = [];
  failure?: Failure;
  private isListed = false;
  private running?: AbortController;

  constructor(
    private readonly request: CheckRequest,
    private readonly core: () => Promise<Core>,
    private readonly onChange: () => void,
  ) {}

  get isReading(): boolean {
    return !this.isListed && !this.failure;
  }

  /** Audits the links that have not been read, or with `isAfresh` all. */
  async resume(isAfresh = false): Promise<void> {
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    this.failure = undefined;
    const due = this.listed.filter(
      ({ link }) => isAfresh || ['pending', 'unread'].includes(link.state),
    );
    for (const listed of due) listed.link = { ...sentenceOf(listed.link), state: 'pending' };
    const links = (this.request.links ?? []).filter(
      ({ url }) => !this.isListed || due.some(({ link }) => link.url === url),
    );
    try {
      this.onChange();
      if (links.length > 0) await this.audit({ ...this.request, links }, signal);
      this.isListed = true;
    } catch (error) {
      if (signal.aborted) return;
      this.failure = toFailure(error);
      this.pause();
    }
    this.onChange();
  }

  pause(): void {
    this.cancel();
    for (const { link } of this.listed) if (link.state === 'pending') link.isPaused = true;
    this.onChange();
  }

  drop(ids: string[]): void {
    this.listed = this.listed.filter(({ id }) => !ids.includes(id));
  }

  cancel(): void {
    this.running?.abort();
  }

  private async audit(request: CheckRequest, signal: AbortSignal): Promise<void> {
    const onEvent = (event: JobEvent): void => {
      if (event.type === 'links' && !this.isListed) {
        this.isListed = true;
        this.listed = event.links.map((link) => {
          return { id: crypto.randomUUID(), link: { ...link, state: 'pending' } };
        });
      }
      if (event.type === 'link') {
        const { url, start } = event.result;
        const listed = this.listed.find(
          ({ link }) => link.state === 'pending' && link.url === url && link.start === start,
        );
        if (listed) listed.link = event.result;
      }
      this.onChange();
    };
    await (await this.core()).run('audit_links', request, { onEvent, signal });
  }
}

function sentenceOf({ text, start, end, url }: LinkedSentence): LinkedSentence {
  return { text, start, end, url };
}
