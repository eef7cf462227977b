// Files and folders.
#pragma once

#include <tenon/memory.h>

typedef enum file_kind { FILE_ABSENT, FILE_PLAIN, FILE_FOLDER, FILE_LINK, FILE_OTHER } file_kind;

typedef struct file_facts {
    file_kind kind;
    uint64_t size;
    int64_t modified; // Nanoseconds.
    uint64_t stamp;   // Differs once the file has changed. Zero while it is too fresh for that to be sure.
} file_facts;

file_facts file_examine(const char *path); // Follows links.

typedef struct folder_item {
    const char *name;
    file_facts facts; // Of a link itself.
} folder_item;

typedef TN_ARRAY(folder_item) folder_items;

// Appends what the folder holds, by name, leaving out hidden files.
bool folder_list(const char *path, folder_items *items, tn_arena *arena, tn_error *error);

// Returns the bytes on the heap, with a NUL after them.
uint8_t *file_read(const char *path, size_t limit, size_t *size, tn_error *error);

bool file_write(const char *path, const void *bytes, size_t size, tn_error *error); // As tn_write_file.

// Absolute and free of links, or NULL if there is no such file.
const char *path_resolve(const char *path, tn_arena *arena);
const char *path_parent(const char *path, tn_arena *arena);
const char *path_name(const char *path);

const char *program_folder(tn_arena *arena);
const char *user_data_folder(tn_arena *arena);
const char *user_settings_folder(tn_arena *arena);
