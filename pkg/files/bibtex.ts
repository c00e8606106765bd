import { parse } from '@retorquere/bibtex-parser';
import type { Entry } from './records';
import { toEntry } from './references';

/** LaTeX would print these as ¡, ¿ and a space, so private characters stand in during parsing. */
const SIGNS = '<>~';
const STAND_INS = '\ue000\ue001\ue002';
const hide = (text: string): string =>
  text.replace(/(?<!\\)[<>]|(?<=[ ({])~(?=\d)/g, (sign) => STAND_INS.charAt(SIGNS.indexOf(sign)));
const restore = (text: string): string =>
  text
    .replace(/[\ue000-\ue002]/g, (standIn) => SIGNS.charAt(STAND_INS.indexOf(standIn)))
    .normalize();

export function bibtexEntries(name: string, text: string): Entry[] {
  const escaped = text.replace(/^[ \t]*[^%\s].*/gm, escapeSigns);
  const { entries, errors } = parse(hide(escaped), {
    sentenceCase: false,
    caseProtection: false,
    unsupported: 'ignore',
  });
  const read = entries.map((entry, index) => {
    const first = (...keys: string[]): string | undefined =>
      keys
        .flatMap((key) => (entry.fields as Record<string, string | string[]>)[key] ?? [])
        .map(restore)[0];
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

/** Exporters leave these bare in abstracts, where LaTeX would take them for a comment or a formula. */
function escapeSigns(line: string): string {
  const dollars = line.match(/(?<!\\)\$\d?/g) ?? [];
  const isMoney = dollars.length % 2 === 1 || dollars.every((dollar) => dollar.length > 1);
  const escaped = line.replace(/(?<!\\)%(?![\dA-F]{2})/g, '\\%');
  return isMoney ? escaped.replace(/(?<!\\)\$(?= ?\d)/g, '\\$') : escaped;
}
