import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Context } from 'mocha';
import which from 'which';
import { requires } from '../../support/requires';
import { scratchFolder } from '../../support/scratch';

const packages = path.resolve(__dirname, '../../packages/node_modules');

export const withPackages = (root: string) =>
  symlinkSync(packages, path.join(root, 'node_modules'), 'junction');

export const needsPackages = (context: Context) =>
  requires(context, existsSync(packages), 'Jest, Mocha, Vitest and React', 'npm ci --prefix test/packages');

export const needsModule = (name: string) => (context: Context) =>
  requires(context, spawnSync('python3', ['-c', `import ${name}`]).status === 0, name, `pip install ${name}`);

export const pom = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId>
  <artifactId>twice</artifactId>
  <version>1</version>
  <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
  </dependencies>
</project>
`;

export const gradleBuild = `plugins { id 'java' }
repositories { mavenCentral() }
dependencies { testImplementation 'junit:junit:4.13.2' }
`;

/** Assay runs these offline, so the user's own first run has to download what the tests need. */
export function needsBuildTool(program: 'mvn' | 'gradle', files: Record<string, string>) {
  return (context: Context) => {
    requires(context, which.sync(program, { nothrow: true }), program, `apt-get install maven gradle`);
    context.timeout(600_000);
    const flags = program === 'gradle' ? ['--no-daemon'] : [];
    execFileSync(program, ['--quiet', ...flags, 'test'], { cwd: scratchFolder(files), stdio: 'pipe' });
  };
}
