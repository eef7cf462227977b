// One run of a story, from a page to the next.
//
// A run is rebuilt from the bookmark each time, lives in one arena, and changes nothing outside itself until
// it has succeeded. Every instruction and every allocation spends work, so it can neither hang nor take much
// memory. After `fail`, what is under way carries on with harmless values until the instruction ends.
#pragma once

#include "story.h"

enum {
    MAX_WORK = 1000000, // About as many instructions.
    BYTES_PER_WORK = 16,
    MAX_DEPTH = 1000, // Of calls, and of threads.
    MAX_CHOICES = 100,
};

typedef TN_ARRAY(const char *) text_list;

// Text as it is shown. The tags are markup too.
typedef struct caption {
    const char *markup;
    text_list tags;
} caption;

typedef enum value_kind {
    VALUE_NOTHING,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_FLOAT,
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_TARGET,
    VALUE_GLOBAL_REF, // A `ref` parameter: `integer` is the index of a global,
    VALUE_LOCAL_REF,  // or of one of the thread's locals.
} value_kind;

// What it points at never changes.
typedef struct value {
    value_kind kind;
    union {
        int64_t integer; // Also for VALUE_BOOL.
        double number;
        const char *text;
        const uint64_t *bits;
        const node *target;
    };
    const caption *caption; // Of text that the story has just put together, in case it is for a choice.
} value;

typedef struct local {
    const char *name;
    value value;
} local;

typedef struct frame {
    const node *next;
    uint32_t first_local;
    uint32_t first_piece, draft_count; // Of the output, when a function was called.
    bool is_function;
    bool is_silent;  // A function that has printed only white space so far.
    bool evaluating; // Text and numbers go to the stack, not to the output.
} frame;

typedef struct thread {
    TN_ARRAY(frame) frames;
    TN_ARRAY(local) locals;
} thread;

typedef struct choice {
    caption caption;
    const node *point;
    thread thread; // As it was when the choice was made up.
} choice;

// A global or a count that the run has looked at.
typedef struct cell {
    uint32_t id;
    bool changed;
    const char *key;
    value value;
} cell;

typedef struct story_signal {
    const char *name;
    tn_value arguments;
} story_signal;

// All that looking ahead may have to take back.
typedef struct flow {
    TN_ARRAY(thread) threads; // The last one runs. With none, the story awaits a choice or is over.
    TN_ARRAY(value) stack;
    TN_ARRAY(choice) choices;
    TN_ARRAY(cell) cells;
    TN_ARRAY(story_signal) signals;
} flow;

typedef enum piece_kind { PIECE_WORDS, PIECE_SPACE, PIECE_NEWLINE, PIECE_TAG } piece_kind;

typedef struct piece {
    piece_kind kind;
    bool is_markup; // The writer typed it into the line, so it is no variable's.
    const char *text;
} piece;

// A line, or a string or a tag that is being put together on top of one.
typedef struct draft {
    uint32_t first_piece;
    bool is_tag;
    bool glued; // Newlines are dropped until the next words.
} draft;

typedef struct run {
    const story *story;
    const tn_host *host;
    const tn_story_stage *stage; // NULL while the globals get their first values.
    tn_arena *arena;
    flow flow;
    uint32_t *cell_indices; // By id. One is good only if that cell has that id, so none need be taken back.
    TN_ARRAY(piece) pieces;
    TN_ARRAY(draft) drafts;
    const node *now; // The instruction in hand.
    uint64_t work;
    uint64_t shape; // Of the knots that the bookmark points into.
    bool has_acted; // It has told the game to do something.
    bool failed;
    tn_error *error;
} run;

// run.c

// `error` is filled if the run fails.
run begin_run(const story *s, const tn_host *host, const tn_story_stage *stage, tn_arena *arena,
              tn_error *error);

// Keeps the first failure, and adds where in the story it happened. Returns nothing, as a value.
TN_PRINTF(3) value fail(run *r, tn_error_code code, const char *format, ...);

