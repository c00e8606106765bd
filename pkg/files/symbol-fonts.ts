// Fonts that show other signs than the characters that they are given: "m" in Symbol is µ.

/** From 0x20 to 0x7E, and from 0xA0 to 0xF2. The rest are pieces of tall brackets. */
const SYMBOL = [
  ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼',
  '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑           〉∫',
] as const;

/** Of the picture fonts, the signs that say something. */
const PICTURES: [font: RegExp, signs: Record<string, number[]>][] = [
  [
    /wingdings\W?2/i,
    { '☐': [0x2a, 0xa3], '☒': [0x51, 0x52, 0x53, 0x54], '✓': [0x50], '✗': [0x4f] },
  ],
  [/wingdings\W?3/i, {}],
  [
    /wingdings/i,
    {
      '☐': [0x6f, 0x70, 0xa8],
      '❑': [0x71, 0x72],
      '☒': [0x78, 0xfd, 0xfe],
      '✓': [0xfc],
      '✗': [0xfb],
      '←': [0xdf, 0xe7],
      '→': [0xe0, 0xe8],
      '↑': [0xe1, 0xe9],
      '↓': [0xe2, 0xea],
    },
  ],
  [/webdings/i, { '☐': [0x63], '✓': [0x61], '✗': [0x72] }],
];

export const isSymbol = (font: string): boolean =>
  /^(?:\w{6}\+)?symbol(?:mt)?(?:$|[-,])/i.test(font);

/** What `text` shows in a font. Its codes may have been moved to the private area, from U+F020. */
export function shownIn(font: string, text: string): string {
  if (!isSymbol(font) && !/(?:wing|web)dings/i.test(font)) return text;
  const signs = Object.entries(PICTURES.find(([name]) => name.test(font))?.[1] ?? {});
  return text.replace(/[!-~\xa1-\xff\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    if (code === 0x20) return ' ';
    if (isSymbol(font)) return SYMBOL[0][code - 0x20] ?? SYMBOL[1][code - 0xa0] ?? ' ';
    return signs.find(([, codes]) => codes.includes(code))?.[0] ?? '•';
  });
}
