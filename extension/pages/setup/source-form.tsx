import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type {
  Failure,
  LlmSettings,
  SourceField,
  SourceInfo,
  SourceSettings,
} from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { callEngine } from '../../shared/engine';
import { ALL_SITES, askAccess } from '../../shared/host-access';
import { useGrant } from '../use-grant';
import { Field, ServerFailure } from './controls';
import { useHeldKey } from './use-held-key';

type Values = Record<string, string | undefined>;

interface Props {
  info: SourceInfo;
  source: SourceSettings;
  saved: SourceSettings[];
  /** The LLM whose key and model it takes, unless it is given its own. */
  llm?: LlmSettings;
  onChange: (source: SourceSettings) => void;
  /** More buttons. */
  children?: ComponentChildren;
}

/** The server to ask access to. The open services, which take no key, admit any browser. */
export function guardedAddress(info: SourceInfo, source: SourceSettings): string | undefined {
  return source.url ?? (info.fields.some(({ required }) => required) ? info.origin : undefined);
}

export function descriptionOf({ about, receives, price }: SourceInfo): string {
  return [about, receives, price].filter(Boolean).join(' ');
}

export function SourceForm({ info, source, saved, llm, onChange, children }: Props): JSX.Element {
  const values: Values = source;
  const address = guardedAddress(info, source);
  const [outcome, setOutcome] = useState<{ note?: string; failure?: Failure }>();
  const running = useRef<AbortController>();

  async function test(): Promise<void> {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    setOutcome({ note: 'Asking…' });
    try {
      await askAccess([address]);
      setOutcome({ note: await callEngine('test_source', { source, llm }, { signal }) });
    } catch (error) {
      if (!signal.aborted) setOutcome({ failure: toFailure(error) });
    }
  }

  function edit(change: Values): void {
    running.current?.abort();
    setOutcome(undefined);
    onChange({ ...source, ...change });
  }

  const secrets = info.fields.filter(({ type }) => type === 'secret');
  const heldKey = useHeldKey({
    url: source.url,
    secrets: Object.fromEntries(secrets.map(({ name }) => [name, values[name]])),
    isSaved: (name) => saved.some((other: Values) => other[name] === values[name]),
    onRestore: edit,
  });
  const draw = (field: SourceField): JSX.Element => (
    <Field
      key={field.name}
      name={field.label}
      type={field.type === 'secret' ? 'password' : field.type}
      value={values[field.name]}
      placeholder={field.default}
      required={field.required}
      hint={field.hint}
      hasSpaces={field.type === 'text'}
      onInput={(value) =>
        edit({ [field.name]: value, ...(field.name === 'url' && heldKey.moveTo(value)) })
      }
    />
  );
  const isFolded = ({ advanced }: SourceField): boolean => advanced || !!llm;
  return (
    <>
      {info.fields.filter((field) => !isFolded(field)).map(draw)}
      {heldKey.note}
      {info.provider && <PageAccess />}
      <details>
        <summary>Advanced</summary>
        <div class="fields">{info.fields.filter(isFolded).map(draw)}</div>
      </details>
      <div class="actions">
        <button type="button" onClick={() => void test()}>
          {llm ? 'Try a search' : 'Test connection'}
        </button>
        {children}
        <span class="hint" role="status">
          {outcome?.note ??
            (address && 'The browser will ask you to let Plumbline reach this server.')}
        </span>
      </div>
      {outcome?.failure && (
        <ServerFailure
          failure={outcome.failure}
          address={address ?? llm?.url ?? info.origin}
          onAllowed={() => void test()}
        />
      )}
    </>
  );
}

function PageAccess(): JSX.Element | null {
  const ask = useGrant(ALL_SITES);
  if (!ask) return null;
  return (
    <div class="site">
      <span class="hint">
        To read the pages that are found, Plumbline needs access to their sites. Without it, it has
        only what the search itself returns, which can be a snippet or nothing.
      </span>
      <button type="button" onClick={() => ask()}>
        Allow all sites
      </button>
    </div>
  );
}
