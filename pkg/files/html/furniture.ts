// What an element's markup says about its part in the page.

/** `never` is no part of an article. `rarely` is none as a rule, but a whole layout may be named so. */
export type Furniture = 'never' | 'rarely';

const NEVER_TAGS = /^(nav|aside|footer|dialog|menu|search)$/;
const RARELY_TAGS = /^(header|form|figcaption|iframe|frame|address|h1)$/;
const NEVER_ROLES =
  /^(navigation|complementary|contentinfo|banner|(alert)?dialog|menu(bar)?|search|comment|timer|marquee|doc-(endnotes|bibliography))$/;
const NEVER_NAMES = words(
  'comments?|commentlist|disqus|replies|cookies?|consent|gdpr|cmp|outbrain|taboola|footer',
);
const RARELY_NAMES = words(
  'ads?|adverts?|advertisement|advertising|sponsor(ed)?|promo(tion)?s?|banner|related\\w*|recirc\\w*',
  'recommend\\w*|trending|popular|teasers?|read (more|next)|more stories|sidebar|rail|aside|widget',
  'nav|navbar|navigation|menu|breadcrumbs?|pagination|toolbar|masthead|share(s|bar|box|tools)?|sharing|social',
  'newsletter|subscribe|subscription|signup|sign up|cta|modal|popup|ticker|tags|toc',
  'byline|author|bio|meta|dateline|timestamp|caption|credits?|copyright|disclaimer|gallery|slideshow',
  'references|reflist|footnotes|navbox|infobox|hatnote|pullquote|pull quote',
);
/** Such a class tells of a state or a subject, as in `has-sidebar` and `tag-cookies`. */
const NOT_A_NAME = /^(has|is|no|with|without|tag|category|topic|section|format|type|tone)[-_]|[:[]/;
const LEAD_NAMES = words(
  'standfirst|lead|lede|dek|deck|intro|summary|sub ?(title|head(line|ing)?)',
);
const LEAST_WORDS_OF_SENTENCE = 6;

/** How many blocks may stand from a headline to its body: the lead, a byline, captions and buttons. */
export const LEAD_REACH = 20;

export function furnitureOf(element: Element): Furniture | undefined {
  const tag = element.localName;
  if (tag === 'body' || tag === 'html') return undefined;
  if (isDeclaredFurniture(element)) return 'never';
  const names = namesOf(element);
  if (NEVER_NAMES.test(names)) return 'never';
  return RARELY_TAGS.test(tag) || RARELY_NAMES.test(names) ? 'rarely' : undefined;
}

/** By its tag or its role, with no guess from its name. */
export function isDeclaredFurniture(element: Element): boolean {
  return NEVER_TAGS.test(element.localName) || NEVER_ROLES.test(element.getAttribute('role') ?? '');
}

export function isMain(element: Element): boolean {
  return element.localName === 'main' || element.getAttribute('role') === 'main';
}

export function isDeclaredBody(element: Element): boolean {
  return element.getAttribute('itemprop')?.includes('articleBody') ?? false;
}

export function isNamedLead(element: Element): boolean {
  return LEAD_NAMES.test(namesOf(element));
}

/** Whether the words of a link are a sentence. Another story's headline has no full stop. */
export function isLinkedSentence(text: string): boolean {
  return (
    /[^.][.。]["'”’)]?$/.test(text) &&
    text.split(' ').length >= LEAST_WORDS_OF_SENTENCE &&
    !/^(read|see|watch|listen|related|more|also|click|follow|subscribe|sign up)\b/i.test(text)
  );
}

/** The words of its id and classes, however they were joined. */
function namesOf(element: Element): string {
  const names = ['id', 'class', 'itemprop', 'data-testid', 'data-component']
    .flatMap((attribute) => element.getAttribute(attribute)?.split(/\s+/) ?? [])
    .filter((name) => !NOT_A_NAME.test(name));
  return names
    .join(',')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ');
}

function words(...alternatives: string[]): RegExp {
  return new RegExp(`\\b(${alternatives.join('|')})\\b`, 'i');
}
