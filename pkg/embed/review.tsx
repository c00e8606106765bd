// An editor approves verdicts, sees what cannot be published and why, and saves the rest.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ClaimResult, Failure, Published } from '../core-types';
import { toFailure } from '../failure';
import type { ClaimState } from '../views/claim-state';
import { FailureNote } from '../views/failure-note';
import { counted } from '../views/format';
import { saveFile } from '../views/save-file';

export interface Approvals {
  approved: ClaimResult[];
  toggle: (claim: ClaimResult) => void;
}

/** An approval is of one result. It lapses when the claim is checked again, or leaves the page. */
export function useApprovals(claims: ClaimState[]): Approvals {
  const [chosen, setChosen] = useState<ClaimResult[]>([]);
  const approved = chosen.filter((claim) => claims.includes(claim));
  return {
    approved,
    toggle: (claim) =>
      setChosen(
        approved.includes(claim) ? approved.filter((one) => one !== claim) : [...approved, claim],
      ),
  };
}

export function Approve(props: { claim: ClaimState; approvals: Approvals }): JSX.Element | null {
  const { claim, approvals } = props;
  if (claim.state !== 'checked') return null;
  return (
    <label class="approve">
      <input
        type="checkbox"
        aria-label={`Approve: ${claim.text}`}
        checked={approvals.approved.includes(claim)}
        onChange={() => approvals.toggle(claim)}
      />
      Approve
    </label>
  );
}

interface ExportProps {
  approved: ClaimResult[];
  publish: (approved: ClaimResult[]) => Promise<Published | undefined>;
  /** Returns false to keep the file from being downloaded. */
  onExport?: (published: Published) => boolean;
}

interface Preview {
  of: ClaimResult[];
  published?: Published;
  failure?: Failure;
}

export function Export({ approved, publish, onExport }: ExportProps): JSX.Element {
  const [preview, setPreview] = useState<Preview>({ of: [] });
  const { of, failure } = preview;
  const isCurrent = of.length === approved.length && of.every((one) => approved.includes(one));
  useEffect(() => {
    if (isCurrent) return;
    if (approved.length === 0) return setPreview({ of: [] });
    let isWanted = true;
    publish(approved.toSorted((a, b) => a.start - b.start)).then(
      (published) => isWanted && setPreview({ of: approved, published }),
      (error: unknown) => isWanted && setPreview({ of: approved, failure: toFailure(error) }),
    );
    return () => void (isWanted = false);
  });
  const { published } = preview;
  const ready = published?.publication.verdicts.length ?? 0;
  const save = (): void => {
    if (!published || onExport?.(published) === false) return;
    const text = JSON.stringify(published.publication, null, 2);
    saveFile({ name: 'verdicts.json', media_type: 'application/json', text });
  };
  return (
    <div class="export">
      <div class="actions">
        <button class="primary" disabled={!isCurrent || ready === 0} onClick={save}>
          Export {ready > 0 ? counted(ready, 'verdict') : 'verdicts'}
        </button>
        <p class="facts">
          {approved.length === 0
            ? 'Approve the verdicts that readers should see.'
            : 'The file holds only these verdicts, their dates, and quotes from public sources.'}
        </p>
      </div>
      <div role="status">
        {published && published.left_out.length > 0 && (
          <div class="left-out">
            <strong>Left out of the file</strong>
            <ul>
              {published.left_out.map(({ text, reason }) => (
                <li>
                  <q dir="auto">{text}</q> {reason}
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
      {failure && <FailureNote failure={failure} />}
    </div>
  );
}
