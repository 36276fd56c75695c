const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['bin/', '**/testdata/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ['**/*.cjs', '**/*.mjs', 'internal/export/templates/**'], languageOptions: { globals: globals.node } },
  // Playwright reads a fixture's needs from its first parameter, which may be {}.
  { files: ['internal/export/templates/playwright/**'], rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  // These run in the interpreter of flows' scripts, which is neither a browser nor Node.
  { files: ['internal/script/*.js'], languageOptions: { sourceType: 'script' } },
  // These files are joined into one script, in which tsc finds what is undefined.
  {
    files: ['internal/device/web/page/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-undef': 'off', 'no-unused-vars': ['error', { vars: 'local' }] },
  },
];
