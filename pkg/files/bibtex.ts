import { parse } from '@retorquere/bibtex-parser';
import type { Entry } from './records';
import { toEntry } from './references';

export function bibtexEntries(name: string, text: string): Entry[] {
  // An unescaped % in an abstract means per cent. LaTeX would drop the rest of the line.
  const escaped = text.replace(/^[ \t]*[^%\s].*/gm, (line) =>
    line.replace(/(?<!\\)%(?![\dA-F]{2})/g, '\\%'),
  );
  const { entries, errors } = parse(escaped, {
    sentenceCase: false,
    caseProtection: false,
    unsupported: 'ignore',
  });
  const read = entries.map((entry, index) => {
    const first = (...keys: string[]): string | undefined =>
      keys
        .flatMap((key) => (entry.fields as Record<string, string | string[]>)[key] ?? [])[0]
        ?.normalize();
    const authors = (entry.fields.author ?? []).map(({ name, prefix, lastName, firstName }) =>
      (
        name ?? [[prefix, lastName].join(' ').trim(), firstName].filter(Boolean).join(', ')
      ).normalize(),
    );
    const [year, month] = [first('year'), first('month')];
    const reference = {
      title: first('title'),
      abstract: first('abstract'),
      authors,
      date: first('date') ?? (month && [year, month, first('day')].filter(Boolean).join('-')),
      year,
      source: first('journal', 'journaltitle', 'booktitle', 'institution', 'publisher', 'school'),
      doi: first('doi'),
      url: first('url'),
      licence: first('copyright', 'rights'),
    };
    return toEntry(name, reference, index);
  });
  const broken = errors.map(({ error, input = '' }) => ({
    place: `at "${input.split('\n')[0]?.slice(0, 60)}"`,
    problem: `is not valid BibTeX (${error.split('\n')[0]})`,
  }));
  return [...read, ...broken];
}
