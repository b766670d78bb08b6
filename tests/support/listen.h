/* Collects what is written to stderr between the two calls. The text lasts until the next pair. */
#ifndef LISTEN_H
#define LISTEN_H

void start_listening(void);
const char *stop_listening(void);

#endif
