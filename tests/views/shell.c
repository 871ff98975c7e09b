/* The language is pinned, so that the tests pass in a Chinese locale too. */
#include "views/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/keystep-test-XXXXXX";

const Output *shell(const char *format, ...) {
    static Output output;
    char command[2048];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(command, sizeof command, format, arguments), 1, sizeof command - 1);
    va_end(arguments);
    FILE *const pipe = popen(command, "r");
    assert_non_null(pipe);
    output.text[fread(output.text, 1, sizeof output.text - 1, pipe)] = '\0';
    const int status = pclose(pipe);
    output.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return &output;
}

int shell_enter(void **state) {
    (void)state;
    return mkdtemp(folder) == NULL || chdir(folder) != 0 || setenv("K", KEYSTEP_PROGRAM, 1) != 0 ||
                   setenv("XDG_STATE_HOME", folder, 1) != 0 ||
                   setenv("LC_ALL", "C.UTF-8", 1) != 0 || unsetenv("LANGUAGE") != 0 ||
                   unsetenv("NO_COLOR") != 0
               ? -1
               : 0;
}

int shell_leave(void **state) {
    (void)state;
    return shell("rm -r '%s'", folder)->status;
}
