import { Command } from 'commander';
import manifest from '../../package.json';
import { addBatchCommand } from './batch';
import { addCheckCommand } from './check';
import { addClaimsCommand } from './claims';
import { addDeliberationCommands } from './deliberation';
import { addDomainCommands } from './domains';
import { addDraftCommand } from './draft';
import { addEvalCommand } from './eval';
import { addHistoryCommands } from './history';
import { addLibraryCommands } from './library';
import { addNamesCommands } from './names';
import { addReportCommands } from './reports';
import { addSourceCommands } from './source-commands';
import { addTraceCommands } from './trace';

export const program = new Command('plumbline')
  .description('Checks factual claims against evidence, and audits every citation.')
  .version(manifest.version)
  .showHelpAfterError('Run it with --help to see the options.')
  .exitOverride();
addCheckCommand(program);
addDraftCommand(program);
addClaimsCommand(program);
addDeliberationCommands(program);
addLibraryCommands(program);
addNamesCommands(program);
addSourceCommands(program);
addDomainCommands(program);
addHistoryCommands(program);
addReportCommands(program);
addTraceCommands(program);
addBatchCommand(program);
addEvalCommand(program);
