// Landlock does not govern the permissions and times of files. The kernel therefore hands those calls to the warden,
// which makes them itself where the command may write. Elsewhere they report success and do nothing.

#include <limits.h>
#include <sys/ioctl.h>

#ifndef SYS_chmod
#define SYS_chmod SYS_fchmod  // AArch64 has only the other two.
#endif

// Gives the descriptor on which the calls arrive, or -1 where a container already listens to this process.
static int divert_attribute_calls(void) {
  struct sock_filter filter[] = {
      LOAD(nr),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_chmod, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fchmod, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fchmodat, 1, 0),
      UNLESS(BPF_JEQ, SYS_utimensat, 1),
      RETURN(SECCOMP_RET_USER_NOTIF),
      ALLOW,
  };
  struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
  int calls = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
  if (calls >= 0) return calls;
  filter[program.len - 2] = (struct sock_filter)FAIL(0);
  require(install(filter, sizeof filter) == 0, "installing the seccomp filter");
  return -1;
}

// Reads less where the caller's memory ends, and nothing at a null address.
static ssize_t read_memory(pid_t caller, uint64_t address, void *into, size_t bytes) {
  char file[64];
  snprintf(file, sizeof file, "/proc/%d/mem", caller);
  int memory = open(file, O_RDONLY);
  ssize_t length = pread(memory, into, bytes, (off_t)address);
  close(memory);
  return length;
}

// Opens what the caller means by a descriptor and a name. With no name, that is the descriptor's own file.
static int open_target(pid_t caller, int descriptor, const char *name, int flags) {
  char file[PATH_MAX + 64];
  const char *slash = *name ? "/" : "";
  if (strncmp(name, "/proc/self/", 11) == 0) snprintf(file, sizeof file, "/proc/%d/%s", caller, name + 11);
  else if (*name == '/') snprintf(file, sizeof file, "%s", name);
  else if (descriptor == AT_FDCWD) snprintf(file, sizeof file, "/proc/%d/cwd/%s", caller, name);
  else snprintf(file, sizeof file, "/proc/%d/fd/%d%s%s", caller, descriptor, slash, name);
  return open(file, O_PATH | (flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0));
}

// The file is opened once, and that descriptor is both checked and changed, so no link can be swapped in between.
static int make_attribute_call(const struct seccomp_notif *call, int (*may_write)(const char *)) {
  const __u64 *args = call->data.args;
  const int number = call->data.nr, is_touch = number == SYS_utimensat;
  int descriptor = (int)args[0];
  uint64_t name_address = args[1], value = args[2];
  if (number == SYS_fchmod) name_address = 0, value = args[1];
  else if (number == SYS_chmod) descriptor = AT_FDCWD, name_address = args[0], value = args[1];

  char name[PATH_MAX] = "", handle[64], place[PATH_MAX] = "";
  struct timespec times[2];
  if (name_address && read_memory(call->pid, name_address, name, sizeof name - 1) <= 0) return 0;
  if (is_touch && value && read_memory(call->pid, value, times, sizeof times) != sizeof times) return 0;
  int target = open_target(call->pid, descriptor, name, is_touch ? (int)args[3] : 0);
  if (target < 0) return errno;

  snprintf(handle, sizeof handle, "/proc/self/fd/%d", target);
  int failed = readlink(handle, place, sizeof place - 1) > 0 && may_write(place) &&
               (is_touch ? utimensat(AT_FDCWD, handle, value ? times : NULL, 0) : chmod(handle, value & 01777));
  int error = failed ? errno : 0;
  close(target);
  return error;
}

static void answer_attribute_call(int calls, int (*may_write)(const char *)) {
  struct seccomp_notif call = {0};
  if (ioctl(calls, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  struct seccomp_notif_resp answer = {.id = call.id, .error = -make_attribute_call(&call, may_write)};
  ioctl(calls, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
