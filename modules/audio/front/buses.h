// Buses: the groups of sounds that the player turns up and down together.
//
// "master" takes the other three stock buses, and a package's own bus feeds one of the four.
#pragma once

#include <tenon/settings.h>

typedef enum stock_bus { BUS_EFFECTS, BUS_MUSIC, BUS_VOICE, BUS_MASTER, STOCK_BUSES } stock_bus;

enum { MAX_BUSES = 64 };

typedef struct bus {
    tn_name name;
    uint32_t into; // A stock_bus.
    double gain;   // Its volume, times that of each bus that it passes through.
} bus;

// The section "audio" of the player's settings.
typedef struct preferences {
    tn_map volumes;
} preferences;

typedef struct bus_board {
    const tn_host *host;
    tn_settings settings;
    tn_schema section; // Its defaults follow the packages.
    preferences defaults, chosen;
    bus buses[MAX_BUSES]; // The stock ones first.
    uint32_t count;
} bus_board;

extern const tn_file_type bus_file_types[];

// Lays out the stock buses alone, since the packages may not be there yet. `settings` is already filled in.
void open_buses(bus_board *board, const tn_host *host);
void close_buses(bus_board *board);

// Lays them out again, with those of the packages.
void reload_buses(bus_board *board);

// After a change to the settings.
void weigh_buses(bus_board *board);

// NULL if there is none.
const bus *find_bus(const bus_board *board, tn_name name);
