// The package's entry in a browser. It must export what `./node` does.
import { openInBrowser } from './open-browser';
import { plumblineOf } from './plumbline';
import { Session } from './session';
import type { Plumbline, PlumblineOptions } from './types';

export { PlumblineError } from '../failure';

export function createPlumbline(options: PlumblineOptions = {}): Plumbline {
  return plumblineOf(new Session(openInBrowser, options));
}
