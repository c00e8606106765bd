// A new Word file, for a draft that did not come as one.
import { strToU8 } from 'fflate';
import { PACKAGE, PART_TYPE, type Parts, RELATIONS } from './parts';
import { DECLARATION, textElement } from './xml';

const WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

const TYPES = `<Types xmlns="${PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/word/document.xml" ContentType="${PART_TYPE}.document.main+xml"/>
<Override PartName="/word/styles.xml" ContentType="${PART_TYPE}.styles+xml"/>
</Types>`;

const STYLES = `<w:styles ${WORD}>
<w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/><w:sz w:val="22"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="160" w:line="288" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/>
<w:pPr><w:keepNext/><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/><w:sz w:val="30"/></w:rPr></w:style>
</w:styles>`;

const relation = (type: string, target: string): string =>
  `<Relationships xmlns="${PACKAGE}/relationships"><Relationship Id="rId1" Type="${RELATIONS}/${type}" Target="${target}"/></Relationships>`;

export function plainParts(draft: string): Parts {
  const text = draft.replace(/\r\n?/g, '\n').trim();
  // Where blank lines part the paragraphs, a line break alone does not.
  const paragraphs = text.split(/\n\s*\n/.test(text) ? /\n\s*\n/ : '\n').map(paragraph);
  const parts = {
    '[Content_Types].xml': TYPES,
    '_rels/.rels': relation('officeDocument', 'word/document.xml'),
    'word/_rels/document.xml.rels': relation('styles', 'styles.xml'),
    'word/styles.xml': STYLES,
    'word/document.xml': `<w:document ${WORD}><w:body>${paragraphs.join('')}</w:body></w:document>`,
  };
  return Object.fromEntries(
    Object.entries(parts).map(([path, xml]) => [path, strToU8(DECLARATION + xml)]),
  );
}

function paragraph(text: string): string {
  const heading = /^#+ +(.+)$/.exec(text)?.[1];
  const style = heading ? '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>' : '';
  const lines = (heading ?? text).split('\n').map((line) => textElement(line));
  return `<w:p>${style}<w:r>${lines.join('<w:br/>')}</w:r></w:p>`;
}
