import { Parser } from 'htmlparser2';
import { parseHTML } from 'linkedom';
import { tooDeep, tooLarge } from '../content';

const MAX_ELEMENTS = 500_000;
/** Twice what a browser nests, since old pages leave many tags open. */
const MAX_DEPTH = 1000;

/** A page or a fragment as a DOM that runs and loads nothing. Its head and body are one. */
export function parsePage(name: string, html: string): Document {
  // linkedom neither supplies these tags where a page leaves them out, nor ignores repeated ones.
  const content = html.replace(/<!doctype[^<>]*>|<\/?(?:html|head|body)(?:\s[^<>]*)?>/gi, '');
  refuseOversizedPage(name, content);
  const opening = (tag: string): string =>
    new RegExp(`<${tag}\\s[^<>]*>`, 'i').exec(html)?.[0] ?? `<${tag}>`;
  const page = parseHTML(
    `${opening('html')}<head></head>${opening('body')}${content}</body></html>`,
  ).document;
  // Nor does it put the names of attributes in lower case.
  for (const element of page.querySelectorAll('*')) {
    for (const { name, value } of [...element.attributes])
      if (name !== name.toLowerCase()) element.setAttribute(name.toLowerCase(), value);
  }
  return page;
}

/** With linkedom's own parser, which here builds nothing. */
function refuseOversizedPage(name: string, html: string): void {
  let [elements, depth] = [0, 0];
  new Parser({
    onopentagname() {
      if (++depth > MAX_DEPTH) throw tooDeep(name, MAX_DEPTH);
      if (++elements > MAX_ELEMENTS)
        throw tooLarge(name, `it has more than ${MAX_ELEMENTS} elements`);
    },
    onclosetag: () => depth--,
  }).end(html);
}
