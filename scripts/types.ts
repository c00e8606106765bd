import { main } from './lib/shell';
import { cargo } from './lib/toolchain';

await main(() => cargo(['test', '--quiet', '--lib', 'typescript_types'], { WRITE_TYPES: '1' }));
