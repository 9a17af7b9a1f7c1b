// The system calls that would get around Landlock, which governs only the contents of files and folders.

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#if defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#else
#error "The launcher knows the system calls of x86-64 and AArch64 only."
#endif

// Calls from this one on (fchmodat2) are newer than the filter. Libraries fall back when they are missing.
enum { FIRST_UNKNOWN_CALL = 452, OPENAT2 = 437, CLONE3 = 435, IO_URING_SETUP = 425 };

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define UNLESS(test, value, skipped) BPF_JUMP(BPF_JMP | (test) | BPF_K, (value), 0, (skipped))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, (action))
#define FAIL(error) RETURN(SECCOMP_RET_ERRNO | (error))
#define ALLOW RETURN(SECCOMP_RET_ALLOW)

#define DENY(call, error) UNLESS(BPF_JEQ, call, 1), FAIL(error)
// Reports success and does nothing, since compilers call these on their own files and stop if they fail.
#define IGNORE(call) DENY(call, 0)
#define ON_ARGUMENT(call, index, mask, value, if_equal, otherwise)                               \
  UNLESS(BPF_JEQ, call, 5), LOAD(args[index]), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask), \
      UNLESS(BPF_JEQ, value, 1), if_equal, otherwise
#define DENY_IF(call, index, mask, value) ON_ARGUMENT(call, index, mask, value, FAIL(EPERM), ALLOW)
#define DENY_UNLESS(call, index, mask, value) ON_ARGUMENT(call, index, mask, value, ALLOW, FAIL(EPERM))

static struct sock_filter always[] = {
    LOAD(arch),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCH, 1, 0),
    RETURN(SECCOMP_RET_KILL_PROCESS),
    LOAD(nr),
    UNLESS(BPF_JGE, FIRST_UNKNOWN_CALL, 1),
    FAIL(ENOSYS),

    // The network. One end of a datagram pair could still send to any named socket.
    DENY(SYS_socket, EACCES),
    DENY(IO_URING_SETUP, ENOSYS),
    DENY_UNLESS(SYS_socketpair, 1, 0xb, SOCK_STREAM),  // The mask lets SOCK_SEQPACKET by as well.

    // Leaving the process group, by which the warden ends everything, or entering new namespaces.
    DENY(SYS_setsid, EPERM),
    DENY(SYS_setpgid, EPERM),
    DENY(SYS_unshare, EPERM),
    DENY(CLONE3, ENOSYS),
    DENY_UNLESS(SYS_clone, 0, CLONE_NEWUSER | CLONE_PARENT, 0),

    // Other processes' limits and priority.
    DENY_UNLESS(SYS_prlimit64, 0, ~0u, 0),
    IGNORE(SYS_setpriority),

    // Secrets and memory that belong to no file or process.
    DENY(SYS_keyctl, ENOSYS),
    DENY(SYS_add_key, ENOSYS),
    DENY(SYS_request_key, ENOSYS),
    DENY(SYS_memfd_create, ENOSYS),
    DENY(SYS_shmget, ENOSYS),
    DENY(SYS_shmat, ENOSYS),
    DENY(SYS_shmctl, ENOSYS),
    DENY(SYS_msgget, ENOSYS),
    DENY(SYS_msgsnd, ENOSYS),
    DENY(SYS_msgrcv, ENOSYS),
    DENY(SYS_msgctl, ENOSYS),
    DENY(SYS_semget, ENOSYS),
    DENY(SYS_semop, ENOSYS),
    DENY(SYS_semtimedop, ENOSYS),
    DENY(SYS_semctl, ENOSYS),
    DENY(SYS_mq_open, ENOSYS),
    DENY(SYS_mq_unlink, ENOSYS),
    DENY(SYS_bpf, ENOSYS),
    DENY(SYS_perf_event_open, ENOSYS),
    DENY(SYS_fallocate, EOPNOTSUPP),  // It can reserve room beyond the limit on a file's size.

    // The owners and extended attributes of files, and old calls for their times. attributes.h has the rest.
    IGNORE(SYS_fchown),
    IGNORE(SYS_fchownat),
#ifdef __x86_64__
    IGNORE(SYS_chown),
    IGNORE(SYS_lchown),
    IGNORE(SYS_utime),
    IGNORE(SYS_utimes),
    IGNORE(SYS_futimesat),
#endif
    DENY(SYS_setxattr, EOPNOTSUPP),
    DENY(SYS_lsetxattr, EOPNOTSUPP),
    DENY(SYS_fsetxattr, EOPNOTSUPP),
    DENY(SYS_removexattr, EOPNOTSUPP),
    DENY(SYS_lremovexattr, EOPNOTSUPP),
    DENY(SYS_fremovexattr, EOPNOTSUPP),
    ALLOW,
};

// Before its third version, Landlock lets a file be truncated without being opened for writing.
static struct sock_filter truncation[] = {
    LOAD(nr),
    DENY(SYS_truncate, EPERM),
    DENY(OPENAT2, ENOSYS),
    DENY_IF(SYS_openat, 2, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY),
#ifdef __x86_64__
    DENY_IF(SYS_open, 1, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY),
#endif
    ALLOW,
};

static int install(struct sock_filter *filter, size_t bytes) {
  struct sock_fprog program = {(unsigned short)(bytes / sizeof *filter), filter};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

static int restrict_calls(int guard_truncation) {
  return install(always, sizeof always) || (guard_truncation && install(truncation, sizeof truncation));
}
