// Runs a command under Landlock, seccomp and resource limits, and outlives nothing that it starts.
//
//   launcher --abi
//   launcher --parent PID --scratch DIR [--output DIR] [--writable DIR]... [--unlisted DIR]
//            [--read PATH]... [--device PATH]...
//            [--data BYTES] [--stack BYTES] [--fsize BYTES] [--nproc COUNT] -- COMMAND...
//
// The first process stays outside the sandbox as its warden. A death by signal n is status 128 + n.

#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <linux/capability.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "seccomp.h"

// Landlock's interface is spelled out here, since the build machine's headers may be older than the user's kernel.
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { QUERY_ABI = 1, RULE_PATH_BENEATH = 1, SCOPE_SIGNAL = 2 };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  FIRST_ABI_RIGHTS = (1 << 13) - 1,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
};
struct ruleset { uint64_t files, network, scopes; };
struct __attribute__((packed)) path_rule { uint64_t rights; int32_t descriptor; };

enum { NOT_STARTED = 127 };

static char **options;  // Pairs of a name and a value, up to `command`.
static char **command;

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "launcher: %s: %s\n", what, strerror(errno));
  _exit(NOT_STARTED);
}

#include "attributes.h"

static const char *option(const char *name) {
  for (char **pair = options; pair + 1 < command; pair += 2)
    if (strcmp(pair[0], name) == 0) return pair[1];
  return NULL;
}

static int landlock_abi(void) {
  long abi = syscall(CREATE_RULESET, NULL, 0, QUERY_ABI);
  require(abi > 0, "this kernel offers no Landlock");
  return (int)abi;
}

static void allow(int ruleset, const char *name, uint64_t rights) {
  for (char **pair = options; pair + 1 < command; pair += 2) {
    if (strcmp(pair[0], name) != 0) continue;
    struct stat status;
    int descriptor = open(pair[1], O_PATH | O_CLOEXEC);
    require(descriptor >= 0 && fstat(descriptor, &status) == 0, pair[1]);
    struct path_rule rule = {S_ISDIR(status.st_mode) ? rights : rights & FILE_RIGHTS, descriptor};
    require(syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0) == 0, pair[1]);
    close(descriptor);
  }
}

static void restrict_files(int abi) {
  uint64_t all = FIRST_ABI_RIGHTS | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0);
  struct ruleset handled = {.files = all, .scopes = abi >= 6 ? SCOPE_SIGNAL : 0};
  int ruleset = (int)syscall(CREATE_RULESET, &handled, sizeof handled, 0);
  require(ruleset >= 0, "creating the Landlock rules");
  allow(ruleset, "--read", EXECUTE | READ_FILE | READ_DIR);
  allow(ruleset, "--device", all & FILE_RIGHTS & ~EXECUTE);
  allow(ruleset, "--scratch", all);
  allow(ruleset, "--output", all);
  allow(ruleset, "--writable", all);
  allow(ruleset, "--unlisted", all & ~(READ_DIR | EXECUTE));
  require(syscall(RESTRICT_SELF, ruleset, 0) == 0, "enforcing the Landlock rules");
  close(ruleset);
}

// Whether a real path lies inside a folder that the command may write in.
static int may_write(const char *place) {
  char folder[PATH_MAX];
  for (char **pair = options; pair + 1 < command; pair += 2) {
    int is_writable = !strcmp(*pair, "--scratch") || !strcmp(*pair, "--output") || !strcmp(*pair, "--writable");
    if (!is_writable || !realpath(pair[1], folder)) continue;
    if (strncmp(place, folder, strlen(folder)) == 0 && place[strlen(folder)] == '/') return 1;
  }
  return 0;
}

static void limit(int resource, const char *value) {
  if (!value) return;
  struct rlimit bounds;
  require(getrlimit(resource, &bounds) == 0, "reading a limit");
  rlim_t wanted = strtoull(value, NULL, 10);
  if (wanted < bounds.rlim_max) bounds.rlim_max = wanted;
  bounds.rlim_cur = bounds.rlim_max;
  require(setrlimit(resource, &bounds) == 0, "setting a limit");
}

