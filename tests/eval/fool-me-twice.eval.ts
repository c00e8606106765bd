import { searchAndJudge } from './checking';
import type { Evaluation } from './support';

export default ((folders) => searchAndJudge(folders, 'fool-me-twice')) satisfies Evaluation;
