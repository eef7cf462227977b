#include "support/suite.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A test that ends with this status is counted as skipped.
enum { SKIPPED = 77 };

void skip_test(const char *reason) {
    fprintf(stderr, "skipped: %s\n", reason);
    _exit(SKIPPED);
}

static const char *join(const char *folder, const char *path) {
    static char paths[8][4096];
    static uint32_t next;
    char *joined = paths[next++ % 8];
    snprintf(joined, sizeof paths[0], "%s/%s", folder, path);
    return joined;
}

const char *source_path(const char *path) { return join(SOURCE_FOLDER, path); }

const char *corpus_path(const char *path) {
    const char *folder = getenv("TENON_CORPUS");
    const char *joined = join(folder ? folder : SOURCE_FOLDER "/../shared/corpus", path);
    if (access(joined, R_OK) != 0)
        skip_test("the public test files are absent; TENON_CORPUS says where they are");
    return joined;
}

bool has_mapped(pid_t process, const char *library) {
    char line[1024];
    snprintf(line, sizeof line, "/proc/%d/maps", process);
    FILE *maps = fopen(line, "re");
    bool found = false;
    while (!found && fgets(line, sizeof line, maps)) found = strstr(line, library);
    fclose(maps);
    return found;
}

size_t heap_in_use(void) {
    size_t (*count)(void);
    *(void **)&count = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
    ck_assert(count);
    return count();
}

int seeds(int usual) {
    const char *times = getenv("TENON_SEEDS");
    return times ? usual * (int)strtol(times, NULL, 10) : usual;
}

static uint64_t next_bits(dice *d) {
    uint64_t bits = d->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
    bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return bits ^ bits >> 32;
}

uint32_t roll(dice *d, uint32_t sides) { return (uint32_t)(next_bits(d) % sides); }

double roll_between(dice *d, double low, double high) {
    return low + (high - low) * (double)(next_bits(d) >> 11) * 0x1p-53;
}