static inline void spend_bytes(run *r, size_t bytes) { r->work += bytes / BYTES_PER_WORK; }

void *allocate(run *r, size_t size);

// Moves a TN_ARRAY to new room in the arena.
void relocate(run *r, void *array, uint32_t capacity, size_t item_size);

#define PUSH(r, array, ...)                                                   \
    ((array)->count == (array)->capacity                                      \
         ? relocate(r, array, (array)->count * 2 + 4, sizeof *(array)->items) \
         : (void)0,                                                           \
     (array)->items[(array)->count] = (__VA_ARGS__), (array)->count++)
#define TOP(array) (&(array).items[(array).count - 1])

thread copy_thread(run *r, thread original);
flow copy_flow(run *r, flow original);

static inline thread *this_thread(const run *r) { return TOP(r->flow.threads); }
static inline frame *this_frame(const run *r) { return TOP(this_thread(r)->frames); }

void push(run *r, value v);
value pop(run *r);

// For what takes one kind only. `user` names it in the error, after which the result is nothing.
value pop_kind(run *r, value_kind kind, const char *user);

// values.c

static inline value truth(bool is_true) { return (value){VALUE_BOOL, .integer = is_true}; }
static inline value whole(int64_t integer) { return (value){VALUE_INT, .integer = integer}; }
static inline value real(double number) { return (value){VALUE_FLOAT, .number = number}; }

const char *kind_name(value_kind kind);
bool is_true(run *r, value v);
const char *print_value(run *r, value v);
const char *print_path(run *r, const node *target);

// Joins the parts, within MAX_TEXT_BYTES.
const char *join(run *r, text_list parts, const char *separator);

// To and from what the game can hold. What the story cannot take is imported as nothing.
tn_value export_value(run *r, value v);
value import_value(run *r, const tn_value *json);

// operators.c

void run_operator(run *r, const node *n);

// variables.c

// The variable that an instruction names.
value get_variable(run *r, const node *n);
void set_variable(run *r, const node *n, value v);
value refer_to_variable(run *r, const node *n);

// What the story remembers from one conversation to the next. Each is a number that starts at 0.
typedef enum tally {
    TALLY_TURNS,
    TALLY_SEED,
    TALLY_DRAWS,     // Since it was seeded.
    TALLY_VISITS,    // Of a container, as is the next.
    TALLY_LAST_TURN, // One more than the turn in which it was last visited.
} tally;

uint32_t count_cells(const story *s);
int64_t get_tally(run *r, tally which, const container *c);
void set_tally(run *r, tally which, const container *c, int64_t number);
int64_t raise_tally(run *r, tally which, const container *c);

// Hands the game all that the run has changed, and its signals.
void commit(run *r);

// output.c

void write_text(run *r, const char *text, bool is_markup);
void write_glue(run *r);
void trim_function_output(run *r);
void begin_draft(run *r, bool is_tag);
void end_tag(run *r);
value end_string(run *r);

bool has_ended_line(const run *r);
bool has_written_since(run *r, uint32_t piece_count);

// Without the spaces at its ends.
const char *trim(run *r, const char *text);

// Its markup is "" for a newline by itself, and NULL for less than that.
caption take_line(run *r);

// flow.c

// Starts one thread, at the top of the story if `start` is NULL.
void start_flow(run *r, const node *start);
void take_choice(run *r, uint32_t index);
void run_movement(run *r, const node *n);

// queries.c

void seed_story(run *r, uint64_t seed);
void run_query(run *r, const node *n);

// execute.c

// Runs until there is a line, or nothing left to run.
caption run_line(run *r);

// bookmark.c

tn_value write_bookmark(run *r, caption line);
void resume_bookmark(run *r, const tn_value *bookmark);
void read_page(const tn_story *base, const tn_story_stage *stage, const tn_value *bookmark,
               tn_dialog_page *page);
