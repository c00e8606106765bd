// Installing the models is slow, so one profile goes through all of these, in this order.
import { RUNS_ALL } from '../support/extent';
import './journey/first-run';
import './journey/no-key';

if (RUNS_ALL) await import('./journey/further');
