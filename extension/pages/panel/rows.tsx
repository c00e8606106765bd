import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LOOKS } from '../../../pkg/page/states';
import { Badge } from '../../../pkg/views/badge';
import { FailureNote } from '../../../pkg/views/failure-note';
import { PlainLabel } from '../../../pkg/views/plain-label';
import { callEngine } from '../../shared/engine';
import { tellTab } from '../../shared/scan-page';
import type { Group, Row } from '../../shared/scanning';
import { ClaimList } from '../claim-list';
import { useWatch } from '../use-watch';

/** The filters' order: what most needs a look comes first. */
const GROUPS: Group[] = [
  'FALSE',
  'FALSE_said',
  'link_unsupported',
  'link_dead',
  'TRUE',
  'TRUE_said',
  'link_weak',
  'link_supported',
  'UNCERTAIN',
  'nothing_found',
  'link_unread',
  'failed',
  'edited',
  'not_checkable',
  'pending',
  'paused',
];

function labelOf(group: Group): string {
  return group === 'nothing_found' ? 'Nothing found' : LOOKS[group].label;
}

export function Rows(props: { rows: Row[]; tabId: number; noun: string }): JSX.Element {
  const { rows, tabId, noun } = props;
  const [filter, setFilter] = useState<Group>();
  const [openId, setOpenId] = useState<string>();
  const within = (group?: Group): Row[] => rows.filter((row) => !group || row.group === group);
  const filters = [
    undefined,
    ...GROUPS.filter((group) => group === filter || within(group).length > 0),
  ];
  // An unfolded row stays while it is checked again, though that takes it out of its group.
  const shown = rows.filter(({ id, group }) => !filter || group === filter || id === openId);

  function press(id: string): void {
    setOpenId(id === openId ? undefined : id);
    if (id !== openId) void tellTab(tabId, { order: 'reveal', id });
  }

  return (
    <>
      <div class="groups" role="group" aria-label={`Which ${noun}s to list`}>
        {filters.map((group) => (
          <button
            key={group ?? 'all'}
            data-group={group}
            aria-pressed={group === filter}
            onClick={() => {
              setFilter(group);
              setOpenId(undefined);
            }}
          >
            {group ? labelOf(group) : 'All'} <span>{within(group).length}</span>
          </button>
        ))}
      </div>
      <ol class="found" hidden={shown.length === 0}>
        {shown.map(({ id, text, state, group, detail, cause }) => (
          <li key={id}>
            <button aria-expanded={id === openId} onClick={() => press(id)}>
              <span class="found-head">
                {group === state ? (
                  <Badge state={state} />
                ) : (
                  <PlainLabel>{labelOf(group)}</PlainLabel>
                )}{' '}
                <span class="facts">{detail?.replace(/^https?:\/\/(www\.)?/, '')}</span>
              </span>{' '}
              <span class="found-text" dir="auto">
                {text}
              </span>
              {cause && id !== openId && <span class="found-cause"> {cause}</span>}
            </button>
            {id === openId && <Unfolded id={id} />}
          </li>
        ))}
      </ol>
    </>
  );
}

function Unfolded({ id }: { id: string }): JSX.Element | null {
  const { latest, failure } = useWatch(callEngine, 'watch_claim', id);
  if (failure) return <FailureNote failure={failure} />;
  return latest ? <ClaimList {...latest} /> : null;
}
