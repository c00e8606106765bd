import { Marked } from 'marked';
import { parse } from 'yaml';
import type { Content, FileContent } from './content';
import type { DateOrder } from './dates';
import { htmlBlocks } from './html/blocks';
import { parsePage } from './html/parse';
import { joinBlocks, squeeze } from './plain-text';
import { describe, settleDates } from './records';

const FRONT_MATTER =
  /^\s*(---|\+\+\+)[ \t]*\n(\s*(?:#.*\n)*["\w -]+[:=][^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;

// One tilde means "about" or a range far more often than words struck out.
const markdown = new Marked({
  tokenizer: { del: (source) => (source.startsWith('~~') ? false : undefined) },
});

export function readMarkdown(name: string, file: string, order?: DateOrder): FileContent {
  const [matter = '', , settings = ''] = FRONT_MATTER.exec(file) ?? [];
  const source = file
    .slice(matter.length)
    .replace(/^\[\^[^\]\s]+\]:[ \t]*/gm, '\n')
    .replace(/\[\^[^\][\s]+\]/g, '')
    .replace(/\[\[(?:[^\][|\n]+\|)?([^\][\n]+)\]\](?!\()/g, '$1');
  const { body } = parsePage(name, markdown.parse(source, { async: false }));
  const { date, title, ...details } = describe(frontMatter(settings));
  const content: Content = {
    title: title || squeeze(body.querySelector('h1')?.textContent ?? ''),
    text: joinBlocks(htmlBlocks(body)),
    ...details,
  };
  const dated = date ? [{ document: content, place: 'front matter', date }] : [];
  return { content, problems: settleDates(name, dated, order) };
}

/** YAML. TOML, and YAML with an unquoted colon or star in its title, are read one line at a time. */
function frontMatter(settings: string): Record<string, unknown> {
  const fields = asYaml(settings);
  if (typeof fields === 'object' && fields !== null) return fields as Record<string, unknown>;
  const lines = [...settings.matchAll(/^([\w-]+) *[:=] *(["']?)(.*)\2 *$/gm)];
  return Object.fromEntries(lines.map(([, key = '', , value]) => [key, value]));
}

function asYaml(settings: string): unknown {
  try {
    return parse(settings, { schema: 'failsafe', logLevel: 'error' });
  } catch {
    return undefined;
  }
}
