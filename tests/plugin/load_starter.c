/* The loader holds a lock while a constructor runs, for which a compiler's thread would wait. */
#include <dlfcn.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    alarm(60);
    void *plugin = dlopen(argv[1], RTLD_NOW);
    const float *computed = plugin ? dlsym(plugin, "computed") : NULL;
    return !computed || *computed != 6;
}
