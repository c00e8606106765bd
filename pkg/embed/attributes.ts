import type { PlumblineOptions, Source } from '../api/types';
import { fail } from '../failure';

export interface Setup {
  options: PlumblineOptions;
  /** The addresses of the files that make up the library. */
  libraryFiles: string[];
  /** Whether the article's own links are fetched. */
  followsLinks: boolean;
}

/** What the attributes say. `overrides` is the element's `options` property. */
export function setupOf(element: Element, overrides: PlumblineOptions = {}): Setup {
  const one = (name: string): string | undefined => element.getAttribute(name)?.trim() || undefined;
  const libraryFiles = one('library')?.split(/\s+/).map(absolute) ?? [];
  const names = one('sources')?.split(/[\s,]+/);
  const llmUrl = one('llm-url');
  const options: PlumblineOptions = {
    sources: names?.filter((name) => name && name !== 'links').map(sourceOf),
    library: libraryFiles.join(' ') || undefined,
    modelsFrom: one('models'),
    judge: judgeOf(one('judge')),
    otherLanguages: element.hasAttribute('other-languages'),
    llm: llmUrl
      ? {
          provider: 'openai-compatible',
          url: absolute(llmUrl),
          model: one('llm-model') ?? 'default',
        }
      : undefined,
    ...overrides,
  };
  const followsLinks = names?.includes('links') ?? false;
  if (!options.sources?.length && !options.library && !followsLinks)
    throw fail('settings', 'There is nothing to check against.', 'Set "sources" or "library".');
  return { options, libraryFiles, followsLinks };
}

function sourceOf(name: string): Source {
  if (name === 'library' || name === 'wikipedia') return name;
  if (name === 'europe-pmc') return { kind: name };
  if (name.includes('/')) {
    const url = absolute(name);
    return { kind: 'json', name: new URL(url).hostname, url };
  }
  throw fail(
    'settings',
    `There is no source "${name}".`,
    'Name library, links, wikipedia, europe-pmc, or the address of a JSON endpoint.',
  );
}

function judgeOf(name: string | undefined): PlumblineOptions['judge'] {
  if (name === undefined || name === 'light' || name === 'large') return name;
  throw fail('settings', `There is no judge "${name}".`, 'Name light or large.');
}

function absolute(address: string): string {
  const url = URL.parse(address, document.baseURI);
  if (url) return url.href;
  throw fail('settings', `"${address}" is not an address.`, "Check the element's attributes.");
}

/** Who is sent the claims, for the reader to know beforehand. */
export function recipientsOf({ options, followsLinks }: Setup): string[] {
  const { sources = [], llm } = options;
  const names = sources.flatMap((source) => {
    if (source === 'library') return [];
    const { name, kind }: { name?: string; kind?: string } =
      typeof source === 'string' ? { kind: source } : source;
    return name ?? (kind === 'europe-pmc' ? 'Europe PMC' : capitalised(kind ?? ''));
  });
  if (llm) names.push('name' in llm ? llm.name : 'a language model');
  return followsLinks ? [...names, 'the pages that it links to'] : names;
}

function capitalised(kind: string): string {
  return kind.replaceAll('-', ' ').replace(/\b\w/g, (letter) => letter.toUpperCase());
}
