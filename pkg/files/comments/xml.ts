// A part is changed as text, so that whatever Plumbline does not understand stays as it was.

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Without the characters that XML cannot hold. */
export function escaped(text: string): string {
  return text
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, ' ')
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A part is always written as UTF-8, whatever it was read as. */
export function asUtf8(xml: string): string {
  return xml.replace(/^\s*<\?xml[^>]*\?>\s*/, DECLARATION);
}

/** `children` is given the root's prefix, such as `w:`. */
export function appended(xml: string, children: (prefix: string) => string): string {
  const opened = xml.replace(/^((?:\s*<\?[^>]*>)*\s*<([\w:.-]+)[^<>]*)\/>\s*$/, '$1></$2>');
  const end = opened.lastIndexOf('</');
  const prefix = /^<\/([\w.-]+:)?/.exec(opened.slice(end))?.[1] ?? '';
  return asUtf8(opened.slice(0, end) + children(prefix) + opened.slice(end));
}

export function textElement(text: string, tag = 'w:t'): string {
  return `<${tag} xml:space="preserve">${escaped(text)}</${tag}>`;
}
