import type { Plumbline, Report } from 'plumbline';
import type { Deliberation, Exporter } from '../../pkg/views/record';

export function exporterOf(plumbline: Plumbline, report: Report | Deliberation): Exporter {
  return ({ format, include_private, anonymize }) =>
    plumbline.export(report, format, {
      includePrivate: include_private,
      pseudonyms: anonymize,
    });
}
