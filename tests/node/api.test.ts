import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createPlumbline, PlumblineError } from '../../pkg/api/node';
import { startMirror } from '../../scripts/lib/mirror';
import { scratchFolder } from '../support/cli';
import { playDeliberation, SAMPLE_MOTION, SAMPLE_QUESTION } from '../support/scripted-deliberation';
import { BAD_LLMS, playRoles } from '../support/scripted-llm';

const scratch = scratchFolder();
process.env.PLUMBLINE_RESULTS = scratch.path('results');

const CLAIM = 'The Saltmarsh Bridge opened to traffic in 1932.';
const HISTORY = {
  title: 'The Saltmarsh Bridge',
  text: 'The bridge opened to traffic in June 1932.',
};

/** Each test says how the archive answers. */
let search;
const archive = { name: 'Our archive', search: (request) => search(request) };
const plumbline = createPlumbline({ sources: [archive], library: scratch.path('library') });
afterAll(() => plumbline.close());

function open(options) {
  const other = createPlumbline(options);
  onTestFinished(() => other.close());
  return other;
}

async function failureOf(call: Promise<unknown>) {
  const error = await call.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(PlumblineError);
  return error.failure;
}

test('a check streams its events, and a plug-in is asked only for the claim', async () => {
  const [events, requests] = [[], []];
  search = async (request) => (requests.push(request), [HISTORY]);
  const { claims } = await plumbline.check(CLAIM, {
    title: 'A draft under embargo',
    onEvent: (event) => events.push(event),
  });
  expect(events.map(({ type }) => type)).toEqual(['claims', 'nearest', 'result']);
  expect(events[2].result).toEqual(claims[0]);
  expect(claims[0]).toMatchObject({ verdict: 'TRUE', cached: false });
  expect(requests[0]).toEqual({
    query: CLAIM,
    language: 'en',
    limit: 8,
    signal: expect.any(AbortSignal),
  });

  // The archive gave no address, so readers could not be shown its words.
  const { publication, left_out } = await plumbline.publish(CLAIM, claims);
  expect(publication.verdicts).toEqual([]);
  expect(left_out).toEqual([{ text: CLAIM, reason: expect.stringContaining('private') }]);
});

test('ClaimReview is exported of the approved results alone', async () => {
  const text = `${CLAIM} Otters sleep for 19 hours a day.`;
  const report = await plumbline.check(text, { evidence: [HISTORY] });
  const imprint = { organisation: 'The Courier', url: 'https://courier.example/checks/1' };
  const approved = report.claims.slice(0, 1);
  const { file } = await plumbline.export(report, 'claim-review', { approved, imprint });
  expect(JSON.parse(file.text)).toMatchObject([
    { '@type': 'ClaimReview', claimReviewed: CLAIM, author: { name: 'The Courier' } },
  ]);
});

test('results are not shared between plug-ins of one name, unless they share a cacheKey', async () => {
  const cachedWith = async (cacheKey?: string) => {
    const source = { name: archive.name, cacheKey, search: async () => [] };
    return (await open({ sources: [source] }).check(CLAIM)).claims[0].cached;
  };
  const outcomes = [];
  for (const cacheKey of [undefined, undefined, 'a', 'a', 'b'])
    outcomes.push(await cachedWith(cacheKey));
  expect(outcomes).toEqual([false, false, false, true, false]);
});

test.each([
  ['throws', () => Promise.reject(new Error('index offline')), 'index offline'],
  ['returns no list', async () => 'text', 'search() must return an array'],
])('a source that %s fails the claim, under its own name', async (_, broken, cause) => {
  search = broken;
  const { claims } = await plumbline.check(CLAIM, { cache: 'off' });
  expect(claims[0].state).toBe('failed');
  expect(claims[0].failure.message).toBe(`Our archive answered with an error (“${cause}”).`);
});

test('an abort rejects the check, and reaches the plug-in', async () => {
  const stop = new AbortController();
  const told = new Promise((resolve) => {
    search = ({ signal }) => {
      signal.addEventListener('abort', resolve);
      stop.abort();
      return new Promise(() => undefined);
    };
  });
  const check = plumbline.check(CLAIM, { cache: 'off', signal: stop.signal });
  expect((await failureOf(check)).kind).toBe('cancelled');
  await told;
});

