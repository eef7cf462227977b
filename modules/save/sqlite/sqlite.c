// The save backend that keeps a document as an SQLite database, with a row for each entity.
//
// The rows are the document's outline, in order. An array or an object that is split has "[]" or "{}" for its
// JSON, and is the parent of a row for each of its items.
#include <errno.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <tenon/save_backend.h>

enum { FORMAT = 1 }; // Kept as the user_version.

#define TABLE "CREATE TABLE parts(id INTEGER PRIMARY KEY, parent INTEGER, key TEXT, json TEXT NOT NULL)"

// The save service flushes the file and renames it into place, so a journal would guard nothing.
static const char schema[] = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                             "PRAGMA user_version = 1;" TABLE ";"
                             "CREATE VIEW entities AS SELECT item.id, item.json FROM parts AS item"
                             " JOIN parts AS list ON item.parent = list.id WHERE list.key = 'entities';";

typedef struct store {
    const tn_host *host;
} store;

typedef struct database {
    const tn_host *host;
    const char *path;
    sqlite3 *handle;
    sqlite3_stmt *statement;
    int status; // Of the last step, when reading.
    tn_arena scratch;
    tn_error *error;
} database;

enum { ID, PARENT, KEY, JSON }; // The columns.

static bool fail(const database *db) {
    const int code = sqlite3_errcode(db->handle);
    int cause = sqlite3_system_errno(db->handle); // Which a failed commit leaves unset.
    if (!cause && code == SQLITE_IOERR)
        sqlite3_file_control(db->handle, NULL, SQLITE_FCNTL_LAST_ERRNO, &cause);
    const bool is_systems = code == SQLITE_IOERR || code == SQLITE_CANTOPEN || code == SQLITE_FULL;
    return tn_fail_at(db->error, is_systems ? TN_ERROR_SYSTEM : TN_ERROR_DATA, (tn_place){.file = db->path},
                      "%s", is_systems && cause ? strerror(cause) : sqlite3_errmsg(db->handle));
}

// A relative path could begin with "file:", which SQLite would take for a URI.
static bool open_database(database *db, int flags) {
    const char *path = tn_arena_format(&db->scratch, "%s%s", db->path[0] == '/' ? "" : "./", db->path);
    return sqlite3_open_v2(path, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) == SQLITE_OK || fail(db);
}

static void close_database(database *db) {
    sqlite3_finalize(db->statement);
    sqlite3_close(db->handle);
    tn_arena_free(&db->scratch);
}

static bool run(database *db, const char *sql) {
    return sqlite3_exec(db->handle, sql, NULL, NULL, NULL) == SQLITE_OK || fail(db);
}

static bool prepare(database *db, const char *sql) {
    sqlite3_finalize(db->statement);
    return sqlite3_prepare_v2(db->handle, sql, -1, &db->statement, NULL) == SQLITE_OK || fail(db);
}

static bool has_items(const tn_value *value) {
    return value->type == TN_VALUE_ARRAY || value->type == TN_VALUE_OBJECT;
}

static bool is_split(const tn_value *value, uint32_t depth) {
    for (uint32_t i = 0; has_items(value) && depth < TN_OUTLINE_DEPTH && i < value->count; i++) {
        if (has_items(&value->items[i])) return true;
    }
    return depth == 0;
}

static bool write_part(database *db, const tn_value *value, const char *key, int64_t parent, uint32_t depth) {
    const bool split = is_split(value, depth);
    const tn_value *shown = split ? &(tn_value){.type = value->type} : value;
    tn_arena_reset(&db->scratch);
    sqlite3_bind_int64(db->statement, PARENT, parent);
    sqlite3_bind_text(db->statement, KEY, key, -1, SQLITE_STATIC);
    const char *json = tn_format_json(db->host, shown, 0, &db->scratch);
    if (sqlite3_bind_text(db->statement, JSON, json, -1, SQLITE_STATIC) != SQLITE_OK ||
        sqlite3_step(db->statement) != SQLITE_DONE) {
        return fail(db);
    }
    sqlite3_reset(db->statement);

    const int64_t id = sqlite3_last_insert_rowid(db->handle);
    for (uint32_t i = 0; split && i < value->count; i++) {
        const tn_value *item = &value->items[i];
        if (!write_part(db, item, value->type == TN_VALUE_OBJECT ? item->key : NULL, id, depth + 1))
            return false;
    }
    return true;
}

static bool write_document(void *self, const char *path, const tn_value *document, tn_error *error) {
    database db = {((store *)self)->host, path, .error = error};
    const bool written = open_database(&db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) && run(&db, schema) &&
                         prepare(&db, "INSERT INTO parts(parent, key, json) VALUES (?, ?, ?)") &&
                         write_part(&db, document, NULL, 0, 0) && run(&db, "COMMIT");
    close_database(&db);
    return written;
}

