// Word's equations, on one line. No two of their figures may run together.
import { child, valueOf, type Xml } from '../office';

const grouped = (part: string): string => (/^[\p{L}\d.,]*$/u.test(part) ? part : `(${part})`);

/** The text of a construct such as a fraction, given what stands before it. Nothing for any other element. */
export function construct(
  element: Xml,
  before: string,
  read: (part: Xml) => string,
): string | undefined {
  const part = (name: string): string => {
    const found = child(element, name);
    return found ? read(found) : '';
  };
  const script = (sign: string, name: string): string => part(name) && sign + grouped(part(name));
  const apart = /\d$/.test(before) ? ' ' : '';
  switch (element.name) {
    case 'f':
      return `${apart}${grouped(part('num'))}/${grouped(part('den'))}`;
    case 'rad':
      return `${part('deg') && `${apart}(${part('deg')})`}√${grouped(part('e'))}`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return part('e') + script('_', 'sub') + script('^', 'sup');
    case 'nary':
      return `${valueOf(element, 'naryPr', 'chr') ?? '∫'}${script('_', 'sub')}${script('^', 'sup')} ${part('e')}`;
    case 'd': {
      const sign = (name: string, usual: string): string => valueOf(element, 'dPr', name) ?? usual;
      const inner = element.children.filter(({ name }) => name === 'e').map(read);
      return sign('begChr', '(') + inner.join(sign('sepChr', '|')) + sign('endChr', ')');
    }
    case 'eqArr':
    case 'm':
    case 'mr':
    case 'sPre':
    case 'limLow':
    case 'limUpp':
      return ` ${element.children.map(read).join(' ')} `;
    default:
      return undefined;
  }
}
