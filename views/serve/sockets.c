/* Opening sockets, and naming their ends. */
#include "serve/sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static Text name_of(const struct sockaddr_storage *address, socklen_t size) {
    char host[64] = "";
    char port[8] = "";
    getnameinfo((const struct sockaddr *)address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return text_format(address->ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

static bool switch_on(int socket, int level, int option) {
    const int on = 1;
    return setsockopt(socket, level, option, &on, sizeof on) == 0;
}

int socket_listen(const char *address, int port, Text *text) {
    const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                                   .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    const int error = getaddrinfo(strcmp(address, "localhost") == 0 ? "127.0.0.1" : address,
                                  text_format("%d", port).s, &hints, &found);
    if (error != 0) {
        *text = text_format("%s", gai_strerror(error));
        return -1;
    }
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    const int listener = socket(found->ai_family, SOCK_STREAM, 0);
    const bool ok = listener >= 0 && switch_on(listener, SOL_SOCKET, SO_REUSEADDR) &&
                    bind(listener, found->ai_addr, found->ai_addrlen) == 0 &&
                    listen(listener, SOMAXCONN) == 0 && fcntl(listener, F_SETFL, O_NONBLOCK) == 0 &&
                    getsockname(listener, (struct sockaddr *)&bound, &size) == 0;
    *text = ok ? name_of(&bound, size) : text_format("%s", strerror(errno));
    freeaddrinfo(found);
    if (!ok && listener >= 0) {
        close(listener);
    }
    return ok ? listener : -1;
}

int socket_accept(int listener, Text *name) {
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    const int socket = accept(listener, (struct sockaddr *)&peer, &size);
    if (socket >= 0) {
        fcntl(socket, F_SETFL, O_NONBLOCK);
        switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
        *name = name_of(&peer, size);
    }
    return socket;
}

static Transfer outcome(ssize_t result, size_t *count) {
    *count = result < 0 ? 0 : (size_t)result;
    if (result < 0) {
        return errno == EAGAIN || errno == EINTR ? TRANSFER_DONE : TRANSFER_FAILED;
    }
    return result == 0 ? TRANSFER_ENDED : TRANSFER_DONE;
}

Transfer socket_receive(int socket, char *block, size_t size, size_t *count) {
    return outcome(recv(socket, block, size, 0), count);
}

Transfer socket_send(int socket, Bytes bytes, size_t *count) {
    return outcome(send(socket, bytes.data, bytes.length, MSG_NOSIGNAL), count);
}
