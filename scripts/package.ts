import { buildAll } from './lib/build-all';
import { packageExtension } from './lib/package-extension';
import { main } from './lib/shell';

await main(async () => {
  await buildAll();
  for (const path of packageExtension('dist/packages')) console.log(path);
});
