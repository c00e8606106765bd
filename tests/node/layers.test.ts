import { expect, test } from 'vitest';
import { layerFaults, rowsOf } from '../../scripts/lib/layers';

const rows = rowsOf(
  [
    '| `src/check` | Uses `audit` |',
    '| `src/claims`, `src/audit` | |',
    '| `extension` | |',
    '| `pkg/views` | |',
    '| `pkg/failure` | |',
  ].join('\n'),
);

test.each([
  ['src/check/mod.rs', 'use crate::audit::Auditor; use crate::check::Finding;', 0],
  ['src/audit/mod.rs', 'use crate::check::Finding;', 1],
  ['src/audit/mod.rs', 'let claims = crate::claims::find();', 1],
  ['src/check/mod.rs', 'use crate::{audit, engine};', 1],
  ['src/new/mod.rs', 'use crate::audit::Auditor;', 1],
  ['extension/pages/card.tsx', "import { fail } from '../../pkg/failure';", 0],
  ['pkg/views/card.tsx', "await import('../../extension/shared/protocol');", 1],
])('%s with "%s" has %i faults of layering', (file, text, faults) => {
  expect(layerFaults(rows, file, text)).toHaveLength(faults);
});
