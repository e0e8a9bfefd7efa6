"""The seccomp allow-list: threads, but no processes, programs, sockets or signals to others."""

import ctypes
import errno
import fcntl
import os
import struct
import tempfile
import termios
from contextlib import suppress

from grader.sandbox.child.landlock import checked, libc

_ALWAYS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir umask ftruncate poll ppoll select pselect6
    brk mmap munmap mremap mprotect madvise mbind futex set_robust_list rseq membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack restart_syscall pause
    alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit sysinfo uname getrandom sched_yield sched_getaffinity getcpu
    getpid getppid gettid getuid geteuid getgid getegid exit exit_group
"""
_CHANGING_FILES = "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2"
_CLONE_THREAD = 0x10000
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2


def program(*, may_write: bool) -> "ctypes.Array[ctypes.c_char]":
    """The filter as BPF, compiled once. Without `may_write`, no file can be made or changed."""
    try:
        import pyseccomp as seccomp
    except (ImportError, RuntimeError) as error:
        raise OSError(f"libseccomp is not installed ({error})") from None
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: object) -> None:
        with suppress(OSError):  # This architecture, or an old libseccomp, lacks the call.
            rules.add_rule(seccomp.ALLOW, name, *conditions)

    for name in (_ALWAYS + (_CHANGING_FILES if may_write else "memfd_create")).split():
        allow(name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Old Landlock lets a file that is opened only for reading be truncated.
        changing = os.O_ACCMODE | os.O_TRUNC | (0 if may_write else os.O_CREAT)
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, changing, 0))
        for mode in (os.O_WRONLY, os.O_RDWR) if may_write else ():
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX):
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # A filter cannot see clone3's flags; this answer makes libc use clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), 435)
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        bpf = file.read()
    return ctypes.create_string_buffer(bpf, len(bpf))


def restrict(bpf: "ctypes.Array[ctypes.c_char]") -> None:
    header = struct.pack("HP", len(bpf) // 8, ctypes.addressof(bpf))
    checked(libc.prctl(_PR_SET_SECCOMP, _MODE_FILTER, header, 0, 0))
