import { useEffect, useRef, useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { fail, toFailure } from '../../../pkg/failure';
import { doubtfulWords } from '../../../pkg/files/picture/doubts';
import { callEngine } from '../../shared/engine';
import type { ClickedPicture } from '../../shared/picturing';
import { sourceReader } from '../read-source';
import { useWatch } from '../use-watch';
import type { Place } from './tabs';

export interface PictureReading {
  page?: string;
  /** A `data:` address. */
  shown?: string;
  /** The words that were read with doubt. Missing until it has been read. */
  doubtful?: string[];
  failure?: Failure;
}

/** Small type is read better when it is enlarged. */
const WANTED_SIDE = 1600;
const MOST_ZOOM = 3;

/** Reads each picture that she right-clicks in this window. It also returns a way to put it away. */
export function usePicture(
  { windowId, isPrivate }: Place,
  onText: (text: string) => void,
): [PictureReading | undefined, () => void] {
  const { latest: attention } = useWatch(callEngine, 'watch_attention', windowId);
  const [reading, setReading] = useState<PictureReading>();
  const job = useRef<AbortController>();

  async function read(picture: ClickedPicture): Promise<void> {
    job.current?.abort();
    const { signal } = (job.current = new AbortController());
    const learn = (more: PictureReading): void => {
      if (!signal.aborted) setReading((known) => ({ ...known, ...more }));
    };
    setReading({ page: picture.page });
    try {
      const shown = await cropped(picture);
      learn({ shown });
      const file = new File([await (await fetch(shown)).blob()], 'This');
      const { documents } = await sourceReader(isPrivate)(file, signal);
      learn({ doubtful: documents.flatMap(doubtfulWords) });
      if (!signal.aborted) onText(documents[0]?.text ?? '');
    } catch (error) {
      learn({ failure: toFailure(error) });
    }
  }

  useEffect(() => {
    if (attention?.tab !== 'checks') return;
    callEngine('take_picture', windowId).then(
      (picture) => picture && read(picture),
      (error: unknown) => setReading({ failure: toFailure(error) }),
    );
  }, [attention?.serial]);

  function putAway(): void {
    job.current?.abort();
    setReading(undefined);
  }
  return [reading, putAway];
}

async function cropped({ data, crop }: ClickedPicture): Promise<string> {
  if (!data?.startsWith('data:image/'))
    throw fail(
      'input',
      'The browser did not let Plumbline see that picture.',
      'Type its words here.',
    );
  const whole = await createImageBitmap(await (await fetch(data)).blob());
  const { left = 0, top = 0, width = 1, height = 1 } = crop ?? {};
  const [across, down] = [width * whole.width, height * whole.height];
  const zoom = Math.min(Math.max(WANTED_SIDE / Math.max(across, down), 1), MOST_ZOOM);
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [Math.ceil(across * zoom), Math.ceil(down * zoom)];
  const pen = canvas.getContext('2d');
  if (pen) pen.imageSmoothingQuality = 'high';
  pen?.scale(zoom, zoom);
  pen?.drawImage(whole, -left * whole.width, -top * whole.height);
  whole.close();
  return canvas.toDataURL();
}
