import type { DraftReport, LibraryFile, Plumbline, Report } from 'plumbline';
import type { Deliberation, Exporter } from '../../pkg/views/record';

export function exporterOf(
  plumbline: Plumbline,
  report: Report | Deliberation | DraftReport,
  original?: LibraryFile,
): Exporter {
  return ({ format, include_private, anonymize, without_notes }) =>
    plumbline.export(report, format, {
      includePrivate: include_private,
      pseudonyms: anonymize,
      withoutNotes: without_notes,
      original: format === 'docx' ? original : undefined,
    });
}
