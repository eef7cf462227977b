#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "data/hash.h"

// File times advance in steps, so a second write within one step can leave them as they were.
static const int64_t time_step_ns = 20000000;

static int64_t nanoseconds(struct timespec time) { return time.tv_sec * 1000000000 + time.tv_nsec; }

static file_kind kind_of(mode_t mode) {
    if (S_ISREG(mode)) return FILE_PLAIN;
    if (S_ISDIR(mode)) return FILE_FOLDER;
    return S_ISLNK(mode) ? FILE_LINK : FILE_OTHER;
}

static file_facts examine_at(int folder, const char *path, int flags) {
    struct stat status;
    if (fstatat(folder, path, &status, flags) != 0) return (file_facts){0};
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const int64_t changed = nanoseconds(status.st_ctim);
    const uint64_t stamp = hash_mix(hash_mix(status.st_ino, (uint64_t)changed), (uint64_t)status.st_size);
    return (file_facts){
        .kind = kind_of(status.st_mode),
        .size = (uint64_t)status.st_size,
        .modified = nanoseconds(status.st_mtim),
        .stamp = llabs(nanoseconds(now) - changed) < time_step_ns ? 0 : stamp,
    };
}

file_facts file_examine(const char *path) { return examine_at(AT_FDCWD, path, 0); }

static int compare_items(const void *a, const void *b) {
    return strcmp(((const folder_item *)a)->name, ((const folder_item *)b)->name);
}

bool folder_list(const char *path, folder_items *items, tn_arena *arena, tn_error *error) {
    DIR *folder = opendir(path);
    if (!folder) return tn_fail(error, TN_ERROR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    const uint32_t first = items->count;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        TN_APPEND(items, (folder_item){tn_arena_text(arena, entry->d_name, strlen(entry->d_name)),
                                       examine_at(dirfd(folder), entry->d_name, AT_SYMLINK_NOFOLLOW)});
    }
    closedir(folder);
    if (items->count) qsort(items->items + first, items->count - first, sizeof(folder_item), compare_items);
    return true;
}

uint8_t *file_read(const char *path, size_t limit, size_t *size, tn_error *error) {
    FILE *file = fopen(path, "rbe");
    struct stat status;
    uint8_t *bytes = NULL;
    if (!file || fstat(fileno(file), &status) != 0) {
        tn_fail(error, errno == ENOENT ? TN_ERROR_MISSING : TN_ERROR_SYSTEM, "cannot be read: %s",
                strerror(errno));
    } else if ((size_t)status.st_size > limit) {
        tn_fail(error, TN_ERROR_LIMIT, "is larger than the limit of %zu MB", limit >> 20);
    } else {
        bytes = tn_allocated(malloc((size_t)status.st_size + 1));
        *size = fread(bytes, 1, (size_t)status.st_size, file);
        bytes[*size] = 0;
        if (ferror(file)) {
            tn_fail(error, TN_ERROR_SYSTEM, "cannot be read: %s", strerror(errno));
            free(bytes);
            bytes = NULL;
        }
    }
    if (file) fclose(file);
    return bytes;
}

static void make_folders(const char *path, tn_arena *arena) {
    if (mkdir(path, 0777) == 0 || errno != ENOENT) return;
    const char *parent = path_parent(path, arena);
    if (strcmp(parent, path) != 0) make_folders(parent, arena);
    mkdir(path, 0777);
}

static bool write_all(const char *path, const void *bytes, size_t size, bool durably) {
    FILE *file = fopen(path, "wbe");
    if (!file) return false;
    const bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && (!durably || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

static bool replace(const char *path, const void *bytes, size_t size, tn_arena *arena) {
    const char *folder = path_parent(path, arena);
    const char *draft = tn_arena_format(arena, "%s/.tenon-%d.part", folder, (int)gettid());
    make_folders(folder, arena);
    if (!write_all(draft, bytes, size, true) || rename(draft, path) != 0) {
        const int cause = errno;
        unlink(draft);
        errno = cause;
        return false;
    }
    // The rename itself outlasts a power cut only once the folder is on the disk.
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return true;
}

bool file_write(const char *path, const void *bytes, size_t size, tn_error *error) {
    tn_arena arena = {0};
    const char *target = path_resolve(path, &arena);
    // Renaming over a device or a pipe, such as /dev/stdout, would destroy it.
    const bool written = file_examine(path).kind == FILE_OTHER
                             ? write_all(path, bytes, size, false)
                             : replace(target ? target : path, bytes, size, &arena);
    if (!written) tn_fail(error, TN_ERROR_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    tn_arena_free(&arena);
    return written;
}

const char *path_resolve(const char *path, tn_arena *arena) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? tn_arena_text(arena, resolved, strlen(resolved)) : NULL;
}

const char *path_parent(const char *path, tn_arena *arena) {
    return dirname(tn_arena_text(arena, path, strlen(path)));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *program_folder(tn_arena *arena) {
    const char *program = path_resolve("/proc/self/exe", arena);
    return program ? path_parent(program, arena) : ".";
}

static const char *user_folder(const char *variable, const char *usual, tn_arena *arena) {
    const char *chosen = getenv(variable);
    const char *home = getenv("HOME");
    if (chosen && chosen[0] == '/') return tn_arena_format(arena, "%s/tenon", chosen);
    return tn_arena_format(arena, "%s/%s/tenon", home ? home : ".", usual);
}

const char *user_data_folder(tn_arena *arena) { return user_folder("XDG_DATA_HOME", ".local/share", arena); }
const char *user_settings_folder(tn_arena *arena) { return user_folder("XDG_CONFIG_HOME", ".config", arena); }
