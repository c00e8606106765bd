import { type JSX, render } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Brand } from '../../pkg/views/brand';
import { Remedies } from '../../pkg/views/remedies';
import type { Initial } from '../../pkg/views/workbench/draft';
import { Activity } from './activity';
import { Check } from './check';
import { Deliberate } from './deliberate';
import { Draft } from './draft';
import { Evidence } from './evidence';
import { remediesOf } from './remedies';
import { SAMPLE_MOTION, sampleDocuments } from './sample';
import { useEngine } from './use-engine';

type Way = 'check' | 'draft' | 'bench';

function Demo(): JSX.Element {
  const engine = useEngine();
  // In the address, so that a reload comes back to a draft.
  const [way, setWay] = useState<Way>(location.hash === '#draft' ? 'draft' : 'check');
  const turnTo = (next: Way): void => {
    history.replaceState(
      null,
      '',
      next === 'draft' ? '#draft' : location.pathname + location.search,
    );
    setWay(next);
  };
  const hasDrafted = useRef(false);
  hasDrafted.current ||= way === 'draft';
  const isChecking = way === 'check';
  const [proposal, setProposal] = useState<Initial>();
  const benchTab = useRef<HTMLButtonElement>(null);
  const deliberate = (initial: Initial): void => {
    setProposal(initial);
    turnTo('bench');
    benchTab.current?.focus();
  };
  const trySample = (): void =>
    engine.run(async (signal) => {
      await engine.plumbline.library.add(sampleDocuments(), { signal });
      deliberate({ text: SAMPLE_MOTION });
    });
  return (
    <Remedies.Provider value={remediesOf(engine)}>
      <header class="masthead">
        <Brand />
        <a href="article.html">See it on an article</a>
      </header>
      <main>
        <div class="lead">
          <h1>Check a text against the evidence</h1>
          <p>
            Every TRUE or FALSE rests on a quote that has been audited against its source. It runs
            in this browser, with no server and no key.
          </p>
        </div>
        <div class="ways">
          <button aria-pressed={isChecking} onClick={() => turnTo('check')}>
            Check a text
          </button>
          <button aria-pressed={way === 'draft'} onClick={() => turnTo('draft')}>
            Check my draft
          </button>
          <button aria-pressed={way === 'bench'} ref={benchTab} onClick={() => turnTo('bench')}>
            Debate or panel
          </button>
        </div>
        {/* All stay mounted, so that switching loses no result. */}
        <div hidden={!isChecking}>
          <Check engine={engine} isShown={isChecking} onDeliberate={deliberate}>
            {isChecking && <Evidence engine={engine} />}
          </Check>
        </div>
        {!isChecking && (
          <details class="fold library">
            <summary>Your library, Wikipedia and LLM</summary>
            <Evidence engine={engine} />
          </details>
        )}
        <div class="drafting" hidden={way !== 'draft'}>
          {hasDrafted.current && <Draft engine={engine} isShown={way === 'draft'} />}
        </div>
        <div class="deliberation" hidden={way !== 'bench'}>
          <p class="actions">
            <button disabled={engine.job !== undefined} onClick={trySample}>
              Load the sample
            </button>
            <span class="facts">It adds six documents on a made-up town to your library.</span>
          </p>
          {way === 'bench' && <Activity engine={engine} />}
          <Deliberate engine={engine} proposal={proposal} />
        </div>
      </main>
      <footer class="colophon facts">
        Plumbline can be wrong. Read the quote before you rely on a verdict.
      </footer>
    </Remedies.Provider>
  );
}

render(<Demo />, document.getElementById('demo') ?? document.body);
