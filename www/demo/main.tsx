import { type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import { Brand } from '../../pkg/views/brand';
import { Check } from './check';
import { Evidence } from './evidence';
import { useEngine } from './use-engine';

function Demo(): JSX.Element {
  const [asksWikipedia, setAsksWikipedia] = useState(false);
  const engine = useEngine(asksWikipedia);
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
        <Check engine={engine}>
          <Evidence
            engine={engine}
            asksWikipedia={asksWikipedia}
            onAskWikipedia={setAsksWikipedia}
          />
        </Check>
      </main>
      <footer class="colophon facts">
        Plumbline can be wrong. Read the quote before you rely on a verdict.
      </footer>
    </>
  );
}

// A file that is dropped beside the mark would replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
}
render(<Demo />, document.getElementById('demo') ?? document.body);
