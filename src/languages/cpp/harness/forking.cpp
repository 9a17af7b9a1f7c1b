// Runs a whole program once for each input, each time in a copy of a process that has not started it yet.
// That spares every input the start of a sandbox and of the sanitizers. protocol.ts describes the messages.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

// A program may give a variable the name of a system function, as in `bool open[100]`, and the linker would then take
// the variable. So these are looked up in the libraries.
#define FROM_LIBRARY(name) decltype(&::name) const name = reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name))
struct System {
  FROM_LIBRARY(open);
  FROM_LIBRARY(close);
  FROM_LIBRARY(unlink);
  FROM_LIBRARY(read);
  FROM_LIBRARY(write);
  FROM_LIBRARY(pipe);
  FROM_LIBRARY(fork);
  FROM_LIBRARY(dup2);
  FROM_LIBRARY(wait4);
};

const System& os() {
  static const System functions;
  return functions;
}

const int channel = 3;
const char inputFile[] = ".assay-input";
char buffer[1 << 16];
char argument[64];

// Copies until the source ends or `most` bytes have gone, and says how many did.
long copy(int from, int to, long most) {
  long total = 0;
  while (total < most) {
    long left = most - total;
    long count = os().read(from, buffer, left < (long)sizeof buffer ? left : sizeof buffer);
    if (count <= 0) break;
    for (long sent = 0, step; sent < count; sent += step)
      if ((step = os().write(to, buffer + sent, count - sent)) < 0) _exit(1);
    total += count;
  }
  return total;
}

// Saves the next input, and opens it. Ends the process when the judge has no more.
int nextInput() {
  long length = 0;
  for (char digit = '0'; digit != '\n';) {
    length = length * 10 + digit - '0';
    if (os().read(0, &digit, 1) != 1) _exit(0);
  }
  int file = os().open(inputFile, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  copy(0, file, length);
  os().close(file);
  file = os().open(inputFile, O_RDONLY);
  // A program that lists its folder must not find it there.
  os().unlink(inputFile);
  return file;
}

void report(pid_t child, long written, std::chrono::steady_clock::time_point began) {
  int status = 0;
  rusage usage{};
  os().wait4(child, &status, 0, &usage);
  std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - began;
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  dprintf(channel, "{\"written\":%ld,\"status\":%d,\"ms\":%.3f,\"kb\":%ld}\n", written,
          WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), taken.count(), usage.ru_maxrss);
}

// It comes before the program's own initialisers, and returns only in a copy.
__attribute__((constructor(101))) void serve(int, char** argv) {
  dprintf(channel, "{}\n");
  for (;;) {
    int input = nextInput(), output[2];
    if (os().pipe(output) != 0) _exit(1);
    auto began = std::chrono::steady_clock::now();
    pid_t child = os().fork();
    if (child < 0) _exit(1);
    if (child == 0) {
      if (getenv("ASSAY_INPUT_IS_ARGUMENT") && pread(input, argument, sizeof argument - 1, 0) > 0) {
        for (char& letter : argument)
          if (letter == '\n') letter = 0;
        argv[1] = argument;
      }
      os().dup2(input, 0);
      os().dup2(output[1], 1);
      const int unneeded[] = {input, output[0], output[1], channel};
      for (int descriptor : unneeded) os().close(descriptor);
      return;
    }
    os().close(input);
    os().close(output[1]);
    long written = copy(output[0], 1, 1L << 30);
    os().close(output[0]);
    report(child, written, began);
  }
}

}  // namespace
