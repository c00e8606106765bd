import { expect, test } from 'vitest';
import type { SourceProfile } from '../../pkg/core-types';
import { sourceNotes } from '../../pkg/views/source-notes';

const RECORD = 'Retractions and corrections';

test.each([
  [{ Kind: null, Age: '2 years (2024)', [RECORD]: 'None on record' }, false, []],
  [{ Kind: 'Preprint', Funding: 'Varde Holdings' }, false, ['Preprint', 'Funding stated']],
  [{ Kind: 'Peer-reviewed', [RECORD]: 'retraction (2025)' }, true, ['Retracted', 'Peer-reviewed']],
  [{ [RECORD]: 'expression of concern' }, false, ['expression of concern']],
])(
  'beside a quote, a source with %j has only what is worth saying',
  (known, is_retracted, notes) => {
    const facts = Object.entries(known).map(([label, value]) => ({
      label,
      value,
      from: 'its text',
    }));
    expect(sourceNotes({ facts, is_retracted } as SourceProfile)).toEqual(notes);
  },
);
