#include "packages/archive.h"

#include <zip.h>

#include "data/hash.h"
#include "data/text.h"
#include "platform/files.h"

#define REPACK "repack it as a plain zip, with no password and ordinary (Deflate) compression"

enum { UNIX_TYPE_MASK = 0170000, UNIX_LINK = 0120000 };

static bool too_many_files(tn_error *error) {
    return tn_fail(error, TN_ERROR_LIMIT, "has more than the limit of %d files", MAX_PACKAGE_FILES);
}

// `prefix` is empty or ends with a slash.
static bool list_folder(archive *a, const char *prefix, watcher *w, tn_error *error) {
    const char *folder = tn_arena_format(&a->arena, "%s/%s", a->path, prefix);
    folder_items items = {0};
    // Watching first, so that a file that comes in between is seen one way or the other.
    bool listed = watcher_add(w, folder, a->path, error) && folder_list(folder, &items, &a->arena, error);
    for (uint32_t i = 0; listed && i < items.count; i++) {
        const file_facts facts = items.items[i].facts;
        const char *path = tn_arena_format(&a->arena, "%s%s%s", prefix, items.items[i].name,
                                           facts.kind == FILE_FOLDER ? "/" : "");
        if (a->entries.count == MAX_PACKAGE_FILES) {
            listed = too_many_files(error);
        } else if (facts.kind == FILE_FOLDER) {
            listed = strcmp(path, "mods/") == 0 || list_folder(a, path, w, error); // A game run from within.
        } else if (facts.kind == FILE_PLAIN || facts.kind == FILE_LINK) {
            const bool is_link = facts.kind == FILE_LINK;
            TN_APPEND(&a->entries, (archive_entry){path, facts.size, is_link ? 0 : facts.stamp, 0, is_link});
        }
    }
    free(items.items);
    return listed;
}

static bool is_litter(const char *path) {
    return !*path || path[0] == '.' || strstr(path, "/.") || ends_with(path, "/") ||
           starts_with(path, "__MACOSX/");
}

static bool list_zip_entry(archive *a, uint64_t index, tn_error *error) {
    zip_stat_t status;
    if (zip_stat_index(a->zip, index, 0, &status) != 0)
        return tn_fail(error, TN_ERROR_DATA, "%s", zip_strerror(a->zip));
    char *path = tn_arena_text(&a->arena, status.name, strlen(status.name));
    for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
    while (starts_with(path, "./")) path += 2;
    if (path_escapes(path))
        return tn_fail(error, TN_ERROR_DATA, "holds \"%s\", which leaves the package", path);
    if (is_litter(path)) return true;
    if (status.encryption_method != ZIP_EM_NONE ||
        !zip_compression_method_supported(status.comp_method, false)) {
        return tn_fail(error, TN_ERROR_DATA,
                       "\"%s\" is encrypted, or packed in a way that cannot be read; " REPACK, path);
    }
    uint8_t system;
    uint32_t attributes;
    const bool is_link = zip_file_get_external_attributes(a->zip, index, 0, &system, &attributes) == 0 &&
                         system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_TYPE_MASK) == UNIX_LINK;
    TN_APPEND(&a->entries,
              (archive_entry){path, status.size, hash_mix(status.crc, status.size << 32), index, is_link});
    return true;
}

static bool list_zip(archive *a, tn_error *error) {
    int code;
    a->zip = zip_open(a->path, ZIP_RDONLY, &code);
    if (!a->zip && code == ZIP_ER_NOZIP) {
        return tn_fail(error, TN_ERROR_DATA,
                       "is not a zip, or is cut short; wait until it is copied, or " REPACK);
    }
    if (!a->zip) {
        zip_error_t cause;
        zip_error_init_with_code(&cause, code);
        tn_fail(error, TN_ERROR_DATA, "cannot be opened: %s", zip_error_strerror(&cause));
        zip_error_fini(&cause);
        return false;
    }
    const int64_t count = zip_get_num_entries(a->zip, 0);
    if (count > MAX_PACKAGE_FILES) return too_many_files(error);
    for (int64_t i = 0; i < count; i++) {
        if (!list_zip_entry(a, (uint64_t)i, error)) return false;
    }
    return true;
}

bool archive_open(archive *a, tn_name path, watcher *w, tn_error *error) {
    *a = (archive){.path = path};
    switch (file_examine(path).kind) {
    case FILE_FOLDER: return list_folder(a, "", w, error);
    case FILE_PLAIN:
        if (strcasecmp(path_name(path), "mod.json") != 0) return list_zip(a, error);
        return tn_fail(
            error, TN_ERROR_DATA,
            "is only a manifest; a package is the folder that holds it, and a mod's folder lies inside "
            "the folder for mods");
    default: return tn_fail(error, TN_ERROR_MISSING, "there is no such folder or zip");
    }
}

void archive_close(archive *a) {
    if (a->zip) zip_discard(a->zip);
    free(a->entries.items);
    tn_arena_free(&a->arena);
}

static uint8_t *read_from_zip(const archive *a, const archive_entry *entry, tn_error *error) {
    zip_file_t *file = zip_fopen_index(a->zip, entry->index, 0);
    if (!file) {
        tn_fail(error, TN_ERROR_DATA, "cannot be unpacked: %s", zip_strerror(a->zip));
        return NULL;
    }
    // The size may be a lie, and only the read after the last byte checks the checksum.
    uint8_t *bytes = tn_allocated(malloc(entry->size + 1));
    uint64_t filled = 0;
    int64_t got = 1;
    while (filled <= entry->size && (got = zip_fread(file, bytes + filled, entry->size + 1 - filled)) > 0)
        filled += (uint64_t)got;
    if (got == 0 && filled == entry->size) {
        bytes[filled] = 0;
    } else {
        tn_fail(error, TN_ERROR_DATA, "is damaged: %s",
                got < 0 ? zip_file_strerror(file) : "its size is not as stated");
        free(bytes);
        bytes = NULL;
    }
    zip_fclose(file);
    return bytes;
}

static bool stays_inside(const archive *a, const char *path, tn_arena *arena) {
    const char *root = path_resolve(a->path, arena);
    const char *target = path_resolve(path, arena);
    return root && target && starts_with(target, root) && target[strlen(root)] == '/' &&
           file_examine(target).kind == FILE_PLAIN;
}

uint8_t *archive_read(const archive *a, const archive_entry *entry, size_t *size, tn_error *error) {
    tn_arena arena = {0};
    const char *path = a->zip ? NULL : tn_arena_format(&arena, "%s/%s", a->path, entry->path);
    uint8_t *bytes = NULL;
    *size = entry->size;
    if (entry->is_link && (a->zip || !stays_inside(a, path, &arena))) {
        tn_fail(error, TN_ERROR_DATA, "is a link that may lead out of the package; put the file itself here");
    } else if (entry->size > MAX_FILE_SIZE) {
        tn_fail(error, TN_ERROR_LIMIT, "is larger than the limit of %d MB", MAX_FILE_SIZE >> 20);
    } else {
        bytes = a->zip ? read_from_zip(a, entry, error) : file_read(path, MAX_FILE_SIZE, size, error);
    }
    tn_arena_free(&arena);
    return bytes;
}
