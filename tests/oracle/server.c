/* Starting and stopping the server, and the client's half of RESP. */
#include "oracle/server.h"

#include "support/testing.h"

#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include "base/resp.h"
#include <sys/prctl.h>
#endif

enum {
    CONNECT_TRIES = 30000,
    CONNECT_PAUSE_NS = 1000 * 1000
};

typedef struct {
    char text[96];
} Path;

static Path path_to(const Server *server, const char *name) {
    Path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", server->folder, name);
    return path;
}

static bool write_configuration(const Server *server, const char *extra) {
    FILE *const file = fopen(path_to(server, "redis.conf").text, "w");
    if (file == NULL) {
        return false;
    }
    (void)fprintf(file,
                  "port 0\nunixsocket %s\ndir %s\n"
                  "logfile /dev/null\n%s\n",
                  path_to(server, "socket").text, server->folder, extra);
    return fclose(file) == 0;
}

static pid_t launch(const Server *server, const char *program) {
    const pid_t pid = fork();
    if (pid == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* a test that crashes must not leave it running */
#endif
        execl(program, program, path_to(server, "redis.conf").text, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    return pid;
}

/* Returns -1 if the server exits or never listens. */
static int connect_when_ready(Server *server) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    (void)snprintf(address.sun_path, sizeof address.sun_path, "%s", path_to(server, "socket").text);
    for (int tries = 0; tries < CONNECT_TRIES; tries++) {
        const int link = socket(AF_UNIX, SOCK_STREAM, 0);
        if (link < 0 || connect(link, (const struct sockaddr *)&address, sizeof address) == 0) {
            return link;
        }
        close(link);
        if (waitpid(server->pid, NULL, WNOHANG) != 0) {
            server->pid = 0;
            break;
        }
        nanosleep(&(const struct timespec){.tv_nsec = CONNECT_PAUSE_NS}, NULL);
    }
    return -1;
}

static bool attach(Server *server) {
    const int link = connect_when_ready(server);
    (void)signal(SIGPIPE, SIG_IGN); /* a server that dies should fail a test, not end it */
    server->replies = link < 0 ? NULL : fdopen(link, "r");
    server->requests = link < 0 ? NULL : fdopen(dup(link), "w");
    return server->replies != NULL && server->requests != NULL;
}

void server_end(Server *server) {
    server_hang_up(server);
    if (server->pid > 0) {
        kill(server->pid, SIGKILL);
        waitpid(server->pid, NULL, 0);
        server->pid = 0;
    }
    unlink(path_to(server, "socket").text);
}

bool server_restart(Server *server, const char *program, const char *extra) {
    server_end(server);
    server->pid = write_configuration(server, extra) ? launch(server, program) : 0;
    if (server->pid <= 0 || !attach(server)) {
        (void)fprintf(stderr, "%s did not start\n", program);
        server_stop(server);
        return false;
    }
    return true;
}

bool server_start(Server *server, const char *program, const char *extra) {
    *server = (Server){.folder = "/tmp/keystep-oracle-XXXXXX"};
    if (mkdtemp(server->folder) == NULL) {
        perror(server->folder);
        return false;
    }
    return server_restart(server, program, extra);
}

Server server_connect(const Server *server) {
    Server link = *server;
    assert_true(attach(&link));
    return link;
}

void server_hang_up(Server *link) {
    if (link->requests != NULL) {
        (void)fclose(link->requests);
    }
    if (link->replies != NULL) {
        (void)fclose(link->replies);
    }
    link->requests = link->replies = NULL;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void server_stop(Server *server) {
    server_end(server);
    nftw(server->folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

static void read_reply(Server *server, Buffer *reply) {
    char piece[4096];
    if (fgets(piece, sizeof piece, server->replies) == NULL) {
        fail_msg("the server hung up after:%s", server->latest);
    }
    buffer_append(reply, bytes_of(piece));
    const char type = piece[0];
    const long number = strtol(piece + 1, NULL, 10);
    for (long i = 0; resp_is_aggregate(type) && i < (type == '%' ? 2 * number : number); i++) {
        read_reply(server, reply);
    }
    for (size_t left = (type == '$' || type == '=') && number >= 0 ? (size_t)number + 2 : 0;
         left > 0;) {
        const size_t wanted = left < sizeof piece ? left : sizeof piece;
        assert_int_equal(fread(piece, 1, wanted, server->replies), wanted);
        buffer_append(reply, (Bytes){piece, wanted});
        left -= wanted;
    }
}

void server_send(Server *server, const Bytes *argv, size_t argc) {
    (void)fprintf(server->requests, "*%zu\r\n", argc);
    server->latest[0] = '\0';
    for (size_t i = 0; i < argc; i++) {
        const size_t used = strlen(server->latest);
        (void)snprintf(server->latest + used, sizeof server->latest - used, " %.*s",
                       argv[i].length > 24 ? 24 : (int)argv[i].length, argv[i].data);
        (void)fprintf(server->requests, "$%zu\r\n", argv[i].length);
        (void)fwrite(argv[i].data, 1, argv[i].length, server->requests);
        (void)fputs("\r\n", server->requests);
    }
    assert_int_equal(fflush(server->requests), 0);
}

Bytes server_receive(Server *server, Buffer *reply) {
    reply->length = 0;
    read_reply(server, reply);
    return buffer_bytes(reply);
}

Bytes server_ask(Server *server, const Bytes *argv, size_t argc, Buffer *reply) {
    server_send(server, argv, argc);
    return server_receive(server, reply);
}
