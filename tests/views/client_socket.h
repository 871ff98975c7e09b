/* The client's end of a loopback connection. */
#pragma once

/* Connected, and never blocking. */
int client_socket(const char *port);
