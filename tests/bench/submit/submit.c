// What it costs the processor to hand sprites to OpenGL, with the `gl` backend, with SDL and with LOVE. The
// driver is Mesa's that draws nothing, and all run on one thread.
//
// Tenon's time is a whole frame of a game with a window: reading the entities, mixing two ticks, placing,
// culling and sorting. The peers get their sprites already placed.
#include "workload.h"

#include <bench/bench.h>
#include <fcntl.h>
#include <support/display.h>
#include <support/game.h>
#include <support/suite.h>
#include <sys/wait.h>
#include <tenon/render.h>
#include <time.h>

enum { PIXELS = FRAME_WIDTH * FRAME_HEIGHT };

static workload scatter(uint32_t count, uint32_t image_count, uint64_t seed) {
    workload w = {.image_count = image_count, .count = count, .spots = tn_alloc(count * sizeof(spot))};
    dice d = {seed};
    for (uint32_t i = 0; i < MOST_IMAGES * SIDE * SIDE; i++) {
        const uint32_t bits = roll(&d, 1 << 24);
        w.images[i / (SIDE * SIDE)][i % (SIDE * SIDE)] =
            (tn_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    }
    for (uint32_t i = 0; i < count; i++) {
        w.spots[i].left = (int32_t)roll(&d, FRAME_WIDTH - SIDE);
        w.spots[i].top = (int32_t)roll(&d, FRAME_HEIGHT - SIDE);
    }
    return w;
}

static game *write_files(const workload *w) {
    game *g = game_create();
    game_start(g, "");
    const tn_slot *png = game_connect(g, TN_PNG_ID, sizeof(tn_png_api));
    for (uint32_t i = 0; i < w->image_count; i++) {
        char path[32];
        snprintf(path, sizeof path, "game/%u.png", i);
        tn_error error;
        ck_assert(((const tn_png_api *)png->api)
                      ->write(png->self, &(tn_bitmap){SIDE, SIDE, w->images[i]}, game_path(g, path), &error));
    }
    game_stop(g);
    game_write(g, "game/scenes/main.json", "{'background': '#000000'}");
    game_write(g, "game/props/dot.json", "{'sprite': {'image': '0.png', 'pivot': [0, 0]}}");
    FILE *spots = fopen(game_path(g, "spots"), "w");
    ck_assert(spots);
    for (uint32_t i = 0; i < w->count; i++) fprintf(spots, "%d %d\n", w->spots[i].left, w->spots[i].top);
    fclose(spots);
    return g;
}

static tn_render start_tenon(game *g, const workload *w) {
    game_start_windowed(g, "--use input=null --use audio=null --use render=gl --threads 1");
    const tn_host *host = game_host(g);
    const tn_component transform = tn_component_named(host, "transform");
    const tn_component sprite = tn_component_named(host, "sprite");
    const tn_field *image = tn_find_field(tn_schema_of(host, sprite), "image");
    const tn_spawn_desc desc = {{.scene = tn_player_scene(host, 0)},
                                .definition = tn_intern(host, "demo:props/dot")};
    for (uint32_t i = 0; i < w->count; i++) {
        tn_entity dot;
        tn_error error;
        if (!tn_spawn(host, &desc, &dot, &error)) ck_abort_msg("%s", error.message);
        char id[32];
        snprintf(id, sizeof id, "demo:%u.png", i % w->image_count);
        *(tn_name *)tn_field_in(image, tn_get(host, dot, sprite)) = tn_intern(host, id);
        ((tn_transform *)tn_get(host, dot, transform))->position =
            (tn_vec2){w->spots[i].left, w->spots[i].top};
    }
    game_do(g, "step 1");
    return (tn_render){game_connect(g, TN_RENDER_ID, sizeof(tn_render_api))};
}

typedef struct peer {
    pid_t process;
    FILE *orders, *replies;
} peer;

// With no game, it is SDL.
static peer start_peer(const workload *w, game *for_love) {
    int orders[2];
    int replies[2];
    ck_assert(!pipe2(orders, O_CLOEXEC) && !pipe2(replies, O_CLOEXEC));
    const pid_t child = fork();
    if (!child) {
        dup2(orders[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        close(orders[1]);
        if (!for_love) be_sdl(w);
        char count[16];
        snprintf(count, sizeof count, "%u", w->image_count);
        execlp("love", "love", SOURCE_FOLDER "/tests/bench/submit/love", game_path(for_love, "game"), count,
               NULL);
        _exit(EXIT_FAILURE);
    }
    close(orders[0]);
    close(replies[1]);
    return (peer){child, fdopen(orders[1], "w"), fdopen(replies[0], "r")};
}

static void ask(const peer *p, char order, void *reply, size_t size) {
    fputc(order, p->orders);
    fflush(p->orders);
    if (fread(reply, size, 1, p->replies) != 1) ck_abort_msg("a peer has failed");
}

static void stop_peer(const peer *p) {
    fclose(p->orders);
    fclose(p->replies);
    waitpid(p->process, NULL, 0);
}

// The kernel brings another process's clock up to date as that goes to sleep.
static void draw_peer(void *self) {
    ask(self, 'd', &(char){0}, 1);
    usleep(500);
}

static void draw_tenon(void *render) { tn_render_draw_frame(*(const tn_render *)render); }

static double processor_ms(pid_t process) {
    clockid_t clock;
    struct timespec used;
    ck_assert(!clock_getcpuclockid(process, &clock) && !clock_gettime(clock, &used));
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec * 1e-6;
}

// As `race`, but by each side's processor time. A timed frame follows another, as it would in a game.
static void race_processes(contender *sides, const pid_t *processes, uint32_t count, uint32_t repeats) {
    for (uint32_t turn = 0; turn < repeats * count; turn++) {
        contender *side = &sides[turn % count];
        side->run(side->context);
        const double start = processor_ms(processes[turn % count]);
        side->run(side->context);
        const double used = processor_ms(processes[turn % count]) - start;
        if (turn < count || used < side->best_ms) side->best_ms = used;
    }
}

static void check_agreement(tn_render render, const peer *peers, uint32_t count) {
    tn_render_draw_frame(render);
    const tn_bitmap ours = tn_render_read_frame(render);
    tn_color *theirs = tn_alloc(PIXELS * sizeof *theirs);
    for (uint32_t i = 0; i < count; i++) {
        ask(&peers[i], 'r', theirs, PIXELS * sizeof *theirs);
        ck_assert_msg(!memcmp(ours.pixels, theirs, PIXELS * sizeof *theirs), "peer %u draws another picture",
                      i);
    }
    free(theirs);
}

// With no target, the sides really draw, and their pictures are compared.
static void run_case(const bench_options *options, uint32_t image_count, double target) {
    if (target > 0) setenv("GALLIUM_NOOP", "1", true);
    const workload w = scatter(options->size ? options->size : 200000, image_count, options->seed);
    game *g = write_files(&w);
    peer peers[2];
    peers[0] = start_peer(&w, NULL);
    peers[1] = start_peer(&w, g);
    tn_render render = start_tenon(g, &w);
    if (target > 0) {
        contender sides[] = {
            {"Tenon", .run = draw_tenon, .context = &render},
            {"SDL2", .run = draw_peer, .context = &peers[0]},
            {"LOVE 11", .run = draw_peer, .context = &peers[1]},
        };
        race_processes(sides, (const pid_t[]){getpid(), peers[0].process, peers[1].process}, TN_COUNT(sides),
                       options->repeats);
        char name[64];
        snprintf(name, sizeof name, "submit: %u sprites of %u image%s", w.count, image_count,
                 image_count == 1 ? "" : "s");
        print_row(name, sides, TN_COUNT(sides), target);
        for (uint32_t i = 0; i < TN_COUNT(sides); i++)
            printf("    %s %.1f ns", sides[i].name, sides[i].best_ms * 1e6 / w.count);
        puts(" for each sprite");
    } else {
        check_agreement(render, peers, TN_COUNT(peers));
    }
    for (uint32_t i = 0; i < TN_COUNT(peers); i++) stop_peer(&peers[i]);
    game_free(g);
    free(w.spots);
}

// Mesa reads its settings once in a process.
static void run_apart(const bench_options *options, uint32_t image_count, double target) {
    const pid_t child = fork();
    if (!child) {
        run_case(options, image_count, target);
        fflush(stdout);
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (status) exit(EXIT_FAILURE);
}

void run_benchmark(const bench_options *options) {
    const pid_t server = start_display();
    run_apart(options, MOST_IMAGES, 0);
    run_apart(options, 1, 4);
    run_apart(options, MOST_IMAGES, 10);
    stop_display(server);
}
