import type { JSX } from 'preact';
import type { DayTotals, Totals } from '../../../pkg/core-types';
import { longDate } from '../../../pkg/views/format';
import { duration } from '../time';

const COLUMNS: [keyof Totals, string][] = [
  ['jobs', 'Jobs'],
  ['milliseconds', 'Time'],
  ['searches', 'Searches'],
  ['cache_hits', 'Cache hits'],
  ['llm_calls', 'LLM calls'],
  ['input_tokens', 'Tokens in'],
  ['output_tokens', 'Tokens out'],
  ['errors', 'Errors'],
];

interface Props {
  days: DayTotals[];
  shown: string;
  onShow: (day: string) => void;
}

export function Days({ days, shown, onShow }: Props): JSX.Element {
  return (
    <section class="days" aria-label="Totals by day">
      <table>
        <thead>
          <tr>
            <th scope="col">Day (UTC)</th>
            {COLUMNS.map(([key, name]) => (
              <th key={key} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {days.map(({ day, totals }) => (
            <tr key={day}>
              <th scope="row">
                <button aria-current={day === shown} onClick={() => onShow(day)}>
                  {longDate(day)}
                </button>
              </th>
              {COLUMNS.map(([key]) => (
                <td key={key}>
                  {key === 'milliseconds'
                    ? duration(totals[key])
                    : totals[key].toLocaleString('en')}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