static void drop_capabilities(void) {
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  struct __user_cap_data_struct none[2] = {{0}};
  require(syscall(SYS_capset, &header, none) == 0, "dropping capabilities");
}

static void run_confined(int calls) {
  int abi = landlock_abi();
  require(setpgid(0, 0) == 0, "making a process group");
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "giving up new privileges");
  restrict_files(abi);
  drop_capabilities();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  limit(RLIMIT_CORE, "0");
  limit(RLIMIT_DATA, option("--data"));
  limit(RLIMIT_STACK, option("--stack"));
  limit(RLIMIT_FSIZE, option("--fsize"));
  limit(RLIMIT_NPROC, option("--nproc"));
  require(restrict_calls(abi < 3) == 0, "installing the seccomp filter");
  int diverted = divert_attribute_calls();
  if (diverted < 0) close(calls);
  else dup3(diverted, calls, O_CLOEXEC), close(diverted);
  execv(command[0], command);
  require(0, command[0]);
}

// Answers the command's calls until one of the awaited signals comes.
static int next_signal(int signals, int calls) {
  struct pollfd watched[] = {{signals, POLLIN, 0}, {calls, POLLIN, 0}};
  while (poll(watched, 2, -1) < 0 || !watched[0].revents) {
    if (watched[1].revents & POLLIN) answer_attribute_call(calls, may_write);
    else if (watched[1].revents) watched[1].fd = -1;
  }
  struct signalfd_siginfo received;
  return read(signals, &received, sizeof received) > 0 ? (int)received.ssi_signo : SIGTERM;
}

// Waits until the command ends or we are told to stop, then ends its group, which nothing can leave.
static int keep_watch(pid_t leader, int signals, int calls) {
  siginfo_t ended = {0};
  while (ended.si_pid != leader && next_signal(signals, calls) != SIGTERM) {
    // The leader is reaped last, so that its number cannot pass to another group before the kill.
    for (;;) {
      ended.si_pid = 0;
      waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
      if (ended.si_pid == 0 || ended.si_pid == leader) break;
      waitpid(ended.si_pid, NULL, 0);
    }
  }
  kill(-leader, SIGKILL);
  int status = 0;
  waitpid(leader, &status, 0);
  while (wait(NULL) > 0) continue;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

// A linker marks its product executable with chmod, which does nothing where the calls cannot be diverted.
static void mark_programs(const char *output) {
  DIR *folder = opendir(output);
  if (!folder) return;
  for (struct dirent *entry; (entry = readdir(folder));) {
    int file = openat(dirfd(folder), entry->d_name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) continue;
    char magic[4];
    if (read(file, magic, 4) == 4 && memcmp(magic, "\177ELF", 4) == 0) fchmod(file, 0755);
    close(file);
  }
  closedir(folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  remove(path);
  return 0;
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--abi") == 0) return printf("%d\n", landlock_abi()) < 0;

  options = command = argv + 1;
  while (command[0] && command[1] && strcmp(command[0], "--") != 0) command += 2;
  errno = EINVAL;
  require(command[0] && *++command && option("--parent") && option("--scratch"), "reading the arguments");
  pid_t parent = atoi(option("--parent"));

  sigset_t awaited, inherited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  sigprocmask(SIG_BLOCK, &awaited, &inherited);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  int status = NOT_STARTED;
  if (getppid() == parent) {
    int signals = signalfd(-1, &awaited, SFD_CLOEXEC), calls = open("/dev/null", O_RDONLY | O_CLOEXEC);
    require(signals >= 0 && calls >= 0, "keeping watch");
    // Until the command starts, we wait and share our descriptors, so that it can leave us the one for its calls.
    pid_t leader = (pid_t)syscall(SYS_clone, CLONE_FILES | CLONE_VFORK | SIGCHLD, 0, 0, 0, 0);
    require(leader >= 0, "starting a process");
    if (leader == 0) {
      sigprocmask(SIG_SETMASK, &inherited, NULL);
      run_confined(calls);
    }
    drop_capabilities();
    status = keep_watch(leader, signals, calls);
  }

  if (option("--output")) mark_programs(option("--output"));
  if (getppid() != parent) nftw(option("--scratch"), remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  return status;
}
