import { existsSync } from 'node:fs';
import path from 'node:path';
import { ViewColumn, window } from 'vscode';
import { reportOf, type Report } from '../../evaluation/report/report';
import { readResults } from '../../evaluation/results';
import type { TrialResult } from '../../evaluation/trial';
import { setting } from '../settings';

export async function openReport(folder: string): Promise<void> {
  showReport(await reportFor(await readResults(folder), folder));
}

/** Standings that lie in the folder, or in that of a comparison's set, rank the models in that contest. */
export function reportFor(results: TrialResult[], folder: string): Promise<Report> {
  const isOne = path.basename(path.dirname(folder)) === 'comparisons';
  const standings = [folder, ...(isOne ? [path.resolve(folder, '../..')] : [])]
    .flatMap((place) => ['standings.csv', 'standings.json'].map((name) => path.join(place, name)))
    .find((file) => existsSync(file));
  return reportOf(results, {
    prices: setting('comparison.prices'),
    cutoffs: setting('comparison.cutoffs'),
    rules: setting('comparison.contestRules'),
    standings,
  });
}

export function showReport({ html }: Report): void {
  const options = { enableFindWidget: true, localResourceRoots: [] };
  window.createWebviewPanel('assay.report', 'Comparison', ViewColumn.Active, options).webview.html = html;
}
