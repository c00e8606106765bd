import { unpackFiles, type Xml, xmlReader } from '../office';

const PARTS =
  /^(?:word\/(?:document|styles|numbering|footnotes|endnotes|header|footer)\d*\.xml|word\/_rels\/document\d*\.xml\.rels|docProps\/core\.xml)$/i;

/** The parts that hold words, by file name without folder or ending. Pictures are never unpacked. */
export function unpack(name: string, bytes: Uint8Array): Map<string, Xml> {
  const parse = xmlReader(name);
  return new Map(
    Object.entries(unpackFiles(name, bytes, (path) => PARTS.test(path))).map(([path, data]) => [
      path.toLowerCase().replace(/^.*[\\/.](?=rels$)|^.*[\\/]|\.xml$/g, ''),
      parse(data),
    ]),
  );
}
