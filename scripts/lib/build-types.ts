// The package's declarations: those of its entries, and of whatever they mention.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, Stop } from './shell';
import { rebuildIfStale } from './stale';

const OUTPUT = 'dist/types';
/** Below `pkg`, without their endings. */
const ENTRIES = ['api/node', 'embed/element', 'viewer/viewer'];
const RELATIVE_IMPORT = /(?<=from ')\.[^']+(?=')/g;

export async function buildTypes(): Promise<void> {
  const inputs = ['pkg', 'package-lock.json', 'scripts/lib/build-types.ts'];
  await rebuildIfStale({ inputs, output: OUTPUT }, async () => {
    const { default: typescript } = await import('typescript');
    rmSync(join(root, OUTPUT), { recursive: true, force: true });
    const modules = new Set(ENTRIES);
    for (const name of modules) {
      const fileName = join(root, 'pkg', `${name}.ts`);
      if (!existsSync(fileName))
        throw new Stop(`The public types mention ${name}, which is not a .ts file.`);
      // File by file, which takes a moment where checking the whole project takes many seconds.
      const { outputText, diagnostics: [fault] = [] } = typescript.transpileDeclaration(
        readFileSync(fileName, 'utf8'),
        { fileName, reportDiagnostics: true },
      );
      if (fault) {
        const reason = typescript.flattenDiagnosticMessageText(fault.messageText, ' ');
        throw new Stop(`${fileName} has no declarations: ${reason}`);
      }
      const declarations = outputText.replace(RELATIVE_IMPORT, (path) => {
        modules.add(join(dirname(name), path));
        // Node's own resolution wants the ending.
        return `${path}.js`;
      });
      const target = join(root, OUTPUT, `${name}.d.ts`);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, declarations);
    }
  });
}
