#!/usr/bin/env node
import { CommanderError } from 'commander';
import { PlumblineError } from '../failure';
import { program } from './program';
import { guardStandardOutput } from './standard-output';
import { EXIT_USAGE, reportFailure } from './terminal';

guardStandardOutput();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  else if (error instanceof PlumblineError) reportFailure(error.failure);
  else throw error;
}
