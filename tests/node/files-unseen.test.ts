// What cannot be seen is not evidence, in any format. What can be seen must stay.
import { describe, expect, test } from 'vitest';
import { paintedPdf, type PdfParts, pdfStream, printed, readOne, wordOf } from '../support/files';

const [KEPT, WON] = ['Three firms made a bid.', 'Harl won.'];
const BOTH = `${KEPT} ${WON}`;
const wordsOf = async (name: string, file: string | Uint8Array) =>
  (await readOne(name, file))?.text.replace(/\s+/g, ' ');

describe('PDF', () => {
  // It takes from 40 to 94 across, and stands on 500.
  const won = printed([40, 292, WON]);
  const over = '38 496 60 14 re f';
  const picture = 'q 100 0 0 30 30 490 cm /P Do Q';
  const parts: PdfParts = {
    catalog: '/OCProperties << /OCGs [5 0 R] /D << /OFF [5 0 R] >> >>',
    resources: `/XObject << /P 4 0 R /Box 6 0 R >> /Properties << /Off 5 0 R >>
      /ExtGState << /Clear << /ca 0 >> /Half << /ca 0.4 >> /Marker << /BM /Multiply >> >>`,
    objects: [
      pdfStream(
        '',
        '/Subtype /Image /Width 900 /Height 900 /BitsPerComponent 8 /ColorSpace /DeviceGray',
      ),
      '<< /Type /OCG /Name (Draft) >>',
      pdfStream(`1 g ${over}`, '/Subtype /Form /BBox [0 0 612 792] /Group << /S /Transparency >>'),
    ],
  };
  const pageWith = (paint: string, annotations = '') =>
    wordsOf(
      'a.pdf',
      paintedPdf([`${printed([40, 200, KEPT])} ${paint}`], {
        ...parts,
        page: `/Annots [${annotations}]`,
      }),
    );
  const marked = (kind: string, colour: string) =>
    `<< /Subtype /${kind} /C [${colour}] /Rect [40 497 94 509] /QuadPoints [40 509 94 509 40 497 94 497] >>`;

  test.each([
    ['a bar through it', `${won} 40 502.6 54 0.6 re f`],
    ['a red line through it', `${won} 1 0 0 RG 39 503 m 95 503.5 l S`],
    ['a line that was drawn first', `40 503 m 94 503 l S ${won}`],
    ['a strike-out annotation', won, marked('StrikeOut', '1 0 0')],
    ['a black highlight', won, marked('Highlight', '0 0 0')],
    [
      'a filled square annotation',
      won,
      '<< /Subtype /Square /IC [0 0 0] /Rect [30 490 110 515] >>',
    ],
    ['white on the page', `1 g ${won}`],
    ['nearly white, in CMYK', `0 0 0 0.02 k ${won}`],
    ['blue on blue', `0 0 1 rg ${over} ${won}`],
    ['a white box over it', `${won} 1 g ${over}`],
    ['a black box over it', `${won} ${over}`],
    ['a thick stroke over it', `${won} 14 w 38 503 m 98 503 l S`],
    ['a group over it', `${won} /Box Do`],
    ['invisible type', `3 Tr ${won}`],
    ['transparent type', `/Clear gs ${won}`],
    ['tiny type', printed([40, 292, WON, 1])],
    ['off the page', printed([700, 292, WON])],
    ['clipped away', `0 0 9 9 re W n ${won}`],
    ['a layer that is off', `/OC /Off BDC ${won} EMC`],
  ])('%s is left out', async (_, paint, annotations = '') => {
    expect(await pageWith(paint, annotations)).toBe(KEPT);
  });

  test.each([
    ['underlined', `${won} 40 498.5 54 0.6 re f`],
    ['underlined by an annotation', won, marked('Underline', '1 0 0')],
    ['highlighted by an annotation', won, marked('Highlight', '1 1 0')],
    ['highlighted', `${won} /Marker gs 1 1 0 rg ${over}`],
    ['under a tint', `${won} /Half gs ${over}`],
    ['under a faint group', `${won} /Half gs /Box Do`],
    ['framed', `${won} 38 496 60 14 re 39 497 58 12 re f*`],
    ['on a grid line', `0 503 m 612 503 l S ${won}`],
    ['white on a dark box', `0.1 g ${over} 1 g ${won}`],
    ['white on a picture', `${picture} 1 g ${won}`],
    ['white with an outline', `1 g 2 Tr ${won}`],
    ['grey', `0.7 g ${won}`],
    ["a scan's text layer", `${picture} 3 Tr ${won}`],
    ['a text layer under its scan', `${won} ${picture}`],
  ])('what is %s stays', async (_, paint, annotations = '') => {
    expect(await pageWith(paint, annotations)).toBe(BOTH);
  });

  test.each([
    ['a box', '1 g 99 496 25 14 re f 0 g'],
    ['a picture', 'q 25 0 0 14 99 496 cm /P Do Q'],
  ])('a figure that was patched with %s is read as it now stands', async (_, patch) => {
    const paint = `${printed([40, 292, 'Harl paid 7500 pounds.'])} ${patch} ${printed([100, 292, '3100'])}`;
    expect(await pageWith(paint)).toBe(`${KEPT} Harl paid 3100 pounds.`);
  });

  test('only the struck words of a line go', async () => {
    const paint = `${printed([40, 292, 'Harl paid 7500 3100 pounds.'])} 100 503 24 0.5 re f`;
    expect(await pageWith(paint)).toBe(`${KEPT} Harl paid 3100 pounds.`);
  });

  const labels = printed([60, 292, WON]) + ' ' + printed([60, 310, 'Osk lost.']);
  const field = (y: number, value: string) =>
    `<< /Subtype /Widget /FT /Btn /T (${y}) /V /${value} /AS /${value} /Rect [40 ${y} 50 ${y + 10}] /AP << /N << /Yes 6 0 R >> >> >>`;
  test.each([
    ['fields', '', field(499, 'Off') + field(481, 'Yes')],
    ['drawn, with a stroke', '40 499 10 10 re S 40 481 10 10 re S 41 486 m 44 482 l 49 490 l S'],
    ['drawn, with an X', `40 499 10 10 re 40 481 10 10 re S ${printed([42, 310, 'X'])}`],
  ])('of boxes that are %s, only the ticked one counts', async (_, paint, annotations = '') => {
    expect(await pageWith(`${labels} ${paint}`, annotations)).toBe(`${KEPT} - ☒ Osk lost.`);
  });

  test("a field's value is read beside its label", async () => {
    const typed = '<< /Subtype /Widget /FT /Tx /T (a) /V (Ilse Varga) /Rect [100 495 300 513] >>';
    expect(await pageWith(printed([40, 292, 'Winner:']), typed)).toBe(`${KEPT} Winner: Ilse Varga`);
  });
});

