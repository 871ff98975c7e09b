/* The figure for memory covers every child so far, so each is run by a go-between of its own. */
#include "bench/child.h"

#include "bench/stopwatch.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void become(const char *const *argv, const char *input) {
    char *copy[32] = {NULL};
    copy[0] = strdup(argv[0]);
    for (size_t i = 1; argv[i] != NULL; i++) {
        copy[i] = strdup(argv[i]);
    }
    dup2(open(input != NULL ? input : "/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    execvp(argv[0], copy);
    _exit(127);
}

static void go_between(const char *const *argv, const char *input, int report) {
    const double start = seconds_now();
    const pid_t child = fork();
    if (child == 0) {
        become(argv, input);
    }
    int status = 1;
    struct rusage used;
    waitpid(child, &status, 0);
    getrusage(RUSAGE_CHILDREN, &used);
    const ChildUsage usage = {seconds_now() - start, (double)used.ru_maxrss * 1024};
    _exit(status == 0 && write(report, &usage, sizeof usage) == sizeof usage ? 0 : 1);
}

ChildUsage run_child(const char *const *argv, const char *input) {
    int ends[2];
    ChildUsage usage;
    if (pipe(ends) != 0) {
        abort();
    }
    const pid_t between = fork();
    if (between == 0) {
        go_between(argv, input, ends[1]);
    }
    close(ends[1]);
    if (read(ends[0], &usage, sizeof usage) != sizeof usage) {
        abort();
    }
    close(ends[0]);
    waitpid(between, NULL, 0);
    return usage;
}
