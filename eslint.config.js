import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'target', 'pkg/core-types.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['{pkg,extension,www,scripts}/**/*.{ts,tsx,mjs}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    // The type checker knows the globals of each place better.
    rules: { 'no-undef': 'off' },
  },
);
