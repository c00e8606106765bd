import type { ExportFormat, Plumbline, Report } from 'plumbline';
import type { Deliberation, Exporter } from '../../pkg/views/record';

export function exporterOf(plumbline: Plumbline, report: Report | Deliberation): Exporter {
  return ({ format, include_private, anonymize }) =>
    // The views offer ClaimReview only where there is a history, and the demo has none.
    plumbline.export(report, format as ExportFormat, {
      includePrivate: include_private,
      pseudonyms: anonymize,
    });
}
