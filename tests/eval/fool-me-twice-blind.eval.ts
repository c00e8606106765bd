import type { Evaluation } from './support';
import { measureVerdicts } from './verdicts';

export default ((folders) =>
  measureVerdicts(folders, 'fool-me-twice', { blind: true })) satisfies Evaluation;
