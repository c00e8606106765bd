import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Role } from '../../pkg/core-types';
import { modelsFolder } from '../../pkg/storage/folders';

/** The environment of a user who has only these models, names no judge, and can download nothing. */
export function homeWith(home: string, roles: Role[]): NodeJS.ProcessEnv {
  mkdirSync(join(home, 'models'), { recursive: true });
  for (const key of readdirSync(modelsFolder())) {
    if (roles.some((role) => key.startsWith(`${role}.`)))
      symlinkSync(join(modelsFolder(), key), join(home, 'models', key));
  }
  return {
    PLUMBLINE_HOME: home,
    PLUMBLINE_JUDGE: undefined,
    PLUMBLINE_MODELS_FROM: join(home, 'nothing'),
  };
}
