import { searchAndJudge } from './checking';
import type { Evaluation } from './support';

export default ((folders) => searchAndJudge(folders, 'scifact')) satisfies Evaluation;
