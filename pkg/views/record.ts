// What a host binds to one report, or to one entry of the history.
import type {
  DebateReport,
  Exported,
  PanelReport,
  ReportExport,
  Review,
  ReviewChange,
} from '../core-types';

export type Deliberation = DebateReport | PanelReport;

export type ExportChoice = Pick<
  ReportExport,
  'format' | 'include_private' | 'anonymize' | 'imprint' | 'without_notes'
>;

/** The API gives a Word file as `bytes`, where the engine only says what it holds. */
export type Exporter = (
  how: ExportChoice,
) => Promise<Exported & { file: { bytes?: Uint8Array<ArrayBuffer> } | null }>;

export interface Reviewing {
  /** As it is stored. */
  review?: Review;
  change: (change: Omit<ReviewChange, 'id'>) => Promise<Review>;
}
