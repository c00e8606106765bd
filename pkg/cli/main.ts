#!/usr/bin/env node
import { CommanderError } from 'commander';
import { PlumblineError } from '../failure';
import { program } from './program';
import { EXIT_USAGE, reportFailure } from './terminal';

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 0 : 1),
);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  else if (error instanceof PlumblineError) reportFailure(error.failure);
  else throw error;
}
