import MarkdownIt from 'markdown-it';
import { parse } from 'yaml';
import { type Content, type FileContent, tooDeep } from './content';
import type { DateOrder } from './dates';
import { wholePage } from './html/whole';
import { joinBlocks, squeeze } from './plain-text';
import { describe, settleDates } from './records';
import { dating } from './stated-date';

const FRONT_MATTER =
  /^\s*(---|\+\+\+)[ \t]*\n(\s*(?:#.*\n)*["\w -]+[:=][^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;

const MAX_NESTING = 100;

const markdown = new MarkdownIt({ html: true, maxNesting: MAX_NESTING });

// Stars between two digits multiply them. As emphasis they would leave one number.
markdown.inline.ruler.before('emphasis', 'times', (state, isSilent) => {
  const times = /(?<=\d)\*{1,3}(?=\d)/y;
  times.lastIndex = state.pos;
  const stars = times.exec(state.src)?.[0] ?? '';
  if (!isSilent) state.pending += stars;
  state.pos += stars.length;
  return stars !== '';
});

function toHtml(name: string, source: string): string {
  const references = {};
  const tokens = markdown.parse(source, references);
  // Past its limit, the parser drops the rest without a word.
  if (tokens.some(({ level, nesting }) => nesting > 0 && level >= MAX_NESTING - 1))
    throw tooDeep(name, MAX_NESTING);
  // An item keeps the number that was typed, which may be a year, unless all have the same.
  const typed: string[] = [];
  for (const token of tokens) {
    if (token.type === 'ordered_list_open') typed[token.level + 1] = '';
    if (token.type !== 'list_item_open' || !token.info) continue;
    if (token.info !== typed[token.level] || token.info.length > 1)
      token.attrSet('value', token.info);
    typed[token.level] = token.info;
  }
  return markdown.renderer.render(tokens, markdown.options, references);
}

export function readMarkdown(name: string, file: string, order?: DateOrder): FileContent {
  const [matter = '', , settings = ''] = FRONT_MATTER.exec(file) ?? [];
  const source = file
    .slice(matter.length)
    .replace(/^\[\^[^\]\s]+\]:[ \t]*/gm, '\n')
    .replace(/(?<=\d)\[\^[^\][\s]+\](?=\d)/g, ' ')
    .replace(/\[\^[^\][\s]+\]/g, '')
    .replace(/\[\[(?:[^\][|\n]+\|)?([^\][\n]+)\]\](?!\()/g, '$1');
  const { page, blocks } = wholePage(name, toHtml(name, source));
  const body = joinBlocks(blocks);
  const { date, title, ...details } = describe(frontMatter(settings));
  const content: Content = {
    title: title || squeeze(page.querySelector('h1')?.textContent ?? ''),
    ...body,
    ...(date ? {} : dating(body.text, order)),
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
