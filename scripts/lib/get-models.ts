import { clearProgress, showModelProgress } from '../../pkg/cli/terminal';
import { PlumblineError } from '../../pkg/failure';
import { nodeCore } from '../../pkg/runtime/node';
import { Stop } from './shell';

/** Downloads the models that the user's cache lacks. */
export async function getModels(): Promise<void> {
  const core = nodeCore({
    modelsFrom: process.env.PLUMBLINE_MODELS_FROM,
    onModelProgress: showModelProgress,
  });
  try {
    await core.run('prepare_models', null);
    // Others get the name tagger when they first anonymise.
    if (process.env.npm_lifecycle_event === 'test')
      await core.run('anonymize', { text: 'Fetch the tagger.', is_private: true });
  } catch (error) {
    throw error instanceof PlumblineError ? new Stop(error.message) : error;
  } finally {
    core.close();
    clearProgress();
  }
}
