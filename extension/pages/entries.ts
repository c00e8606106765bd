/** Each gets an HTML file of its name. `offscreen/access.ts` says what each may ask of the engine. */
export const PAGES = {
  card: 'extension/pages/card.tsx',
  debate: 'extension/pages/debate/main.tsx',
  draft: 'extension/pages/draft/main.tsx',
  history: 'extension/pages/history/main.tsx',
  library: 'extension/pages/library/main.tsx',
  names: 'extension/pages/names/main.tsx',
  panel: 'extension/pages/panel/main.tsx',
  reader: 'extension/pages/reader.tsx',
  setup: 'extension/pages/setup/main.tsx',
  traces: 'extension/pages/traces/main.tsx',
};