test('a check names the source that it waits for', async () => {
  let answer;
  search = () => new Promise((resolve) => (answer = resolve));
  const waits = [];
  const checking = plumbline.check(CLAIM, { cache: 'off', onWaiting: (on) => waits.push(on) });
  await expect.poll(() => answer && waits).toEqual(['Our archive']);
  answer([HISTORY]);
  await checking;
  expect(waits.slice(0, 2)).toEqual(['Our archive', null]);
});

test("an LLM plug-in's invented quote fails the audit, and its errors bear its name", async () => {
  let answer = playRoles(BAD_LLMS['Invents quotes']);
  const llm = { name: 'Our LLM', complete: async (request) => JSON.stringify(answer(request)) };
  const withLlm = open({ llm, judge: false });
  const check = async () =>
    (await withLlm.check(CLAIM, { oneClaim: true, evidence: [HISTORY], cache: 'off' })).claims[0];
  const invented = await check();
  expect(invented.verdict).toBe('UNCERTAIN');
  expect(invented.citations[0]).toMatchObject({ status: 'unsupported', verbatim: false });

  answer = () => {
    throw new Error('no GPU');
  };
  expect((await check()).failure.message).toBe('Our LLM answered with an error (“no GPU”).');
});

const AUDIT = {
  title: 'Audit of the Ammer flood barrier',
  text: 'Building the barrier cost £48 million. The barrier has been closed seven times.',
};
const asked = [];
const speaker = {
  name: 'Our LLM',
  complete: async (request) => (
    asked.push(request.user),
    JSON.stringify(playDeliberation()(request))
  ),
};
const speakers = createPlumbline({ llm: speaker, judge: false });
afterAll(() => speakers.close());

test('a debate is estimated without a call, streams, takes a text in its pause, and is exported', async () => {
  const options = { documents: [AUDIT], rounds: 3, lenses: ['economist'] };
  const estimate = await speakers.estimateDebate(SAMPLE_MOTION, options);
  expect([estimate.most, asked]).toEqual([12 * 3 + 6 + estimate.exam, []]);
  const [steps, pauses] = [[], []];
  const report = await speakers.debate(SAMPLE_MOTION, {
    ...options,
    onEvent: ({ step }) => steps.push(step),
    async onPause({ round, coverage, add }) {
      pauses.push([round, coverage.is_thin]);
      if (round === 2) return 'finish';
      await add([
        { title: 'Minutes', text: 'The Ammer flood barrier is worth its cost, we think.' },
      ]);
    },
  });
  expect(pauses).toEqual([
    [1, true],
    [2, true],
  ]);
  expect(steps).toEqual(expect.arrayContaining(['started', 'spoke', 'added', 'jury_out']));
  expect(report).toMatchObject({ ending: 'stopped', documents: [AUDIT.title, 'Minutes'] });
  expect(report.jury.scorecards[0].lenses).toMatchObject([{ lens: 'economist' }]);

  expect(await speakers.export(report, 'csv')).toMatchObject({
    file: null,
    private_sources: expect.arrayContaining([AUDIT.title]),
  });
  const { file } = await speakers.export(report, 'csv', { includePrivate: true });
  expect(file.text).toContain('£48 million');
  for (const format of ['text', 'markdown', 'html']) {
    const { text } = (await speakers.export(report, format, { includePrivate: true })).file;
    for (const part of [/Winner/, /Proponent/i, /Devil.{1,6}s advocate/i, /not audited/])
      expect(text, format).toMatch(part);
  }
  expect((await speakers.verify(report)).passed).toBe(true);
  report.turns[0].arguments[0].citations[0].quote = 'It has never been closed.';
  expect((await speakers.verify(report)).passed).toBe(false);
});

test('a debate ends with an abort, or with what its onPause throws', async () => {
  const debate = (options) => speakers.debate(SAMPLE_MOTION, { documents: [AUDIT], ...options });
  const stop = new AbortController();
  const aborted = debate({ signal: stop.signal, onPause: () => stop.abort() });
  expect((await failureOf(aborted)).kind).toBe('cancelled');
  await expect(debate({ onPause: () => Promise.reject(new Error('mine')) })).rejects.toThrow(
    'mine',
  );
  expect((await failureOf(debate({ onPause: () => 'stop' }))).message).toContain('"onPause" must');
  expect((await failureOf(debate({ rounds: 7 }))).message).toContain('1 to 6 rounds');
  expect((await failureOf(debate({ auditModel: 'big' }))).message).toContain('plug-in');
});

