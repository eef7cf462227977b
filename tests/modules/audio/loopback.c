// The program's own alcOpenDevice and alcCreateContext come before the library's, for the modules too.
#include "loopback.h"
#include "support/suite.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/alext.h>
#include <dlfcn.h>
#include <math.h>

enum { FRAME = RATE / 50, MAX_SECONDS = 16 };

static float heard[MAX_SECONDS * RATE * 2];

ALCdevice *alcOpenDevice(const ALCchar *devicename) { return alcLoopbackOpenDeviceSOFT(devicename); }

ALCcontext *alcCreateContext(ALCdevice *device, const ALCint *attrlist) {
    (void)attrlist;
    LPALCCREATECONTEXT create;
    *(void **)&create = dlsym(RTLD_NEXT, "alcCreateContext");
    // The limiter is off, since it would even out the levels that are being measured.
    // clang-format off
    return create(device, (const ALCint[]){
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_FREQUENCY, RATE,
        ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
        0,
    });
    // clang-format on
}

void start_listening(game *g, const char *entities, ...) {
    char text[16384];
    va_list values;
    va_start(values, entities);
    vsnprintf(text, sizeof text, entities, values);
    va_end(values);
    game_write(g, "game/scenes/main.json", "{'entities': {%s}}", text);
    setenv("ALSOFT_DRIVERS", "null", 1); // So that it looks for no sound server.
    game_start(g, "--use audio=openal --seed 1");
}

static void render(float *samples, uint32_t frames) {
    ALCcontext *context = alcGetCurrentContext();
    ck_assert_ptr_nonnull(context);
    alcRenderSamplesSOFT(alcGetContextsDevice(context), samples, (ALCsizei)frames);
}

const float *listen_for(game *g, double seconds) {
    ck_assert_double_le(seconds, MAX_SECONDS);
    for (uint32_t done = 0; done < (uint32_t)round(seconds * RATE); done += FRAME) {
        game_frame(g);
        render(&heard[2 * done], FRAME);
    }
    return heard;
}

void stall_for(double seconds) { render(heard, (uint32_t)(seconds * RATE)); }

levels hear(game *g, double hertz) {
    listen_for(g, 0.02);
    const float *samples = listen_for(g, 0.1);
    return (levels){
        level_of(samples, RATE / 10, 0, hertz) / TONE_LEVEL,
        level_of(samples, RATE / 10, 1, hertz) / TONE_LEVEL,
    };
}
