import { existsSync } from 'node:fs';
import path from 'node:path';
import { cachePath } from '../../../src/paths';
import { cleanEnv } from '../../support/cli';
import { requires } from '../../support/requires';
import { scratchFolder, within } from '../../support/scratch';

export const root = path.resolve(__dirname, '../../..');
export const vsix = path.join(root, 'assay.vsix');

export function requireVsix(context) {
  requires(context, existsSync(vsix), 'the packaged extension', 'npm run package');
}

const quiet = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.tips.enabled': false,
  'window.dialogStyle': 'custom',
  'files.simpleDialog.enable': true,
  'files.autoSave': 'off',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: false },
  'workbench.reduceMotion': 'on',
  'telemetry.telemetryLevel': 'off',
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'typescript.disableAutomaticTypeAcquisition': true,
  'typescript.tsserver.useSyntaxServer': 'always',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'security.workspace.trust.startupPrompt': 'never',
};

export interface ProfileOptions {
  /** Assay's own user settings. */
  settings?: object;
  files?: Record<string, string>;
  env?: object;
}

/** A clean profile and workspace. It has none of the user's keys or cookies. */
export function newProfile({ settings = {}, files = {}, env = {} }: ProfileOptions, overrides = {}) {
  const profile = scratchFolder({
    'data/User/settings.json': JSON.stringify({ ...quiet, ...settings, ...overrides }),
    // A server reads settings of machine scope from here.
    'data/Machine/settings.json': JSON.stringify(settings),
  });
  const inherited = Object.entries(cleanEnv).filter(
    ([name]) => !/^(VSCODE|ELECTRON|NODE_OPTIONS)/.test(name),
  );
  return {
    profile,
    workspace: path.join(scratchFolder(within('workspace', { '.keep': '', ...files })), 'workspace'),
    env: {
      ...Object.fromEntries(inherited),
      ASSAY_DATA_DIR: path.join(profile, 'assay'),
      ASSAY_CACHE_DIR: cachePath(),
      ...env,
    },
  };
}
