import { type Line, type Run, toLines } from './lines';

const MIN_NUMBERS = 4;

/** Without the numbers in the margin of a bill or a transcript. Ranks and years in a table stay. */
export function withoutLineNumbers(runs: Run[]): Run[] {
  const isNumbered = ({ runs: [first, second] }: Line): boolean =>
    /^\s*\d{1,4}\s*$/.test(first?.text ?? '') &&
    (!first || !second || second.left - first.right > 0.6 * first.size);
  const lines = toLines(runs).filter(isNumbered);
  const margin = lines[Math.floor(lines.length / 2)]?.runs[0];
  const numbered = lines.filter(
    ({ left }) => margin && Math.abs(left - margin.left) < 2 * margin.size,
  );
  const numbers = numbered.map((line) => line.runs[0] as Run);
  const steps = numbers
    .slice(1)
    .map(({ text }, index) => Number(text) - Number(numbers[index]?.text));
  const counts = [1, 5].some((step) => steps.every((given) => given === step));
  // Only prose runs on from line to line, and it has no columns.
  const runOn = numbered.filter(
    ({ runs, cells }) =>
      cells.length <= 2 &&
      /^\p{Ll}\S* \S+ /u.test(
        runs
          .slice(1)
          .map(({ text }) => text)
          .join(' '),
      ),
  );
  if (numbers.length < MIN_NUMBERS || !counts || runOn.length < numbers.length / 4) return runs;
  return runs.filter((run) => !numbers.includes(run));
}
