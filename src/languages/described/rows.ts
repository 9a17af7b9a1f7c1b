import { describedLanguage } from '.';
import type { Language } from '../language';

const utf8 = { LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };

export const c = describedLanguage({
  id: 'c',
  name: 'C',
  aliases: ['c99', 'c11', 'c17'],
  extensions: ['c'],
  download: 'https://gcc.gnu.org/install/binaries.html',
  tools: ['gcc', 'clang', 'cc'],
  check: ['${tool}', '-w', '-fsyntax-only', '${source}'],
  build: ['${tool}', '-w', '-O2', '-D${judge}', '${source}', '-o', 'program', '-lm'],
  // New compilers refuse older C, which LeetCode and most contests still take.
  lenientFlags: [
    '-std=gnu11',
    ...['incompatible-pointer-types', 'int-conversion', 'implicit-int', 'implicit-function-declaration'].map(
      (warning) => `-Wno-error=${warning}`,
    ),
  ],
  run: ['${build}/program'],
  proof: '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }',
  input: String.raw`\b(scanf|getchar(_unlocked)?|gets|stdin|STDIN_FILENO)\b|\bread\(0`,
  missing: 'fatal error: .*(No such file|file not found)',
});

export const ruby = describedLanguage({
  id: 'ruby',
  name: 'Ruby',
  aliases: ['rb'],
  extensions: ['rb'],
  lineComment: '#',
  download: 'https://www.ruby-lang.org/en/downloads',
  tools: ['ruby'],
  locate: ['-e', 'print RbConfig.ruby'],
  readable: ['/var/lib/gems'],
  env: { ...utf8, RUBY_THREAD_VM_STACK_SIZE: String(64 * 2 ** 20) },
  check: ['${tool}', '-c', '${source}'],
  run: ['${tool}', '${source}'],
  proof: 'puts 2 * gets.to_i',
  input: String.raw`\b(gets|readlines?|STDIN|ARGF)\b|\$stdin|\$<`,
  missing: 'cannot load such file',
  outOfMemory: 'NoMemoryError',
});

export const php = describedLanguage({
  id: 'php',
  name: 'PHP',
  extensions: ['php'],
  download: 'https://www.php.net/downloads',
  tools: ['php'],
  locate: ['-r', 'echo PHP_BINARY;'],
  // Its extensions are listed there.
  readable: ['/etc/php', '/etc/php.d', '/etc/php.ini'],
  check: ['${tool}', '-d', 'display_errors=stderr', '-d', 'log_errors=0', '-l', '${source}'],
  run: ['${tool}', '-d', 'display_errors=stderr', '-d', 'log_errors=0', '-d', 'memory_limit=-1', '${source}'],
  proof: '<?php echo 2 * (int) fgets(STDIN), "\\n";',
  input: String.raw`\b(STDIN|stdin|readline)\b`,
  missing: String.raw`undefined function (mb_|gmp_|ctype_|bc[a-z]+\()|Failed opening required`,
});

export const r = describedLanguage({
  id: 'r',
  name: 'R',
  aliases: ['rscript'],
  extensions: ['r'],
  lineComment: '#',
  download: 'https://www.r-project.org',
  tools: ['Rscript'],
  readable: ['/etc/R'],
  env: { ...utf8, TZ: 'UTC' },
  check: ['${tool}', '--default-packages=base', '-e', 'invisible(parse(commandArgs(TRUE)))', '${source}'],
  run: ['${tool}', '${source}'],
  proof: 'cat(2 * scan(file("stdin"), quiet = TRUE), "\\n")',
  input: String.raw`\bstdin\b`,
  missing: String.raw`^(Error.*\s+)there is no package called`,
  outOfMemory: 'cannot allocate (vector|memory)',
  slowdown: 2,
  overheadMb: 128,
});

export const bash: Language = {
  ...describedLanguage({
    id: 'bash',
    name: 'Bash',
    aliases: ['sh', 'shell'],
    extensions: ['sh', 'bash'],
    editorId: 'shellscript',
    lineComment: '#',
    fileCase: 'kebab',
    download: 'https://www.gnu.org/software/bash',
    tools: ['bash'],
    env: utf8,
    check: ['${tool}', '-O', 'extglob', '-n', '${source}'],
    run: ['${tool}', '${source}'],
    proof: 'read -r n\necho $((2 * n))',
    input: String.raw`\b(read|readarray|mapfile|stdin|cat|awk|sed|sort|tr|grep|head|tail|wc)\b`,
    // Any other command that is not found is more likely a slip in the script.
    missing: String.raw`\b(bc|dc|gawk|jq|perl|python3?|rev|xxd): command not found`,
  }),
  isShell: true,
};
