// The files in the folder of saves, as far as their names and the file system tell.
#include "front.h"

#include <dirent.h>
#include <sys/stat.h>

static const char *const infixes[AGES] = {"", ".previous", ".damaged"};

const char *path_of(const char *folder, const char *key, age which, const char *ending, tn_arena *arena) {
    return tn_arena_format(arena, "%s/%s%s.%s", folder, key, infixes[which], ending);
}

fingerprint fingerprint_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return (fingerprint){0};
    enum { LAST_YEAR = 9999, YEAR_SECONDS = 365 * 24 * 3600 };
    const struct timespec time = status.st_mtim;
    const bool plausible = time.tv_sec > 0 && time.tv_sec / YEAR_SECONDS < LAST_YEAR - 1970;
    return (fingerprint){(int64_t)status.st_ino, status.st_size,
                         plausible ? time.tv_sec * 1000000 + time.tv_nsec / 1000 : 1};
}

bool check_size(fingerprint print, tn_error *error) {
    enum { MAX_BYTES = 1 << 30 };
    return print.size <= MAX_BYTES ||
           tn_fail(error, TN_ERROR_LIMIT, "a save has at most %d MB", MAX_BYTES >> 20);
}

static bool parse_name(const char *folder, const char *name, file *found, tn_arena *arena) {
    const char *infix = strchr(name, '.');
    if (!infix || infix == name) return false;
    found->key = tn_arena_text(arena, name, (size_t)(infix - name));
    found->path = tn_arena_format(arena, "%s/%s", folder, name);
    found->ending = strrchr(found->path, '.') + 1;
    for (found->age = CURRENT; found->age < AGES; found->age++) {
        if (strcmp(path_of(folder, found->key, found->age, found->ending, arena), found->path) == 0)
            return true;
    }
    return false;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const file *)a)->key, ((const file *)b)->key);
}

file_list list_files(const char *folder, const char *key, tn_arena *arena) {
    file_list files = {0};
    DIR *listing = opendir(folder);
    if (!listing) return files;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        file found;
        if (!parse_name(folder, entry->d_name, &found, arena) || (key && strcmp(found.key, key) != 0))
            continue;
        found.print = fingerprint_of(found.path);
        if (found.print.modified) TN_APPEND(&files, found);
    }
    closedir(listing);
    if (files.count) qsort(files.items, files.count, sizeof(file), compare_keys);
    return files;
}

const bool *find_verdict(const verdicts *all, fingerprint print) {
    for (uint32_t back = 1; back <= all->count && back <= TN_COUNT(all->ring); back++) {
        const uint32_t at = (all->count - back) % TN_COUNT(all->ring);
        if (memcmp(&all->ring[at].file, &print, sizeof print) == 0) return &all->ring[at].sound;
    }
    return NULL;
}

void note_verdict(verdicts *all, fingerprint print, bool sound) {
    const uint32_t at = all->count++ % TN_COUNT(all->ring);
    all->ring[at].file = print;
    all->ring[at].sound = sound;
}
