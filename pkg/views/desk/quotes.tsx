import type { JSX } from 'preact';
import type { Citation, Document } from '../../core-types';
import { Passage, type ReaderLink } from '../evidence';
import { ProfileView } from '../source-profile';
import { KeyButton } from './keys';

/** How a quote is seen in its whole document. */
export interface QuoteOpener {
  sources: Document[];
  onRead: (document: Document, citation: Citation) => void;
  readerLink?: ReaderLink;
}

interface Props extends QuoteOpener {
  citations: Citation[];
  hasKey: boolean;
}

export function Quotes(props: Props): JSX.Element | null {
  const { citations, sources, onRead, readerLink, hasKey } = props;
  if (citations.length === 0) return null;
  return (
    <div class="evidence">
      <ul>
        {citations.map((citation, place) => {
          const isOwn = citation.verbatim && citation.found_in === 'given';
          const document = isOwn && sources.find(({ id }) => id === citation.doc_id);
          const excerpt = document ? asHerOwn(citation, document) : citation;
          return (
            <Passage excerpt={excerpt} readerLink={readerLink} about="itself">
              {document && (
                <KeyButton
                  class="point-link"
                  letter={hasKey && place === 0 && 'S'}
                  onPress={() => onRead(document, citation)}
                >
                  See it in the source
                </KeyButton>
              )}
              <ProfileView profile={excerpt.profile} />
            </Passage>
          );
        })}
      </ul>
    </div>
  );
}

/** She need not be told that her own file was given, or that nothing is known of its publisher. */
function asHerOwn(citation: Citation, { source = '', url, doi }: Document): Citation {
  return { ...citation, source, profile: (url ?? doi) ? citation.profile : undefined };
}
