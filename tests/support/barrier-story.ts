// A short story with one wrong figure, one misquote and one fact that no source has.

export const RIGHT = 'The Ammer flood barrier was completed in 2023.';
export const WRONG = 'Building the barrier cost £84 million.';
export const MISQUOTE = '“We will never raise the harbour dues this year,” said Ilse Varga.';
export const UNSOURCED = 'The Osk ferry carried 40,000 passengers in 2018.';
export const STORY = [RIGHT, WRONG, MISQUOTE, UNSOURCED];

export const AUDIT = `${RIGHT} Building the barrier cost £48 million.`;
export const HEARING = [
  'Tom Brandt: Will the dues go up?',
  'Ilse Varga: We will not raise the harbour dues this year.',
  'Tom Brandt: Thank you.',
  'Ilse Varga: You are welcome.',
].join('\n');
