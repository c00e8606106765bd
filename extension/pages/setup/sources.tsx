import { Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { LlmSettings, SourceInfo, SourceSettings } from '../../../pkg/core-types';
import { Choice } from './controls';
import { descriptionOf, guardedAddress, SourceForm } from './source-form';

interface Props {
  kinds: SourceInfo[];
  sources: SourceSettings[];
  saved: SourceSettings[];
  /** The search of its provider is offered beside its key, and not here. */
  llm: LlmSettings | undefined;
  isFirstRun: boolean;
  onChange: (sources: SourceSettings[]) => void;
}

/** The servers that `sources` call and `saved` did not. */
export function newAddresses(
  kinds: SourceInfo[],
  sources: SourceSettings[],
  saved: SourceSettings[],
): (string | undefined)[] {
  const addresses = (list: SourceSettings[]): (string | undefined)[] =>
    kinds.flatMap((info) =>
      list.filter(({ kind }) => kind === info.kind).map((source) => guardedAddress(info, source)),
    );
  const known = addresses(saved);
  return addresses(sources).filter((address) => !known.includes(address));
}

export function Sources({ kinds, sources, saved, llm, isFirstRun, onChange }: Props): JSX.Element {
  // Forms are keyed by place, so a removal starts them afresh: none inherits another's test result.
  const [removals, setRemovals] = useState(0);
  const add = (kind: string): void => {
    const isLive = kinds.some((info) => info.kind === kind && info.group === 'live');
    const earlier = isLive ? saved.find((source) => source.kind === kind) : undefined;
    onChange([...sources, earlier ?? ({ kind } as SourceSettings)]);
  };
  const remove = (source: SourceSettings): void => {
    setRemovals(removals + 1);
    onChange(sources.filter((other) => other !== source));
  };
  const formOf = (info: SourceInfo, source: SourceSettings, button?: JSX.Element): JSX.Element => (
    <SourceForm
      {...{ info, source, saved }}
      onChange={(edited) => onChange(sources.map((other) => (other === source ? edited : other)))}
    >
      {button}
    </SourceForm>
  );

  function live(info: SourceInfo): JSX.Element {
    const source = sources.find(({ kind }) => kind === info.kind);
    const needsForm = !isFirstRun || info.provider || info.fields.some(({ required }) => required);
    return (
      <Fragment key={info.kind}>
        <Choice
          name={info.is_web_search && !info.provider ? `Web search: ${info.name}` : info.name}
          about={descriptionOf(info)}
          checked={!!source}
          onChange={() => (source ? remove(source) : add(info.kind))}
        />
        {info.terms && (
          <p class="hint terms">
            {info.terms}{' '}
            <a href={info.terms_url} target="_blank" rel="noreferrer">
              The terms
            </a>
          </p>
        )}
        {source && needsForm && <div class="source">{formOf(info, source)}</div>}
      </Fragment>
    );
  }

  function endpoint(source: SourceSettings, index: number): JSX.Element | undefined {
    const info = kinds.find(({ kind, group }) => kind === source.kind && group === 'endpoint');
    if (!info) return undefined;
    const button = (
      <button type="button" onClick={() => remove(source)}>
        Remove
      </button>
    );
    return (
      <section class="source endpoint" key={`${removals}/${index}`}>
        <div>
          <strong>{info.name}</strong>
          <p class="hint">
            {info.about} {info.receives}
          </p>
        </div>
        {formOf(info, source, button)}
      </section>
    );
  }

  const services = kinds.filter(
    ({ group, provider }) => group === 'live' && (!llm || provider !== llm.provider),
  );
  const isMain = ({ kind, is_web_search, provider }: SourceInfo): boolean =>
    (is_web_search && !provider) || kind === 'wikipedia';
  return (
    <>
      {services.filter(isMain).map(live)}
      <details open={!isFirstRun || undefined}>
        <summary>More sources, and your own servers</summary>
        <div class="fields">
          {services.filter((info) => !isMain(info)).map(live)}
          {sources.map(endpoint)}
          <label class="field">
            Add a search server of your own
            <select value="" onChange={({ currentTarget }) => add(currentTarget.value)}>
              <option value="">Choose its kind…</option>
              {kinds
                .filter(({ group }) => group === 'endpoint')
                .map(({ kind, name }) => (
                  <option value={kind}>{name}</option>
                ))}
            </select>
          </label>
        </div>
      </details>
    </>
  );
}
