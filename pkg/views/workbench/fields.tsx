// The two halves of the form: where the evidence comes from, and how it is worked on.
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Choice } from '../choice';
import { EXPERTS, LENSES } from '../report/names';
import { DocumentList } from './document-list';
import type { Draft, Pausing } from './draft';
import type { Surroundings } from './host';

export interface FieldProps extends Surroundings {
  draft: Draft;
  edit: (change: Partial<Draft> | ((draft: Draft) => Partial<Draft>)) => void;
}

const ROUNDS = [1, 2, 3, 4, 5, 6];
const PAUSES: Record<Pausing, string> = {
  thin: 'If coverage is thin',
  always: 'After each round',
  never: 'Never',
};

/** The children add documents. */
export function EvidenceFields(props: FieldProps & { children: ComponentChildren }): JSX.Element {
  const { draft, edit, collections, sources, onSource, children } = props;
  const { documents, onlyDocuments } = draft;
  const group = useId();
  const searched = sources.filter(({ isOn }) => isOn).map(({ name }) => name);
  // One that was chosen elsewhere is shown even if it is gone, so that it can be taken off.
  const names = new Set([...collections.map(({ name }) => name), ...draft.collections]);
  return (
    <div class="bench-fields">
      <fieldset class="options bench-list">
        <legend>Evidence</legend>
        <Choice
          group={group}
          isOn={!onlyDocuments}
          onChange={() => edit({ onlyDocuments: false })}
          hint={onSource ? undefined : searched.join(', ') || 'None is switched on.'}
        >
          Research in my sources
        </Choice>
        <Choice group={group} isOn={onlyDocuments} onChange={() => edit({ onlyDocuments: true })}>
          Only the documents that I add
        </Choice>
      </fieldset>
      {!onlyDocuments && onSource && (
        <fieldset class="options bench-list">
          <legend>Sources</legend>
          {sources.map(({ id, name, isOn, receives }) => (
            <Choice key={id} isOn={isOn} onChange={(isOn) => onSource(id, isOn)} hint={receives}>
              {name}
            </Choice>
          ))}
        </fieldset>
      )}
      {!onlyDocuments && names.size > 0 && (
        <Some
          legend="Collections"
          hint="With none ticked, the whole library."
          names={Object.fromEntries([...names].map((name) => [name, name]))}
          chosen={draft.collections}
          onChange={(collections) => edit({ collections })}
        />
      )}
      <fieldset class="options bench-list">
        <legend>
          Documents <span class="facts">For this run only.</span>
        </legend>
        {children}
        <DocumentList documents={documents} onChange={(documents) => edit({ documents })} />
      </fieldset>
    </div>
  );
}

export function MethodFields({ draft, edit, llm, hidesAllNames }: FieldProps): JSX.Element {
  const models = useId();
  const isDebate = draft.kind === 'debate';
  return (
    <div class="bench-fields">
      {isDebate && (
        <div class="bench-row">
          <label class="entry-field">
            Rounds
            <select
              value={draft.rounds}
              onChange={({ currentTarget }) => edit({ rounds: Number(currentTarget.value) })}
            >
              {ROUNDS.map((count) => (
                <option value={count}>{count}</option>
              ))}
            </select>
          </label>
          <label class="entry-field">
            Pause to add evidence
            <select
              value={draft.pausing}
              disabled={draft.rounds === 1}
              onChange={({ currentTarget }) => edit({ pausing: currentTarget.value as Pausing })}
            >
              {Object.entries(PAUSES).map(([value, words]) => (
                <option value={value}>{words}</option>
              ))}
            </select>
          </label>
        </div>
      )}
      {isDebate && llm && (
        <Some
          legend="The jury’s lenses"
          hint={draft.lenses.length === 0 ? 'With none ticked, the first two.' : ''}
          names={LENSES}
          chosen={draft.lenses}
          onChange={(lenses) => edit({ lenses })}
        />
      )}
      {!isDebate && (
        <Some
          legend="Experts"
          hint="With none ticked, they are chosen for you."
          names={EXPERTS}
          chosen={draft.experts}
          onChange={(experts) => edit({ experts })}
        />
      )}
      {llm && (
        <label class="entry-field">
          <span>
            A stronger model for the audit <span class="facts">Optional; same provider.</span>
          </span>
          <input
            type="text"
            list={models}
            placeholder={llm.model}
            spellcheck={false}
            value={draft.auditModel}
            onInput={({ currentTarget }) => edit({ auditModel: currentTarget.value })}
          />
          <datalist id={models}>
            {llm.otherModels?.map((name) => (
              <option value={name} />
            ))}
          </datalist>
        </label>
      )}
      {hidesAllNames ? (
        <p class="facts">Your settings anonymise every name that leaves this device.</p>
      ) : (
        <Choice
          isOn={draft.anonymize}
          onChange={(anonymize) => edit({ anonymize })}
          hint="In all that this run sends. Names in interviews are always hidden. The name tagger is downloaded once."
        >
          Anonymise every name
        </Choice>
      )}
    </div>
  );
}

interface SomeProps<Key extends string> {
  legend: string;
  hint: string;
  names: Record<Key, string>;
  chosen: Key[];
  onChange: (chosen: Key[]) => void;
}

function Some<Key extends string>(props: SomeProps<Key>): JSX.Element {
  const { legend, hint, names, chosen, onChange } = props;
  const keys = Object.keys(names) as Key[];
  const set = (key: Key, isOn: boolean): void =>
    onChange(keys.filter((one) => (one === key ? isOn : chosen.includes(one))));
  return (
    <fieldset class="options">
      <legend>
        {legend} <span class="facts">{hint}</span>
      </legend>
      {keys.map((key) => (
        <Choice key={key} isOn={chosen.includes(key)} onChange={(isOn) => set(key, isOn)}>
          {names[key]}
        </Choice>
      ))}
    </fieldset>
  );
}
