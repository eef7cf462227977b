// The dialog service's state, and what its files share.
#pragma once

#include <tenon/dialog_backend.h>

// The "dialog" component of the game's entity, which it gains when there is first something to hold.
typedef struct dialog_state {
    tn_map variables;   // Those that have been set.
    tn_talk_event talk; // Has no story while no conversation is open.
    tn_value *bookmark;
    tn_map memories;  // By story and key.
    tn_map portraits; // By speaker. These and the panel are what the open story's tags have left standing.
    tn_name panel;
    int64_t pages;
    bool was_paused;
} dialog_state;

typedef struct declaration {
    const tn_value *first_value; // Its key is the variable's name.
    uint32_t order;              // Of its story, among those loaded.
} declaration;

typedef struct front {
    tn_story_stage stage; // First, so that the stage's functions can find the rest.
    const tn_host *host;
    tn_component component;
    tn_arena scratch;
    TN_ARRAY(declaration) declarations; // Sorted by name, each name once.
    TN_ARRAY(tn_name) faulty_files;     // Those that problems have been reported in.
} front;

enum { FIELD_VARIABLES, FIELD_BOOKMARK, FIELD_MEMORIES, FIELD_PORTRAITS };
extern const tn_field state_fields[];

enum { EVENT_BEGAN, EVENT_SIGNAL, EVENT_LINK, EVENT_ENDED };
extern const tn_schema talk_events[];

static inline dialog_state *find_state(const front *f) {
    return tn_get(f->host, f->host->game->entity, f->component);
}

static inline dialog_state *claim_state(const front *f) {
    return tn_add(f->host, f->host->game->entity, f->component);
}

// The problem stands until the packages next change.
static inline void report(front *f, tn_severity severity, const tn_error *error) {
    tn_report(f->host, severity, error);
    TN_APPEND(&f->faulty_files, error->place.file);
}

// variables.c

void gather_declarations(front *f);

// These two are for anyone: the variable must be declared, and keeps its type.
const tn_value *get_variable(const front *f, const char *name, tn_error *error);
bool set_variable(const front *f, const char *name, const tn_value *value, tn_error *error);

// These two are for a story, which has been checked against its own declarations.
const tn_value *get_for_story(const tn_story_stage *stage, const char *name);
void set_for_story(const tn_story_stage *stage, const char *name, tn_value value);

const tn_value *recall_for_story(const tn_story_stage *stage, const char *key);
void remember_for_story(const tn_story_stage *stage, const char *key, tn_value value);

// tags.c

// Fills in what the page's tags say, and what earlier ones have left standing.
void apply_tags(const front *f, tn_dialog_page *page);

// For a page that has just been reached.
void obey_tags(front *f, const tn_dialog_page *page);

void check_images(front *f);

// conversation.c

bool is_talking(const front *f);

// These two may stop at an idle page, which a transcript wants to see.
void begin_talk(front *f, tn_talk_event talk, const char *opening);
void turn_one_page(front *f, uint32_t choice);

void pass_idle_pages(front *f);

// As tn_dialog_api has them.
void turn_page(void *self, uint32_t choice);
bool read_page(void *self, tn_arena *arena, tn_dialog_page *page);
void end_talk(void *self);

void signal_for_story(const tn_story_stage *stage, const char *name, const tn_value *arguments);

// functions.c

extern const tn_function dialog_functions[];
