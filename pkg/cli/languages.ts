// Whether a command reads other languages on the device.
import type { Command } from 'commander';
import { fail } from '../failure';
import type { Core } from '../runtime/core';
import { showLibraryProgress } from './terminal';

export interface LanguageOptions {
  /** Absent, the models are fetched when a text first needs them. */
  otherLanguages?: boolean;
}

export function withLanguageOptions(command: Command): Command {
  return command
    .option('--other-languages', 'get the models for other languages now, not when first needed')
    .option(
      '--no-other-languages',
      'neither use nor get them (env: PLUMBLINE_OTHER_LANGUAGES=off)',
    );
}

export function usesOtherLanguages({ otherLanguages }: LanguageOptions = {}): boolean {
  const named = process.env.PLUMBLINE_OTHER_LANGUAGES || 'on';
  if (named !== 'on' && named !== 'off')
    throw fail('settings', `PLUMBLINE_OTHER_LANGUAGES is "${named}".`, 'Set it to on or off.');
  return otherLanguages ?? named === 'on';
}

export async function fetchLanguagesIfAsked(core: Core, options: LanguageOptions): Promise<void> {
  if (!options.otherLanguages) return;
  const { language_models } = await core.run('setup_info', null);
  if (language_models.every(({ installed }) => installed)) return;
  await core.run('prepare_languages', null, { onEvent: showLibraryProgress });
}