test('with anonymize, a panel’s LLM and the export get pseudonyms, and the report real names', async () => {
  const masked = open({ llm: speaker, judge: false, anonymize: true });
  const question = `${SAMPLE_QUESTION} Dr Marit Oyelaran wants to know.`;
  asked.length = 0;
  const report = await masked.panel(question, { documents: [AUDIT], experts: ['finance'] });
  expect(asked.join()).toContain('Expert_');
  expect(asked.join()).not.toContain('Oyelaran');
  expect(report).toMatchObject({ text: question, experts: [{ seat: { expert: 'finance' } }] });
  const { file } = await masked.export(report, 'markdown', {
    includePrivate: true,
    pseudonyms: true,
  });
  expect(file.text).toMatch(/Expert.?_/);
  expect(file.text).not.toContain('Oyelaran');
});

test('with crossref, a retracted paper supports nothing', async () => {
  const crossref = await startMirror((_, response) => {
    const message = { DOI: '10.1000/bridge', 'updated-by': [{ type: 'retraction' }] };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ message }));
  });
  onTestFinished(() => crossref.close());
  const evidence = [{ ...HISTORY, doi: '10.1000/bridge' }];
  const { claims } = await open({ crossref: { url: crossref.url } }).check(CLAIM, { evidence });
  expect(claims[0].verdict).toBe('UNCERTAIN');
  expect(claims[0].citations[0].profile.is_retracted).toBe(true);
});

test('findClaims and audit', async () => {
  const text = `What a day! ${CLAIM}`;
  expect(await plumbline.findClaims(text)).toEqual([{ text: CLAIM, start: 12, end: text.length }]);
  expect((await plumbline.audit(CLAIM, [HISTORY])).status).toBe('supported');
  const wrong = await plumbline.audit(CLAIM.replace('1932', '1923'), [HISTORY.text]);
  expect(wrong).toMatchObject({ status: 'unsupported', objection: expect.any(String) });
  expect(await plumbline.models.bytesToDownload()).toBe(0);
});

test('the library takes texts and files, and a bad file keeps nothing else out', async () => {
  const { library } = plumbline;
  const types = new Set();
  const report = await library.add(
    [
      'The ferry runs from April to October.',
      new File(['# Trams\n\nThe trams carried 14 million passengers.'], 'trams.md'),
      { name: 'empty.pdf', bytes: new Uint8Array() },
    ],
    { collection: 'Transport', onEvent: ({ type }) => types.add(type) },
  );
  expect(report).toMatchObject({ added: 2, refused: [{ message: 'empty.pdf is empty.' }] });
  expect([...types]).toEqual(['stored', 'indexing']);
  expect((await library.add(['The ferry runs from April to October.'])).unchanged).toBe(1);
  expect((await library.search('light rail ridership'))[0].doc_id).toBe('trams.md');
  expect((await library.list({ collection: 'Transport' })).total).toBe(2);
  expect(await library.remove([...report.ids, 'never added'])).toBe(2);
});

test('wrong use is refused with its cause', async () => {
  expect(() => createPlumbline({ source: [] })).toThrow('There is no option "source".');
  expect(() => createPlumbline({ sources: ['rumour'] })).toThrow('"sources[0]" must be');
  expect(() => createPlumbline({ sources: ['library'] })).toThrow('Set "library" too.');
  expect(() => createPlumbline({ anonymize: 'no' })).toThrow('must be true or false');
  const bare = open({});
  expect((await failureOf(bare.read(7))).message).toContain('a file or an address');
  expect((await failureOf(bare.export([], 'html'))).message).toBe('There is nothing to export.');
  expect((await failureOf(bare.check(7))).message).toBe('"text" must be a string.');
  expect((await failureOf(bare.check(CLAIM))).message).toContain('nothing to check against');
  expect((await failureOf(bare.library.list())).message).toBe('No library is open.');
  bare.close();
  expect((await failureOf(bare.findClaims(CLAIM))).message).toContain('closed');
  const keyless = open({ sources: [{ kind: 'tavily' }] });
  expect((await failureOf(keyless.findClaims(CLAIM))).message).toContain('needs a key');
});
