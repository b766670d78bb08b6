#include "listen.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *heard;
static int real_stderr;

void start_listening(void)
{
    heard = tmpfile();
    real_stderr = dup(STDERR_FILENO);
    if (!heard || real_stderr < 0 || dup2(fileno(heard), STDERR_FILENO) < 0)
        abort();
}

const char *stop_listening(void)
{
    static char text[1 << 14];
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    rewind(heard);
    text[fread(text, 1, sizeof text - 1, heard)] = '\0';
    fclose(heard);
    return text;
}
