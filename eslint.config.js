import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['web/**', 'tests/**', 'examples/**', 'players/**'], languageOptions: { globals: globals.browser } },
  { files: ['assets/**', 'scripts/**', 'tests/**'], languageOptions: { globals: globals.node } },
];
