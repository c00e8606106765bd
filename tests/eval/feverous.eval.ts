import type { Evaluation } from './support';
import { measureVerdicts } from './verdicts';

export default ((folders) => measureVerdicts(folders, 'feverous')) satisfies Evaluation;
