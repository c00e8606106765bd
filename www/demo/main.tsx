import { type JSX, render } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Brand } from '../../pkg/views/brand';
import type { Initial } from '../../pkg/views/workbench/draft';
import { Activity } from './activity';
import { Check } from './check';
import { Deliberate } from './deliberate';
import { Evidence } from './evidence';
import { SAMPLE_MOTION, sampleDocuments } from './sample';
import { useEngine } from './use-engine';

function Demo(): JSX.Element {
  const engine = useEngine();
  const [isChecking, setIsChecking] = useState(true);
  const [proposal, setProposal] = useState<Initial>();
  const benchTab = useRef<HTMLButtonElement>(null);
  const deliberate = (initial: Initial): void => {
    setProposal(initial);
    setIsChecking(false);
    benchTab.current?.focus();
  };
  const trySample = (): void =>
    engine.run(async (signal) => {
      await engine.plumbline.library.add(sampleDocuments(), { signal });
      deliberate({ text: SAMPLE_MOTION });
    });
  return (
    <>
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
          <button aria-pressed={isChecking} onClick={() => setIsChecking(true)}>
            Check a text
          </button>
          <button aria-pressed={!isChecking} ref={benchTab} onClick={() => setIsChecking(false)}>
            Debate or panel
          </button>
        </div>
        {/* Both stay mounted, so that switching loses no result. */}
        <div hidden={!isChecking}>
          <Check engine={engine} isShown={isChecking} onDeliberate={deliberate}>
            {isChecking && <Evidence engine={engine} />}
          </Check>
        </div>
        <div class="deliberation" hidden={isChecking}>
          <details class="fold library">
            <summary>Your library, Wikipedia and LLM</summary>
            {!isChecking && <Evidence engine={engine} />}
          </details>
          <p class="actions">
            <button disabled={engine.job !== undefined} onClick={trySample}>
              Load the sample
            </button>
            <span class="facts">It adds six documents on a made-up town to your library.</span>
          </p>
          {!isChecking && <Activity engine={engine} />}
          <Deliberate engine={engine} proposal={proposal} />
        </div>
      </main>
      <footer class="colophon facts">
        Plumbline can be wrong. Read the quote before you rely on a verdict.
      </footer>
    </>
  );
}

render(<Demo />, document.getElementById('demo') ?? document.body);
