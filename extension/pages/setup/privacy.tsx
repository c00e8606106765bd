import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { NameList, PrivacySettings } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted, megabytes } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { useRefusal } from '../use-loaded';
import { Choice, Section } from './controls';

export function Anonymisation(props: {
  privacy: PrivacySettings | undefined;
  onChange: (privacy: PrivacySettings) => void;
}): JSX.Element {
  const { privacy, onChange } = props;
  const [list, setList] = useState<NameList>();
  const [typed, setTyped] = useState('');
  const { attempt, refusal } = useRefusal();
  function show(latest: NameList): void {
    setList(latest);
    setTyped(latest.public_institutions.join('\n'));
  }
  useEffect(() => attempt(() => callEngine('list_names', null).then(show)), []);
  const store = (institutions: string[] | null): void =>
    attempt(() => callEngine('correct_name', { action: 'public', institutions }).then(show));
  const isEdited = typed !== list?.public_institutions.join('\n');
  const download =
    list?.tagger.installed === false
      ? ` Its first use downloads the name tagger, of ${megabytes(list.tagger.download_bytes)}.`
      : '';
  return (
    <Section
      title="Anonymisation"
      about="The names in your interviews are always replaced before text leaves this computer."
    >
      <Choice
        name="Anonymise everything"
        about={`Replaces every name in all outgoing text. A remote source then cannot find anything about that person.${download}`}
        checked={!!privacy?.anonymize_everything}
        onChange={(anonymize_everything) => onChange({ ...privacy, anonymize_everything })}
      />
      {list && (
        <details>
          <summary>Public institutions, which keep their names</summary>
          <div class="fields">
            <label class="field">
              One on each line. A * at either end stands for any words.
              <textarea
                rows={10}
                spellcheck={false}
                value={typed}
                onInput={({ currentTarget }) => setTyped(currentTarget.value)}
              />
            </label>
            <div class="actions">
              <button type="button" disabled={!isEdited} onClick={() => store(typed.split('\n'))}>
                Keep this list
              </button>
              <button type="button" onClick={() => store(null)}>
                Back to the built-in list
              </button>
              <span class="hint" role="status">
                {isEdited
                  ? 'Not kept yet.'
                  : counted(list.public_institutions.length, 'institution')}
              </span>
            </div>
          </div>
        </details>
      )}
      {refusal && <FailureNote failure={refusal} />}
    </Section>
  );
}
