// A whole process that starts, shows one square for one frame, and quits. Godot's server draws nothing.
#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"
#include "support/display.h"
#include "support/game.h"
#include "support/suite.h"

#define GAMES SOURCE_FOLDER "/tests/bench/start/"
#define TENON BUILD_FOLDER "/tenon", "run", GAMES "tenon", "--mods", GAMES "tenon/none", "--ticks", "1"

// The least that any program with a GL window does.
_Noreturn static void show_bare_context(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(1280, 720, "", NULL, NULL);
    if (!window) _exit(EXIT_FAILURE);
    glfwMakeContextCurrent(window);
    glClear(GL_COLOR_BUFFER_BIT);
    glfwSwapBuffers(window);
    glfwTerminate();
    _exit(EXIT_SUCCESS);
}

// `context` is the words of a command, or NULL for the bare context.
static void run_program(void *context) {
    char *const *words = context;
    const pid_t child = fork();
    if (!child) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        if (!words) show_bare_context();
        execvp(words[0], words);
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (status) ck_abort_msg("%s failed", words ? words[0] : "the bare context");
}

static void compare(const char *name, const char **tenon, contender peer, double target, uint32_t repeats) {
    contender sides[] = {{"Tenon", .run = run_program, .context = tenon}, peer};
    race(sides, TN_COUNT(sides), repeats);
    print_row(name, sides, TN_COUNT(sides), target);
}

void run_benchmark(const bench_options *options) {
    game *folder = game_create(); // As the home of all of them.
    const char *picture = game_path(folder, "frame.png");
    const char *project = GAMES "godot";
    const contender godot = {"Godot 3 server", .run = run_program,
                             .context = (const char *[]){"godot3-server", "--path", project, "--quit", NULL}};
    const contender love = {"LOVE 11", .run = run_program,
                            .context = (const char *[]){"love", GAMES "love", NULL}};
    const contender bare = {"a bare GL context", .run = run_program};
    const uint32_t repeats = options->repeats;

    compare("start, headless", (const char *[]){TENON, "--headless", NULL}, godot, 5, repeats);
    compare("start, headless, and write the frame as a PNG",
            (const char *[]){TENON, "--headless", "--screenshot", picture, NULL}, godot, 5, repeats);
    const pid_t server = start_display();
    compare("start, soft in an sdl window",
            (const char *[]){TENON, "--use", "input=sdl", "--use", "render=soft", NULL}, love, 2, repeats);
    compare("start, gl in a window", (const char *[]){TENON, "--use", "render=gl", NULL}, bare, 1 / 1.2,
            repeats);
    stop_display(server);
    game_free(folder);
}
