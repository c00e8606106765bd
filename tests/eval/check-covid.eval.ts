import type { Evaluation } from './support';
import { measureVerdicts } from './verdicts';

export default ((folders) => measureVerdicts(folders, 'check-covid')) satisfies Evaluation;
