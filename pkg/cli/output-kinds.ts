// How each kind of file that a command writes is known again.
import type { ExportFormat } from '../core-types';

export type OutputKind = ExportFormat | 'library' | 'backup';

interface Kind {
  /** Reads on after "is not". */
  name: string;
  /** Matches the two ends of such a file, joined. */
  sign: RegExp;
  /** It holds the user's records, and so is for her eyes alone. */
  isPrivate?: boolean;
}

const report = (format: string, sign: RegExp): Kind => ({
  name: `a report that Plumbline exported as ${format}`,
  sign,
});

export const OUTPUT_KINDS: Record<OutputKind, Kind> = {
  library: {
    name: 'an export of a library',
    sign: /^\{"format":"plumbline-library-export"/,
    isPrivate: true,
  },
  backup: {
    name: 'a backup of the history',
    sign: /^\{"version":\d+,"id":"[0-9a-f]+",/,
    isPrivate: true,
  },
  text: report(
    'text',
    /^(?:TRUE|FALSE|UNCERTAIN|Not checkable|Check failed)(?: \(.+?\))?: |^(?:Debate|Panel)\b[^]*\nHeld on \d{4}-\d\d-\d\d with/,
  ),
  markdown: report(
    'Markdown',
    /^# [^]*\n(?:\*\*Plumbline\\?'s verdict:\*\* |Held on \d{4}\\?-\d\d\\?-\d\d with)/,
  ),
  html: report('HTML', /<footer>Made with Plumbline\./),
  json: report('JSON', /^\{\n {2}"version": \d+,\n[^]*"entries": \[[^]*"made_at": /),
  csv: report('CSV', /^\ufeffid,date,kind,subject,/),
  // A reference manager's own files have other tags too.
  ris: report(
    'RIS',
    /^(?=TY {2}- [^]*\nY2 {2}- )(?![^]*\n(?!TY|TI|AU|T2|PB|PY|DA|DO|UR|Y2|N1|ER)\w\w {2}- )/,
  ),
  bibtex: report('BibTeX', /^@(?:article|misc)\{[a-z0-9]*ref1,\n {2}title = \{\{/),
  // She may have gone on writing in an earlier export, so none is ever replaced.
  docx: { name: 'empty, and a Word file is only written to a new name', sign: /(?!)/ },
  'claim-review': report('ClaimReview', /^\[\n {2}\{\n[^]*"@type": "ClaimReview"/),
};
