import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import regexp from 'eslint-plugin-regexp';
import ts from 'typescript-eslint';

/** A folder of src/ imports only from those after it. */
const layers = [
  'editor',
  'cli',
  'mcp',
  'jobs',
  'evaluation',
  'store',
  'assistant',
  'prompts',
  'models',
  'importers',
  'leetcode',
  'differential',
  'inputs',
  'judge',
  'execution',
  'runners',
  'workspace',
  'languages',
  'sandbox',
  'problem',
];

const layerRules = layers.slice(1).map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: [{ name: 'vscode', message: 'Only src/editor imports vscode.' }],
        patterns: [
          {
            regex: `^(\\.\\./)+(${layers.slice(0, index + 1).join('|')})/`,
            message: `src/${layer} imports only from the layers below it (docs/architecture.md).`,
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', 'dist-test', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['{src,scripts,webview}/**/*.{ts,mts,tsx}'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { regexp },
    rules: {
      eqeqeq: 'error',
      // Patterns read what users, sites and programs write, which may be one long run of a character.
      'regexp/no-super-linear-backtracking': 'error',
      'regexp/no-super-linear-move': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  layerRules,
  {
    files: ['src/{editor,cli,mcp}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: [
            'ImportDeclaration[source.value=/judge.workbench$/]',
            'MemberExpression[property.name!=close]:matches([object.name=workbench], [object.property.name=workbench], [object.callee.property.name=workbench])',
          ].join(),
          message: 'A shell calls a job, and only jobs use the workbench (docs/architecture.md).',
        },
      ],
    },
  },
  {
    files: ['**/*.cjs'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['webview/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '/src/', allowTypeImports: true, message: 'The webview shares only types with src/.' },
          ],
        },
      ],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
