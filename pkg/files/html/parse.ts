import { parseHTML } from 'linkedom';
import { tooLarge } from '../content';

const MAX_ELEMENTS = 500_000;

/** A page or a fragment as a DOM that runs and loads nothing. Its head and body are one. */
export function parsePage(name: string, html: string): Document {
  const tags = /<[a-z]/gi;
  for (let count = 1; tags.test(html); count++)
    if (count > MAX_ELEMENTS) throw tooLarge(name, `it has more than ${MAX_ELEMENTS} elements`);
  // linkedom neither supplies these tags where a page leaves them out, nor ignores repeated ones.
  const content = html.replace(/<!doctype[^<>]*>|<\/?(?:html|head|body)(?:\s[^<>]*)?>/gi, '');
  const page = parseHTML(`<html><head></head><body>${content}</body></html>`).document;
  // Nor does it put the names of attributes in lower case.
  for (const element of page.querySelectorAll('meta, link, a, time, td, th')) {
    for (const { name, value } of [...element.attributes])
      if (name !== name.toLowerCase()) element.setAttribute(name.toLowerCase(), value);
  }
  return page;
}
