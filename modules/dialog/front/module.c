// The dialog service: holds the stories' variables and the open conversation, and has a backend step it.
#include "front.h"

// Scripts get the fields in this order, so the signal comes before those that few of them want.
#define SPEAKER TN_FIELD(tn_talk_event, speaker, TN_ENTITY), .doc = "Who tells the story."
#define LISTENER TN_FIELD(tn_talk_event, listener, TN_ENTITY), .doc = "Who hears it."
#define SIGNAL TN_FIELD(tn_talk_event, signal, TN_STRING), .doc = "The word that the story sends."
#define ARGUMENTS TN_FIELD(tn_talk_event, arguments, TN_ANY), .doc = "The values sent with it, if any."
#define LINK TN_FIELD(tn_talk_event, link, TN_STRING), .doc = "What follows \"url=\" in the link."
#define STORY TN_FIELD(tn_talk_event, story, TN_NAME), .doc = "The story's id."
#define PLAYER                                                                                    \
    TN_FIELD(tn_talk_event, player, TN_INT), .flags = TN_MIN | TN_MAX, .max = TN_MAX_PLAYERS - 1, \
                                             .doc = "Whose actions turn the pages."

static const tn_field talk_fields[] = {{SPEAKER}, {LISTENER}, {STORY}, {PLAYER}, {0}};
static const tn_field signal_fields[] = {{SPEAKER}, {LISTENER}, {SIGNAL}, {ARGUMENTS},
                                         {STORY},   {PLAYER},   {0}};
static const tn_field link_fields[] = {{SPEAKER}, {LISTENER}, {LINK}, {STORY}, {PLAYER}, {0}};

const tn_schema talk_events[] = {
    [EVENT_BEGAN] = {"talk_began", "A conversation has opened.", TN_STRUCT(tn_talk_event, talk_fields)},
    [EVENT_SIGNAL] = {"talk_signal", "A story sends a word.", TN_STRUCT(tn_talk_event, signal_fields)},
    [EVENT_LINK] = {"talk_link", "The player follows a link.", TN_STRUCT(tn_talk_event, link_fields)},
    [EVENT_ENDED] = {"talk_ended", "A conversation has ended.", TN_STRUCT(tn_talk_event, talk_fields)},
    {0},
};

const tn_field state_fields[] = {
    [FIELD_VARIABLES] = {TN_FIELD(dialog_state, variables, TN_MAP),
                         .element = &(const tn_field){.type = TN_ANY},
                         .doc = "The stories' variables that have been set."},
    [FIELD_BOOKMARK] = {TN_FIELD(dialog_state, bookmark, TN_ANY), .doc = "The place in the open story."},
    [FIELD_MEMORIES] = {TN_FIELD(dialog_state, memories, TN_MAP),
                        .element = &(const tn_field){.type = TN_ANY},
                        .doc = "What each story keeps from one conversation to the next."},
    [FIELD_PORTRAITS] = {TN_FIELD(dialog_state, portraits, TN_MAP),
                         .element = &(const tn_field){.type = TN_NAME},
                         .doc = "The image that a tag last gave to each speaker."},
    {TN_FIELD(dialog_state, panel, TN_NAME), .doc = "The image that a tag last put behind the words."},
    {TN_FIELD(dialog_state, pages, TN_INT), .flags = TN_MIN | TN_MAX, .max = 0x1p53,
     .doc = "How many have been shown."},
    {TN_FIELD(dialog_state, was_paused, TN_BOOL), .doc = "Whether the game stays paused afterwards."},
    {TN_FIELD(dialog_state, talk, TN_RECORD), .schema = &talk_events[EVENT_BEGAN],
     .doc = "The open conversation."},
    {0},
};

// An edit, or a variable that hides the last choice, can leave a conversation with nothing to show.
static void leave_blank_page(void *self, tn_scene scene, double dt) {
    (void)scene, (void)dt;
    front *f = self;
    tn_dialog_page page;
    tn_arena_reset(&f->scratch);
    if (!read_page(f, &f->scratch, &page) || page.idle) turn_page(f, 0);
}

static void hear_reload(void *self, const tn_schema *schema, const void *event) {
    (void)schema, (void)event;
    front *f = self;
    while (f->faulty_files.count) tn_withdraw(f->host, f->faulty_files.items[--f->faulty_files.count]);
    gather_declarations(f);
    check_images(f);
}

static uint64_t random_for_story(const tn_story_stage *stage) { return tn_random(stage->host); }

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    front *f = self;
    f->stage = (tn_story_stage){
        .host = host,
        .arena = &f->scratch,
        .get = get_for_story,
        .recall = recall_for_story,
        .set = set_for_story,
        .signal = signal_for_story,
        .remember = remember_for_story,
        .random = random_for_story,
    };
    f->host = host;
    f->component = tn_component_named(host, "dialog");
    return true;
}

static void destroy(void *self) {
    front *f = self;
    tn_arena_free(&f->scratch);
    free(f->declarations.items);
    free(f->faulty_files.items);
}

static const tn_dialog_api api = {.size = sizeof api, .read = read_page, .turn = turn_page, .end = end_talk};

static const tn_offer offers[] = {{TN_DIALOG_ID, &api}, {0}};

static const tn_schema components[] = {
    {"dialog", "The stories' variables, and the open conversation.", TN_STRUCT(dialog_state, state_fields),
     .flags = TN_INTERNAL},
    {0},
};

static const tn_system systems[] = {
    {.name = "leave_blank_page",
     .phase = TN_PHASE_MENU,
     .order = -100, // Ahead of scripts, which may open a conversation.
     .run = leave_blank_page},
    {0},
};

static const tn_listener listeners[] = {{"reloaded", hear_reload}, {0}};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "dialog",
    .doc = "Holds the stories' variables and the open conversation.",
    .self_size = sizeof(front),
    .offers = offers,
    .components = components,
    .events = talk_events,
    .systems = systems,
    .listeners = listeners,
    .functions = dialog_functions,
    .create = create,
    .destroy = destroy,
};
