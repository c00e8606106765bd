import type { Evaluation } from './support';
import { measureVerdicts } from './verdicts';

export default ((folders) =>
  measureVerdicts(folders, 'scifact', { blind: true })) satisfies Evaluation;
