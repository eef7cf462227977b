#include "buses.h"

static const char *const stock_names[] = {
    [BUS_EFFECTS] = "effects", [BUS_MUSIC] = "music", [BUS_VOICE] = "voice", [BUS_MASTER] = "master", NULL};

#define VOLUME_RANGE .flags = TN_MIN | TN_MAX, .max = 1

static const tn_field preference_fields[] = {
    {TN_FIELD(preferences, volumes, TN_MAP), .element = &(const tn_field){.type = TN_FLOAT, VOLUME_RANGE},
     .doc = "Of each bus, from 0 to 1."},
    {0},
};

static const tn_field *const volumes_field = &preference_fields[0];

typedef struct bus_file {
    uint32_t into;
    double volume;
} bus_file;

static const tn_field bus_file_fields[] = {
    {TN_FIELD(bus_file, into, TN_ENUM), .choices = stock_names, .doc = "The stock bus that it feeds."},
    {TN_FIELD(bus_file, volume, TN_FLOAT), VOLUME_RANGE, .doc = "Until the player chooses another."},
    {0},
};

static const tn_schema bus_file_schema = {
    .name = "bus", TN_STRUCT(bus_file, bus_file_fields), .defaults = &(const bus_file){BUS_EFFECTS, 1}};

static const char *name_of(const tn_asset *file) { return strrchr(file->id, '/') + 1; }

static bool check_bus_file(void *self, tn_asset *asset, tn_error *error) {
    (void)self;
    if (!strchr(name_of(asset), '.')) return true;
    return tn_fail(error, TN_ERROR_DATA, "a bus's name cannot have a dot, as \"%s\" does", name_of(asset));
}

const tn_file_type bus_file_types[] = {
    {.kind = "bus", .folder = "buses", .suffix = ".json", .schema = &bus_file_schema, .load = check_bus_file},
    {0},
};

const bus *find_bus(const bus_board *board, tn_name name) {
    for (uint32_t i = 0; i < board->count; i++) {
        if (board->buses[i].name == name) return &board->buses[i];
    }
    return NULL;
}

// Backwards through the stock buses and then on through the rest, so that each comes after the one it feeds.
void weigh_buses(bus_board *board) {
    for (uint32_t turn = 0; turn < board->count; turn++) {
        bus *b = &board->buses[turn < STOCK_BUSES ? BUS_MASTER - turn : turn];
        b->gain = *(const double *)tn_map_get(volumes_field, &board->chosen.volumes, b->name);
        if (turn > 0) b->gain *= board->buses[b->into].gain;
    }
}

// A second declaration of one name sets only its volume. Returns false when there is no room.
static bool declare(bus_board *board, const char *text, bus_file file) {
    const tn_name name = tn_intern(board->host, text);
    if (!find_bus(board, name)) {
        if (board->count == MAX_BUSES) return false;
        board->buses[board->count++] = (bus){name, .into = file.into};
    }
    *(double *)tn_map_put(board->host, volumes_field, &board->defaults.volumes, name) = file.volume;
    return true;
}

static void declare_stock(bus_board *board) {
    for (uint32_t i = 0; i < STOCK_BUSES; i++) declare(board, stock_names[i], (bus_file){BUS_MASTER, 1});
}

static void open_section(bus_board *board) {
    board->section =
        (tn_schema){.name = "audio", TN_STRUCT(preferences, preference_fields), .defaults = &board->defaults};
    tn_settings_open(board->settings, &board->section, &board->chosen);
    weigh_buses(board);
}

void open_buses(bus_board *board, const tn_host *host) {
    board->host = host;
    declare_stock(board);
    open_section(board);
}

void close_buses(bus_board *board) {
    tn_settings_close(board->settings, &board->chosen);
    tn_clear(board->host, volumes_field, &board->defaults.volumes);
    board->count = 0;
}

void reload_buses(bus_board *board) {
    close_buses(board);
    declare_stock(board);
    uint32_t cursor = 0;
    for (const tn_asset *file; (file = tn_next_asset(board->host, "bus", &cursor));) {
        if (declare(board, name_of(file), *(const bus_file *)file->data)) continue;
        tn_warn_at(board->host, file->place, "there can be only %d buses, so this one is left out",
                   MAX_BUSES);
    }
    open_section(board);
}
