import { fail } from '../../../pkg/failure';
import { isDocumentDate } from '../../../pkg/runtime/transfer';

export const DATE_FIELD = {
  pattern: String.raw`\d{4}(-\d\d){0,2}`,
  placeholder: 'YYYY-MM-DD',
  title: 'YYYY, YYYY-MM or YYYY-MM-DD',
};

/** An empty field gives none. */
export function givenDate(typed: string): string | undefined {
  const date = typed.trim();
  if (date && !isDocumentDate(date))
    throw fail(
      'input',
      `“${date}” is not a date.`,
      `Write it as ${DATE_FIELD.title}, and try again.`,
    );
  return date || undefined;
}
