import type { JSX } from 'preact';
import type { Document, TextSpan } from '../core-types';

/** The pictures or scanned pages that a quote was read from, with a frame on each of its lines. */
export function PictureView(props: { document: Document } & TextSpan): JSX.Element {
  const { document, start, end } = props;
  const isQuoted = (span: TextSpan): boolean => span.start < end && start < span.end;
  const pictures = (document.blocks ?? []).filter((block) => block.kind === 'picture');
  return (
    <>
      {pictures.filter(isQuoted).map(({ image, lines = [], doubtful = [] }) => {
        const doubts = doubtful
          .filter(isQuoted)
          .map((word) => `“${document.text.slice(word.start, word.end)}”`);
        return (
          image && (
            <figure class="picture">
              <div>
                <img
                  src={`data:image/png;base64,${image}`}
                  alt="The picture that the text below was read from"
                  {...sizeOf(image)}
                />
                {lines.filter(isQuoted).map(({ frame: [left, top, right, bottom] }) => (
                  <span
                    class="quote-frame"
                    style={{
                      inset: [top, 1000 - right, 1000 - bottom, left].map(percent).join(' '),
                    }}
                  />
                ))}
              </div>
              <figcaption>
                The quote was read from the framed lines.
                {doubts.length > 0 && ` Read with doubt: ${doubts.join(', ')}.`}
              </figcaption>
            </figure>
          )
        );
      })}
    </>
  );
}

const percent = (thousandths: number): string => `${thousandths / 10}%`;

/** From the PNG's header, so that the frame has its place before the picture has loaded. */
function sizeOf(image: string): { width?: number; height?: number } {
  const head = /^[A-Za-z\d+/]{32}/.exec(image)?.[0];
  if (!head) return {};
  const view = new DataView(Uint8Array.from(atob(head), (byte) => byte.charCodeAt(0)).buffer);
  return { width: view.getUint32(16), height: view.getUint32(20) };
}