static bool step(database *db) {
    db->status = sqlite3_step(db->statement);
    return db->status == SQLITE_ROW || db->status == SQLITE_DONE || fail(db);
}

static bool read_number(database *db, const char *sql, int64_t *number) {
    if (!prepare(db, sql) || !step(db)) return false;
    *number = sqlite3_column_int64(db->statement, 0);
    return true;
}

// Any other "parts", such as a view, would run the file's own SQL. And SQLite fills out a short last page
// with zeroes, so it would not notice one.
static bool check_header(database *db, int64_t file_size) {
    int64_t format;
    int64_t tables;
    int64_t page_size;
    if (!read_number(db, "PRAGMA user_version", &format) ||
        !read_number(db, "PRAGMA page_size", &page_size) ||
        !read_number(db, "SELECT count(*) FROM sqlite_schema WHERE sql = '" TABLE "'", &tables)) {
        return false;
    }
    const tn_place place = {.file = db->path};
    if (format > FORMAT) {
        return tn_fail_at(db->error, TN_ERROR_DATA, place,
                          "this database has format %" PRId64 " and needs a newer Tenon; this one reads %d",
                          format, FORMAT);
    }
    if (tables != 1)
        return tn_fail_at(db->error, TN_ERROR_DATA, place,
                          "this is not a save: it lacks the table \"parts\"");
    return file_size % page_size == 0 ||
           tn_fail_at(db->error, TN_ERROR_DATA, place, "this file is cut short");
}

// A row's id serves as its line.
static tn_place place_of_row(const database *db) {
    return (tn_place){.file = db->path, .line = (uint32_t)sqlite3_column_int64(db->statement, ID)};
}

static bool fail_astray(const database *db) {
    return tn_fail_at(db->error, TN_ERROR_DATA, place_of_row(db), "this row does not fit in the document");
}

static const char *text_in(const database *db, int column) {
    return (const char *)sqlite3_column_text(db->statement, column);
}

// Reads the row in hand and those under it, and steps past them.
static bool read_part(database *db, tn_value *value, const char *until, uint32_t depth, tn_arena *arena) {
    const int64_t id = sqlite3_column_int64(db->statement, ID);
    const char *json = tn_text(text_in(db, JSON));
    const tn_value *parsed = tn_parse_json(db->host, json, strlen(json), place_of_row(db), arena, db->error);
    if (!parsed || !step(db)) return false;
    *value = *parsed;

    const bool may_be_split = has_items(value) && value->count == 0 && depth < TN_OUTLINE_DEPTH;
    while (may_be_split && db->status == SQLITE_ROW && sqlite3_column_int64(db->statement, PARENT) == id) {
        const char *key = text_in(db, KEY);
        if ((key != NULL) != (value->type == TN_VALUE_OBJECT)) return fail_astray(db);
        if (until && key && strcmp(key, until) == 0) return true;
        if (key) key = tn_arena_text(arena, key, strlen(key));
        tn_value item;
        if (!read_part(db, &item, NULL, depth + 1, arena)) return false;
        tn_put(arena, value, key, item);
    }
    return depth > 0 || db->status == SQLITE_DONE || fail_astray(db);
}

static const tn_value *read_document(void *self, const char *path, const char *until, tn_arena *arena,
                                     tn_error *error) {
    const tn_place place = {.file = path};
    struct stat status;
    if (stat(path, &status) != 0) {
        tn_fail_at(error, errno == ENOENT ? TN_ERROR_MISSING : TN_ERROR_SYSTEM, place, "%s", strerror(errno));
        return NULL;
    }
    database db = {((store *)self)->host, path, .error = error};
    tn_value *document = TN_ARENA_ARRAY(arena, tn_value, 1);
    const bool read = open_database(&db, SQLITE_OPEN_READONLY) && check_header(&db, status.st_size) &&
                      prepare(&db, "SELECT id, parent, key, json FROM parts ORDER BY id") && step(&db) &&
                      read_part(&db, document, until, 0, arena);
    close_database(&db);
    return read ? document : NULL;
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((store *)self)->host = host;
    return true;
}

static const tn_save_backend_api api = {
    .size = sizeof api,
    .ending = "sqlite",
    .write = write_document,
    .read = read_document,
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "save-sqlite",
    .doc = "Keeps each save as an SQLite database.",
    .service = "save",
    .backend = "sqlite",
    .self_size = sizeof(store),
    .offers = (const tn_offer[]){{TN_SAVE_BACKEND_ID, &api}, {0}},
    .create = create,
};
