/** A small project for each test runner. Its first file is the code, and its second is the test. */
export interface TestProject {
  name: string;
  files: Record<string, string>;
  /** How its user runs that test. */
  command: string;
  /** Whether it uses the packages of test/packages. */
  hasPackages?: boolean;
  /** How many files of data the repository holds besides. */
  dataFiles?: number;
}

const python = {
  'twice.py': 'def twice(n):\n    return n * 2\n',
  'test_twice.py': 'from twice import twice\n\ndef test_three():\n    assert twice(3) == 6\n',
};
const node = (header: string, script: string): Record<string, string> => ({
  'twice.js': 'exports.twice = (n) => n * 2;\n',
  'twice.test.js': `${header}\nconst { twice } = require('./twice');\nit('three', () => require('assert').equal(twice(3), 6));\n`,
  'package.json': JSON.stringify({ scripts: { test: script } }),
});
const goPackages = Array.from({ length: 20 }, (_, at) => `part${at}`);
const java = {
  'src/main/java/Twice.java': 'class Twice { static int of(int n) { return n * 2; } }\n',
  'src/test/java/TwiceTest.java':
    'public class TwiceTest { @org.junit.Test public void three() { org.junit.Assert.assertEquals(6, Twice.of(3)); } }\n',
};

export const testProjects: TestProject[] = [
  { name: 'pytest', files: python, command: 'python3 -m pytest test_twice.py' },
  {
    name: 'pytest among 100,000 files',
    files: python,
    command: 'python3 -m pytest test_twice.py',
    dataFiles: 100_000,
  },
  {
    name: 'unittest',
    files: {
      ...python,
      'test_twice.py':
        'import unittest\nfrom twice import twice\n\nclass Twice(unittest.TestCase):\n    def test_three(self):\n        self.assertEqual(twice(3), 6)\n',
    },
    command: 'python3 -m unittest test_twice.py',
  },
  {
    name: 'Django',
    files: {
      ...python,
      'test_twice.py':
        'from django.test import SimpleTestCase\nfrom twice import twice\n\nclass Twice(SimpleTestCase):\n    def test_three(self):\n        self.assertEqual(twice(3), 6)\n',
      'manage.py':
        'import django.conf, django.core.management\ndjango.conf.settings.configure()\ndjango.core.management.execute_from_command_line()\n',
    },
    command: 'python3 manage.py test test_twice',
  },
  {
    name: 'node:test',
    files: node("const { it } = require('node:test');", 'node --test'),
    command: 'node --test twice.test.js',
  },
  {
    name: 'Jest',
    files: node('', 'jest'),
    command: 'node_modules/.bin/jest twice.test.js',
    hasPackages: true,
  },
  {
    name: 'Mocha',
    files: node('', 'mocha'),
    command: 'node_modules/.bin/mocha twice.test.js',
    hasPackages: true,
  },
  {
    name: 'Vitest',
    files: node('', 'vitest --globals'),
    command: 'node_modules/.bin/vitest run --globals twice.test.js',
    hasPackages: true,
  },
  {
    name: 'go test, with 20 packages',
    files: {
      'twice.go': `package twice\n\n${goPackages.map((it) => `import _ "twice/${it}"\n`).join('')}\nfunc Twice(n int) int { return n * 2 }\n`,
      'twice_test.go':
        'package twice\n\nimport "testing"\n\nfunc TestThree(t *testing.T) { if Twice(3) != 6 { t.Fail() } }\n',
      'go.mod': 'module twice\n\ngo 1.21\n',
      ...Object.fromEntries(
        goPackages.map((it) => [
          `${it}/part.go`,
          `package ${it}\n\nimport "net/url"\n\nvar Parse = url.Parse\n`,
        ]),
      ),
    },
    command: 'go test .',
  },
  {
    name: 'cargo test, with serde',
    files: {
      'src/lib.rs':
        '#[derive(serde::Serialize)]\npub struct Row(i32);\npub fn twice(n: i32) -> i32 { n * 2 }\n',
      'tests/twice.rs': '#[test]\nfn three() { assert_eq!(twice::twice(3), 6); }\n',
      'Cargo.toml':
        '[package]\nname = "twice"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nserde = { version = "1", features = ["derive"] }\n',
    },
    command: 'cargo test --test twice',
  },
  {
    name: 'Maven',
    files: {
      ...java,
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>twice</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies></project>`,
    },
    command: 'mvn test -Dtest=TwiceTest',
  },
  {
    name: 'Gradle, without its daemon',
    files: {
      ...java,
      'build.gradle':
        "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n",
    },
    command: 'gradle --no-daemon test --tests TwiceTest',
  },
];
