import type { ComponentChildren, JSX } from 'preact';
import type { Citation, Correction, Finding } from '../core-types';
import { Evidence, type ReaderLink } from './evidence';

interface Props {
  finding: Finding;
  readerLink?: ReaderLink;
}

interface Side {
  heading: string;
  citations: Citation[];
}

/** A finding's reason and evidence. Its warnings, the children, follow a verdict's quote, and precede a doubt's. */
export function FindingView(props: Props & { children: ComponentChildren }): JSX.Element {
  const { finding, readerLink, children } = props;
  const { verdict, was_said, next_step, correction, citations, nearest } = finding;
  const sides = sidesOf(finding);
  return (
    <>
      <p class="reason">
        {finding.reason}
        {was_said &&
          verdict !== 'UNCERTAIN' &&
          ' The verdict is on whether this was said, not on whether it is so.'}
      </p>
      {finding.remarks?.map((remark) => (
        <p class="reason facts">{remark}</p>
      ))}
      {next_step && (
        <p class="reason">
          <strong>Next step.</strong> {next_step}
        </p>
      )}
      {verdict === 'UNCERTAIN' && children}
      {sides ? (
        <div class="sides">
          {sides.map(({ heading, citations }) => (
            <Evidence
              heading={heading}
              excerpts={citations.map((cited) => ({ ...cited, before: '', after: '' }))}
              readerLink={readerLink}
            />
          ))}
        </div>
      ) : (
        <Evidence heading="Evidence" excerpts={citations} readerLink={readerLink} />
      )}
      {correction && holds(correction) && <CorrectionView {...props} correction={correction} />}
      {verdict !== 'UNCERTAIN' && children}
      {correction && !holds(correction) && <FailedCorrection {...correction} />}
      {verdict === 'UNCERTAIN' && !sides && (
        <Evidence
          heading="Nearest passages, which do not settle it"
          excerpts={nearest}
          readerLink={readerLink}
        />
      )}
    </>
  );
}

function sidesOf({ doubt, citations }: Finding): Side[] | undefined {
  const sides = [
    {
      heading: 'For the claim',
      citations: citations.filter(({ stance }) => stance === 'supports'),
    },
    { heading: 'Against it', citations: citations.filter(({ stance }) => stance === 'refutes') },
  ];
  const hasTwoSides = doubt === 'conflicting' || doubt === 'models_disagree';
  return hasTwoSides && sides.every(({ citations }) => citations.length > 0) ? sides : undefined;
}

function holds({ citations }: Correction): boolean {
  return citations.some(({ status }) => status === 'supported');
}

function CorrectionView(props: Props & { correction: Correction }): JSX.Element {
  const { finding, correction, readerLink } = props;
  const isNew = (cited: Citation): boolean =>
    !finding.citations.some(
      ({ doc_id, quote }) => doc_id === cited.doc_id && quote === cited.quote,
    );
  return (
    <section class="correction">
      <h3>What the evidence says</h3>
      <p dir="auto">{correction.text}</p>
      <Evidence
        heading="Its source"
        excerpts={correction.citations.filter(isNew)}
        readerLink={readerLink}
        about="correction"
      />
    </section>
  );
}

function FailedCorrection({ text, citations }: Correction): JSX.Element {
  return (
    <section class="correction failed">
      <h3>A correction that failed the audit</h3>
      <p dir="auto">
        <s>{text}</s>
      </p>
      <p class="objection">
        <strong>Do not use it.</strong>{' '}
        {citations.find(({ objection }) => objection)?.objection ?? 'It cites no passage.'}
      </p>
    </section>
  );
}