describe('Word', () => {
  const run = (text: string, format = '') =>
    `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
  const paragraph = (runs: string, format = '') => `<w:p><w:pPr>${format}</w:pPr>${runs}</w:p>`;
  const won = (format: string, around = '') => paragraph(run(WON, format), around);
  const white = '<w:color w:val="FFFFFF"/>';
  const dark = '<w:shd w:val="clear" w:fill="1F3864"/>';
  const table = (format: string, cell: string) =>
    `<w:tbl><w:tblPr>${format}</w:tblPr><w:tr><w:tc><w:tcPr>${cell}</w:tcPr>${won(white)}</w:tc></w:tr></w:tbl>`;
  const parts = {
    'word/styles.xml': `<w:styles><w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>
      <w:style w:styleId="Heir"><w:basedOn w:val="Gone"/></w:style>
      <w:style w:styleId="Greek"><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr></w:style>
      <w:style w:styleId="Banded"><w:tblStylePr><w:tcPr>${dark}</w:tcPr></w:tblStylePr></w:style></w:styles>`,
    'word/numbering.xml': `<w:numbering><w:abstractNum w:abstractNumId="7"><w:lvl w:ilvl="0"><w:lvlText w:val="\uf0a8"/>
      <w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num></w:numbering>`,
  };
  const bodyWith = (more: string) => wordsOf('a.docx', wordOf(paragraph(run(KEPT)) + more, parts));

  test.each([
    ['struck by its own style', won('<w:rStyle w:val="Heir"/>')],
    ["struck by its paragraph's style", won('', '<w:pStyle w:val="Gone"/>')],
    ['white', won(white)],
    ['white in a plain table', table('', '')],
    ['the colour of its shading', won('<w:color w:val="1F3864"/>', dark)],
    ['highlighted in black', won('<w:highlight w:val="black"/>')],
    ['tiny', won('<w:sz w:val="2"/>')],
    ['in a list of empty boxes', won('', '<w:numPr><w:numId w:val="1"/></w:numPr>')],
  ])('what is %s is left out', async (_, more) => {
    expect(await bodyWith(more)).toBe(KEPT);
  });

  test.each([
    ['no longer struck', won('<w:rStyle w:val="Gone"/><w:strike w:val="0"/>')],
    ['white on shading', won(white, dark)],
    ['of automatic colour on black', won('<w:shd w:val="clear" w:fill="000000"/>')],
    ['white in a dark cell', table('', dark)],
    ['white in a styled table', table('<w:tblStyle w:val="Banded"/>', '')],
    ['white in a text box', paragraph(`<w:r><w:txbxContent>${won(white)}</w:txbxContent></w:r>`)],
    [
      'white beside a floating picture',
      paragraph('<w:r><wp:anchor behindDoc="1"/></w:r>') + won(white),
    ],
  ])('what is %s stays', async (_, more) => {
    expect(await bodyWith(more)).toBe(BOTH);
  });

  test.each([
    ['µ', run('m', '<w:rFonts w:ascii="Symbol"/>')],
    ['µ≥5', run('\uf06d\uf0b35', '<w:rStyle w:val="Greek"/>')],
    [
      'Ω∑∫',
      ['F057', 'F0E5', 'F0F2']
        .map((code) => `<w:r><w:sym w:font="Symbol" w:char="${code}"/></w:r>`)
        .join(''),
    ],
    ['→', run('à', '<w:rFonts w:ascii="Wingdings"/>')],
  ])('a symbol font shows %s', async (shown, runs) => {
    expect(await bodyWith(paragraph(runs))).toBe(`${KEPT} ${shown}`);
  });

  test.each<[string, (on: number) => string]>([
    [
      'form field',
      (on) =>
        `<w:r><w:fldChar><w:ffData><w:checkBox><w:default w:val="${1 - on}"/><w:checked w:val="${on}"/></w:checkBox></w:ffData></w:fldChar></w:r>`,
    ],
    [
      'content control',
      (on) =>
        `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="${on}"/></w14:checkbox></w:sdtPr><w:sdtContent>${run('?')}</w:sdtContent></w:sdt>`,
    ],
    [
      'Wingdings sign',
      (on) => `<w:r><w:sym w:font="Wingdings" w:char="${on ? 'F0FE' : 'F0A8'}"/></w:r>`,
    ],
    ['Wingdings 2 letter', (on) => run(on ? 'R' : '£', '<w:rFonts w:ascii="Wingdings 2"/>')],
  ])('only a ticked %s counts', async (_, box) => {
    const form = paragraph(box(0) + run(WON)) + paragraph(box(1) + run('Osk lost.'));
    expect(await bodyWith(form)).toBe(`${KEPT} ☒ Osk lost.`);
  });
});

describe.each(['a.html', 'a.md'])('%s', (name) => {
  const pageWith = (more: string) => wordsOf(name, `<p>${KEPT}</p>\n${more}`);
  const styled = (style: string) => `<p style="${style}">${WON}</p>`;
  const ruled = (sheet: string) =>
    `<style>${sheet}</style>\n<div id="a"><p class="b c">${WON}</p></div>`;

  test.each([
    styled('TEXT-DECORATION: red line-through'),
    styled('color: #fefefe'),
    styled('color: navy; background: rgb(0, 0, 128)'),
    styled('color: transparent'),
    styled('opacity: 0'),
    styled('font: 1px serif'),
    styled('position: absolute; left: -9999px'),
    styled('height: 0; overflow: hidden'),
    ruled('div { text-decoration-line: line-through } p { text-decoration: none }'),
    ruled('#a > .b { display: none } .b.c { display: block }'),
    ruled('.b { visibility: hidden !important } #a p { visibility: visible }'),
    ruled(
      ':root { --paper: white } @media screen and (min-width: 40em) { .c { color: var(--paper) } }',
    ),
    ruled('p:unknown { color: red } .b { font-size: 0 }'),
    `<p>${WON.replace(/./g, '$&\u0336')}</p>`,
    `<font color="white">${WON}</font>`,
    `<div aria-hidden="true">${WON}</div>`,
    `<p><input type="checkbox"> ${WON}</p>`,
    `<p><label for="a">${WON}</label><input id="a" type="radio"></p>`,
    `<div><input type="checkbox"></div><div>${WON}</div>`,
    `<p role="checkbox" aria-checked="false">${WON}</p>`,
  ])('%s is left out', async (more) => {
    expect(await pageWith(more)).toBe(KEPT);
  });

  test.each([
    styled('color: white; background-color: #123'),
    styled('color: white; background: url(a.png)'),
    styled('opacity: 0; animation: appear 1s'),
    ruled('#a { background: black } .b { color: white }'),
    ruled('#a { font-size: 0; visibility: hidden } .b { font-size: 14px; visibility: visible }'),
    ruled('.b { display: none } .c { display: block }'),
    ruled(
      '@media print { .b { display: none } } @media (max-width: 600px) { .c { display: none } }',
    ),
    ruled('.b:hover, .b::after, .b:before, .d { text-decoration: line-through }'),
    `<p aria-hidden="true">${WON}</p>`,
  ])('%s stays', async (more) => {
    expect(await pageWith(more)).toBe(BOTH);
  });

  test('the Symbol font is translated', async () => {
    expect(await pageWith('<p>40 <span style="font-family:Symbol">m</span>g</p>')).toBe(
      `${KEPT} 40 µg`,
    );
  });
});

test.each([
  `<body hidden style="visibility: hidden"><p>${BOTH}`,
  `<body bgcolor="black" text="white"><p>${BOTH}`,
  `<style>body { display: none }</style><script src="show.js"></script><p>${BOTH}`,
  `<link rel="stylesheet" href="dark.css"><p style="color: white">${BOTH}`,
])('a page that is dark, or shown once it has loaded, stays: %s', async (page) => {
  expect(await wordsOf('a.html', page)).toBe(BOTH);
});

test.each([
  ['- [ ] Harl won.\n- [x] Osk lost.', '- ☒ Osk lost.'],
  ['1. [ ] Harl won.\n\nIt is over.', 'It is over.'],
  ['□ Harl won. It was close.\n\nIt is over.', 'It is over.'],
  ['It is over. Harl won ☐', 'It is over.'],
  ['Rating: ☐ good ☒ poor ☐ unknown', 'Rating: ☒ poor'],
  ['Rating: good ☐ poor ☑', 'Rating: ☒ poor'],
  ['It is over. Harl won. ☐ Yes ☒ No', 'It is over.'],
  ['It is over. Harl won. Yes ☐ No ☒', 'It is over.'],
  ['Harl won.\n\n☐ Yes\n\n☒ No\n\nIt is over.', 'It is over.'],
  ['Harl won. ☒ Yes ☐ No', 'Harl won. ☒ Yes'],
  ['It is over. Harl won. ☐ Yes ☐ No', 'It is over.'],
  ['It is over.\n\nHarl won.\n\n☐ Yes ☐ No', 'It is over.'],
  ['|Item|Met|\n|-|-|\n|Harl won.|☐|\n|Osk lost.|☒|', '- Item: Osk lost.; Met: ☒'],
  [
    '|Item|Yes|No|Note|\n|-|-|-|-|\n|Harl won.|☐|☒|Late|\n|Osk lost.|☒|☐|Early|',
    '- Item: Osk lost.; Yes: ☒; Note: Early',
  ],
  ['❑ Harl won.', '❑ Harl won.'],
  ['❑ Harl won.\n\n☑ Osk lost.', '☒ Osk lost.'],
  [
    'The court "held [ ] that" clause (x) applies.',
    'The court "held [ ] that" clause (x) applies.',
  ],
])('a form asserts only what is ticked: %j', async (form, text) => {
  expect(await wordsOf('a.md', form)).toBe(text);
});
