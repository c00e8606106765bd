#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json';
import { PlumblineError } from '../failure';
import { addBatchCommand } from './batch';
import { addCheckCommand } from './check';
import { addClaimsCommand } from './claims';
import { addDeliberationCommands } from './deliberation';
import { addDomainCommands } from './domains';
import { addEvalCommand } from './eval';
import { addHistoryCommands } from './history';
import { addLibraryCommands } from './library';
import { addReportCommands } from './reports';
import { addSourceCommands } from './source-commands';
import { EXIT_USAGE, reportFailure } from './terminal';
import { addTraceCommands } from './trace';

const program = new Command('plumbline')
  .description('Checks factual claims against evidence, and audits every citation.')
  .version(manifest.version)
  .showHelpAfterError('Run it with --help to see the options.')
  .exitOverride();
addCheckCommand(program);
addClaimsCommand(program);
addDeliberationCommands(program);
addLibraryCommands(program);
addSourceCommands(program);
addDomainCommands(program);
addHistoryCommands(program);
addReportCommands(program);
addTraceCommands(program);
addBatchCommand(program);
addEvalCommand(program);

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
