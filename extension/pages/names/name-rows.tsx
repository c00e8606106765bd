import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NameCorrection, NameInfo, NameList } from '../../../pkg/core-types';
import { lastPageOf, PAGE_SIZE, Pager } from '../pager';

interface Props {
  list: NameList;
  onCorrect: (correction: NameCorrection) => void;
}

export function NameRows({ list: { names, verbatim }, onCorrect }: Props): JSX.Element {
  const [wantedPage, setPage] = useState(0);
  const [open, setOpen] = useState<string>();
  const page = Math.min(wantedPage, lastPageOf(names.length));
  return (
    <>
      {names.length === 0 && <p class="hint">No name is known so far.</p>}
      <ul class="pseudonyms">
        {names.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((name) => {
          const { pseudonym, forms, is_protected } = name;
          const isOpen = pseudonym === open;
          return (
            <li key={pseudonym}>
              <div>
                <strong dir="auto">{forms[0]}</strong>{' '}
                {is_protected ? <mark>{pseudonym}</mark> : <span class="tag">Sent as it is</span>}
                <p class="facts" dir="auto">
                  {forms.slice(1).join(' · ')}
                </p>
              </div>
              <button
                aria-label={`Correct ${forms[0]}`}
                aria-expanded={isOpen}
                onClick={() => setOpen(isOpen ? undefined : pseudonym)}
              >
                Correct
              </button>
              {isOpen && <Corrections name={name} names={names} onCorrect={onCorrect} />}
            </li>
          );
        })}
        {verbatim.map((words) => (
          <li key={words}>
            <div>
              <strong dir="auto">{words}</strong> <span class="tag">Sent as it is</span>
            </div>
            <button
              aria-label={`Forget ${words}`}
              onClick={() => onCorrect({ action: 'forget', name: words })}
            >
              Forget
            </button>
          </li>
        ))}
      </ul>
      <Pager page={page} total={names.length} onTurn={setPage} />
    </>
  );
}

function Corrections(props: {
  name: NameInfo;
  names: NameInfo[];
  onCorrect: Props['onCorrect'];
}): JSX.Element {
  const { pseudonym, kind, forms, is_protected } = props.name;
  const { onCorrect } = props;
  const [name, setName] = useState(pseudonym);
  const [other, setOther] = useState('');
  const others = props.names.filter((one) => one.kind === kind && one.pseudonym !== pseudonym);
  const options = (choices: [value: string, label?: string][]): JSX.Element[] =>
    choices.map(([value, label]) => (
      <option key={value} value={value}>
        {label ?? value}
      </option>
    ));
  const correct = (correction: NameCorrection): void => {
    onCorrect(correction);
    setName(pseudonym);
  };
  return (
    <div class="corrections">
      {forms.length > 1 && (
        <select
          aria-label="Which form"
          value={name}
          onChange={({ currentTarget }) => setName(currentTarget.value)}
        >
          {options([[pseudonym, 'All its forms'], ...forms.slice(1).map((one): [string] => [one])])}
        </select>
      )}
      <div class="actions">
        <button
          onClick={() =>
            correct(is_protected ? { action: 'keep', name } : { action: 'protect', name, kind })
          }
        >
          {is_protected ? 'Send as it is' : 'Always hide'}
        </button>
        {name === pseudonym && (
          <button onClick={() => correct({ action: 'forget', name })}>Forget</button>
        )}
      </div>
      {others.length > 0 && (
        <div class="actions">
          <select
            aria-label="Is the same as"
            value={other}
            onChange={({ currentTarget }) => setOther(currentTarget.value)}
          >
            <option value="">Is the same as…</option>
            {options(others.map((one) => [one.pseudonym, one.forms[0]]))}
          </select>
          <button disabled={!other} onClick={() => correct({ action: 'same', name, other })}>
            Join
          </button>
        </div>
      )}
    </div>
  );
}
