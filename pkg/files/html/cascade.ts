// What a page's own style sheets and attributes declare for each element.
import type { CssNode, List, parse as Parse, Selector } from 'css-tree';
// @ts-expect-error -- The parser alone has no types. The whole library brings a large grammar.
import parser from 'css-tree/parser';

const parse = parser as typeof Parse;

export interface Declared {
  value: string;
  /** It stands on the element itself, so no style sheet that was not loaded overrules it. */
  isInline: boolean;
  weight: number;
}

export type Declarations = Map<string, Declared>;

const SCREEN_PIXELS = 1280;
const [INLINE, IMPORTANT] = [1e9, 1e10];
const WEIGHTS: Record<string, number> = {
  IdSelector: 1e6,
  ClassSelector: 1e3,
  AttributeSelector: 1e3,
  PseudoClassSelector: 1e3,
  TypeSelector: 1,
};
/** Properties that set the same thing, by the name that they go by here. */
const SAME: Record<string, string> = {
  'text-decoration-line': 'text-decoration',
  'background-color': 'background',
  '-webkit-text-fill-color': 'color',
  'overflow-y': 'overflow',
  'animation-name': 'animation',
};
const ATTRIBUTES = {
  bgcolor: 'background',
  background: 'background-image',
  color: 'color',
  text: 'color',
  face: 'font-family',
};
const UNPARSED = { parseValue: false, parseAtrulePrelude: false, positions: true };

export function cascade(page: Document): Map<Element, Declarations> {
  const styles = new Map<Element, Declarations>();
  const declare = (element: Element, property: string, given: Declared): void => {
    const own = styles.get(element) ?? new Map<string, Declared>();
    const name = SAME[property] ?? property;
    if (given.weight >= (own.get(name)?.weight ?? -1)) styles.set(element, own.set(name, given));
  };
  const apply = (element: Element, block: List<CssNode>, weight: number): void =>
    block.forEach((node) => {
      if (node.type !== 'Declaration' || node.value.type !== 'Raw') return;
      declare(element, node.property.toLowerCase(), {
        value: node.value.value
          .replace(/\/\*[^]*?\*\//g, '')
          .trim()
          .toLowerCase(),
        isInline: weight === INLINE,
        weight: weight + (node.important ? IMPORTANT : 0),
      });
    });
  const elements = [...page.querySelectorAll('*')];
  for (const element of elements) {
    for (const [attribute, property] of Object.entries(ATTRIBUTES)) {
      const value = element.getAttribute(attribute)?.toLowerCase();
      if (value) declare(element, property, { value, isInline: true, weight: 0 });
    }
    const style = element.getAttribute('style');
    const list = style && parse(style, { ...UNPARSED, context: 'declarationList' });
    if (list && list.type === 'DeclarationList') apply(element, list.children, INLINE);
  }
  const matching = finder(elements);
  for (const sheet of page.querySelectorAll('style')) {
    if (sheet.closest('noscript, template') || !isForScreen(sheet.getAttribute('media') ?? ''))
      continue;
    const source = sheet.textContent ?? '';
    const visit = (node: CssNode): void => {
      if (node.type === 'StyleSheet') node.children.forEach(visit);
      if (node.type === 'Atrule') {
        const condition = node.prelude?.type === 'Raw' ? node.prelude.value : '';
        const name = node.name.toLowerCase();
        const holds = name === 'media' ? isForScreen(condition) : !/^\s*not\b/.test(condition);
        if (holds && /^(?:media|supports|layer)$/.test(name)) node.block?.children.forEach(visit);
      }
      if (node.type !== 'Rule' || node.prelude.type !== 'SelectorList') return;
      node.prelude.children.forEach((selector) => {
        if (selector.type !== 'Selector') return;
        const text = source.slice(selector.loc?.start.offset, selector.loc?.end.offset);
        for (const element of matching(selector, text))
          apply(element, node.block.children, weightOf(selector));
      });
    };
    visit(parse(source, UNPARSED));
  }
  return styles;
}

function weightOf({ children }: Selector): number {
  const counts = (part: CssNode): boolean =>
    !('name' in part) || !['*', 'where'].includes(part.name as string);
  return children
    .toArray()
    .reduce((sum, part) => sum + (counts(part) ? (WEIGHTS[part.type] ?? 0) : 0), 0);
}

/** On a laptop's screen, in its usual colours. */
function isForScreen(queries: string): boolean {
  const holds = (term: string): boolean => {
    const [, bound, size, unit] =
      /^\(\s*(min|max)-width\s*:\s*([\d.]+)(px|r?em)\s*\)$/.exec(term) ?? [];
    const pixels = Number(size) * (unit === 'px' ? 1 : 16);
    if (bound) return bound === 'min' ? pixels <= SCREEN_PIXELS : pixels >= SCREEN_PIXELS;
    return /^(?:(?:only )?(?:screen|all)|not print|)$/.test(term);
  };
  return queries
    .toLowerCase()
    .split(',')
    .some((query) =>
      query
        .trim()
        .split(/\s+and\s*/)
        .every(holds),
    );
}

/** Trying each rule on each element would take too long, so they are looked up by id, class or tag. */
function finder(elements: Element[]): (selector: Selector, text: string) => Element[] {
  const byKey = new Map<string, Element[]>();
  for (const element of elements) {
    const classes = (element.getAttribute('class') ?? '').split(/\s+/);
    for (const key of [
      `TypeSelector ${element.localName.toLowerCase()}`,
      `IdSelector ${element.id}`,
      ...classes.map((name) => `ClassSelector ${name}`),
    ])
      if (!byKey.get(key)?.push(element)) byKey.set(key, [element]);
  }
  const named = (part: CssNode): Element[] => {
    if (part.type === 'TypeSelector' && part.name !== '*')
      return byKey.get(`${part.type} ${part.name.toLowerCase()}`) ?? [];
    const isKey = part.type === 'IdSelector' || part.type === 'ClassSelector';
    return isKey
      ? (byKey.get(`${part.type} ${part.name.replace(/\\(?![\da-f])/gi, '')}`) ?? [])
      : elements;
  };
  return ({ children }, text) => {
    const parts = children.toArray();
    if (parts.some((part) => part.type === 'PseudoElementSelector' || !named(part).length))
      return [];
    const subject = parts.slice(parts.findLastIndex(({ type }) => type === 'Combinator') + 1);
    const [fewest = []] = subject.map(named).sort((a, b) => a.length - b.length);
    if (parts.length === 1 && fewest !== elements) return fewest;
    try {
      return fewest.filter((element) => element.matches(text));
    } catch {
      // A selector that is not understood, such as ":before", selects nothing.
      return [];
    }
  };
}
