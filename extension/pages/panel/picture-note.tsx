import type { JSX } from 'preact';
import { FailureNote } from '../../../pkg/views/failure-note';
import type { PictureReading } from './use-picture';

const MOST_NAMED = 20;

/** The picture that the text below was read from, and what she should compare. */
export function PictureNote(props: { reading: PictureReading; onClose: () => void }): JSX.Element {
  const { shown, doubtful, failure } = props.reading;
  const named = doubtful?.slice(0, MOST_NAMED).map((word) => `“${word}”`) ?? [];
  return (
    <div class="clicked-picture">
      {shown && <img src={shown} alt="The picture that you chose" />}
      {failure ? (
        <FailureNote failure={failure} />
      ) : (
        <p class="facts" role="status">
          {doubtful
            ? 'Compare the words below with the picture, and correct them before you check.'
            : 'Reading the picture on this device…'}
          {named.length > 0 && (
            <strong>
              {' '}
              Read with doubt: {named.join(', ')}
              {named.length === doubtful?.length ? '.' : ' and more.'}
            </strong>
          )}
        </p>
      )}
      <div class="actions">
        <button type="button" onClick={props.onClose}>
          {doubtful || failure ? 'Remove the picture' : 'Cancel'}
        </button>
      </div>
    </div>
  );
}
