import { fstatSync, writeFileSync } from 'node:fs';
import { fail } from '../failure';
import { causeOf, codeOf } from '../storage/errors';
import { reportFailure } from './terminal';

/** Ends the command, with the cause, as soon as a result cannot be printed whole. */
export function guardStandardOutput(): void {
  const { stdout } = process;
  // Node does not notice when a file takes only a part of one write.
  if (fstatSync(stdout.fd).isFile())
    stdout._write = (chunk: Buffer, _, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  stdout.on('error', (error) => {
    // A reader such as `head` may leave early.
    if (codeOf(error) === 'EPIPE') process.exit(0);
    const message = `Standard output cannot be written: ${causeOf(error)}.`;
    reportFailure(fail('storage', message, 'What was printed is not whole. Run it again.').failure);
    process.exit();
  });
}
