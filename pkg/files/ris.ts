import type { Entry } from './records';
import { toEntry } from './references';

export function risEntries(name: string, text: string): Entry[] {
  const records: Map<string, string[]>[] = [];
  let values: string[] | undefined;
  for (const line of text.split('\n')) {
    const [, tag, value = ''] = /^\s*([A-Z][A-Z\d])\s{1,2}[-–—](?:\s(.*))?$/.exec(line) ?? [];
    if (tag === 'TY') records.push(new Map());
    if (tag) {
      values = tag === 'ER' ? undefined : [...(records.at(-1)?.get(tag) ?? []), value.trim()];
      if (values) records.at(-1)?.set(tag, values);
    } else values?.push(`${values.pop()}\n${line}`.trimStart());
  }
  return records.map((record, index) => {
    const all = (tags: string): string[] =>
      tags
        .split(' ')
        .flatMap((tag) => record.get(tag) ?? [])
        .map((value) => value.trim())
        .filter(Boolean);
    const reference = {
      title: all('TI T1 CT BT')[0]?.replace(/\s+/g, ' '),
      abstract: all('AB').join('\n\n') || all('N2').join('\n\n'),
      authors: all('AU A1'),
      date: all('DA')[0],
      year: all('PY Y1')[0]?.replace(/^(\d{4}(?:\/\d+)*)\/\D.*/, '$1'),
      source: all('JF T2 JO JA PB')[0],
      doi: all('DO')[0],
      url: all('UR')[0],
    };
    return toEntry(name, reference, index);
  });
}
