import type { ClaimResult, Document, JobEvent } from '../core-types';
import { wordBytes } from '../files/content-of';
import { requireOriginal } from '../files/draft';
import { isNeeded, judgeOf } from '../runtime/judges';
import { evidenceOf, listOf, textOf, wrongArgument } from './arguments';
import { deliberationsOf } from './deliberation';
import { draftingOf, draftTextOf } from './draft';
import { only } from './events';
import { isFile, libraryOf, readFile } from './library';
import { namesOf } from './names';
import type { Session } from './session';
import type { Plumbline } from './types';

export function plumblineOf(session: Session): Plumbline {
  const { run, settings } = session;
  const anonymizes = settings.privacy?.anonymize_everything;
  return {
    async check(text, options = {}) {
      const { title, date, speaker, url, links, collections, cache, evidence, onEvent, signal } =
        options;
      const request = {
        ...{ title, date, speaker, url, links, collections, cache },
        text: textOf('text', text),
        one_claim: options.oneClaim,
        evidence: evidence && evidenceOf(evidence),
      };
      const tell = (event: JobEvent): void =>
        event.type === 'waiting'
          ? options.onWaiting?.(event.on)
          : only(['claims', 'nearest', 'result'], onEvent)(event);
      return run('check', request, { signal, onEvent: tell });
    },
    async findClaims(text, { title, date, signal } = {}) {
      return run('find_claims', { text: textOf('text', text), title, date }, { signal });
    },
    async audit(claim, evidence, { quote, date, signal } = {}) {
      const request = { claim: textOf('claim', claim), evidence: evidenceOf(evidence) };
      return run('audit', { ...request, quote, date }, { signal });
    },
    async publish(text, approved, { url, title, signal } = {}) {
      const request = { text: textOf('text', text), claims: listOf('approved', approved) };
      return run('publish', { ...request, url, title }, { signal });
    },
    ...draftingOf(session),
    ...deliberationsOf(session),
    async read(source, { signal, onPage } = {}) {
      if (typeof source !== 'string' && !isFile(source))
        throw wrongArgument('source', 'a file or an address');
      const { documents, problems } =
        typeof source === 'string'
          ? { documents: [await run('read_url', source, { signal })], problems: [] }
          : await readFile(session, source, { signal, onPage });
      return { documents: documents.map(withoutSaveDate), problems };
    },
    async export(reports, format, options = {}) {
      const { includePrivate, pseudonyms, withoutNotes, approved, imprint, signal } = options;
      const chosen = new Set(listOf('approved', approved ?? []).map((one) => JSON.stringify(one)));
      const ruling = { overruled_to: null, reason: '', at: new Date().toISOString() };
      const ruled = (one: ClaimResult) =>
        chosen.has(JSON.stringify(one)) ? { ...one, ruling: one.ruling ?? ruling } : one;
      const all = [reports]
        .flat()
        .map((report) =>
          approved && 'claims' in report ? { ...report, claims: report.claims.map(ruled) } : report,
        );
      const request = { format, reports: all, include_private: includePrivate, imprint };
      const draft = options.original && (await draftTextOf(session, options.original, { signal }));
      const how = {
        anonymize: pseudonyms,
        without_notes: withoutNotes,
        word_file: draft?.wordFile,
      };
      const exported = await run('export_reports', { ...request, ...how }, { signal });
      if (!exported.file?.word) return exported;
      if (draft) requireOriginal('"original"', draft, exported.file);
      const { word, ...file } = exported.file;
      return { ...exported, file: { ...file, bytes: await wordBytes(word) } };
    },
    async verify(report, { signal } = {}) {
      return run('verify', { report }, { signal });
    },
    library: libraryOf(session),
    names: namesOf(session),
    models: {
      async bytesToDownload({
        signal,
        tagger: isWanted,
        otherLanguages = settings.other_languages,
      } = {}) {
        const { models, language_models } = await run('setup_info', null, { signal });
        const tagger =
          anonymizes || isWanted ? [(await run('list_names', null, { signal })).tagger] : [];
        return [
          ...models.filter(({ role }) => isNeeded(role, judgeOf(settings))),
          ...tagger,
          ...(otherLanguages ? language_models : []),
        ]
          .filter(({ installed }) => !installed)
          .reduce((sum, model) => sum + model.download_bytes, 0);
      },
      async prepare({ signal, tagger, otherLanguages = settings.other_languages } = {}) {
        await run('prepare_models', null, { signal });
        if (otherLanguages) await run('prepare_languages', null, { signal });
        // The tagger is fetched by its first use.
        if (anonymizes || tagger)
          await run('anonymize', { text: 'Ready.', is_private: true }, { signal });
      },
    },
    close: () => session.close(),
  };
}

/** A caller would take it for the day of publication, and a date that she sets must count. */
function withoutSaveDate(document: Document): Document {
  return document.date_from === 'saved'
    ? { ...document, date: undefined, date_from: undefined }
    : document;
}
