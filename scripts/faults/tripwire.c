// Preloaded into git, the shells and Node alike. Each program start and each change to a file is a numbered point in
// $TRIP_LOG. At point N, the process waits while the shell runs $TRIP_N. $TRIP_REFUSED notes calls that the disk refused.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// Lines of one width, so that the offset after an append numbers the point across all processes.
#define WIDTH 200

static long append(const char *variable, const char *call, const char *path) {
  char text[WIDTH], line[WIDTH + 1];
  snprintf(text, sizeof text, "%s %s %s", program_invocation_short_name, call, path);
  snprintf(line, sizeof line, "%-*s\n", WIDTH - 1, text);
  int log = syscall(SYS_openat, AT_FDCWD, getenv(variable), O_WRONLY | O_APPEND | O_CREAT, 0600);
  syscall(SYS_write, log, line, WIDTH);
  long number = lseek(log, 0, SEEK_CUR) / WIDTH;
  close(log);
  return number;
}

static void point(const char *call, const char *path) {
  char name[32];
  snprintf(name, sizeof name, "TRIP_%ld", append("TRIP_LOG", call, path));
  char *words[] = {"sh", "-c", getenv(name), NULL}, *variables[] = {"PATH=/usr/bin:/bin", NULL};
  pid_t shell;
  if (words[2] && posix_spawn(&shell, "/bin/sh", NULL, NULL, words, variables) == 0)
    while (waitpid(shell, NULL, 0) < 0 && errno == EINTR) continue;
}

__attribute__((constructor)) static void started(int count, char **words) { point("start", count > 1 ? words[1] : ""); }

static const char *regular_file(int descriptor) {
  static __thread char path[WIDTH];
  char link[32];
  struct stat status;
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return NULL;
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  ssize_t length = readlink(link, path, sizeof path - 1);
  path[length < 0 ? 0 : length] = 0;
  return path;
}

// The body of a wrapper. A call with no path is no point.
#define PASS(call, path, ...)                                                    \
  const char *subject = path;                                                    \
  if (subject) point(#call, subject);                                            \
  long result = ((__typeof__(&call))dlsym(RTLD_NEXT, #call))(__VA_ARGS__);       \
  int cause = errno;                                                             \
  if (subject && result < 0 && (cause == ENOSPC || cause == EROFS)) append("TRIP_REFUSED", #call, subject); \
  errno = cause;                                                                 \
  return result;

#define OPEN(call)                                                               \
  int call(const char *path, int flags, ...) {                                   \
    va_list rest;                                                                \
    va_start(rest, flags);                                                       \
    int mode = va_arg(rest, int);                                                \
    va_end(rest);                                                                \
    PASS(call, flags & (O_CREAT | O_TRUNC) ? path : NULL, path, flags, mode)     \
  }

OPEN(open)
OPEN(open64)
ssize_t write(int to, const void *bytes, size_t size) { PASS(write, regular_file(to), to, bytes, size) }
ssize_t pwrite64(int to, const void *bytes, size_t size, off64_t at) { PASS(pwrite64, regular_file(to), to, bytes, size, at) }
int rename(const char *from, const char *to) { PASS(rename, to, from, to) }
int link(const char *from, const char *to) { PASS(link, to, from, to) }
int unlink(const char *path) { PASS(unlink, path, path) }
int mkdir(const char *path, mode_t mode) { PASS(mkdir, path, path, mode) }
int rmdir(const char *path) { PASS(rmdir, path, path) }
int chmod(const char *path, mode_t mode) { PASS(chmod, path, path, mode) }
