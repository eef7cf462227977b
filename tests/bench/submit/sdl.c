// SDL's renderer on OpenGL, which gathers its calls into batches.
#include "workload.h"

#include <SDL.h>
#include <unistd.h>

static void draw(const workload *w, SDL_Renderer *renderer, SDL_Texture *const *textures) {
    SDL_RenderClear(renderer);
    for (uint32_t i = 0; i < w->count; i++) {
        const SDL_FRect place = {(float)w->spots[i].left, (float)w->spots[i].top, SIDE, SIDE};
        SDL_RenderCopyF(renderer, textures[i % w->image_count], NULL, &place);
    }
    SDL_RenderFlush(renderer);
}

_Noreturn void be_sdl(const workload *w) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = SDL_CreateWindow("", 0, 0, FRAME_WIDTH, FRAME_HEIGHT, SDL_WINDOW_OPENGL);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    if (!renderer) _exit(EXIT_FAILURE);
    SDL_SetRenderTarget(renderer, SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                                    SDL_TEXTUREACCESS_TARGET, FRAME_WIDTH, FRAME_HEIGHT));
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_Texture *textures[MOST_IMAGES];
    for (uint32_t i = 0; i < MOST_IMAGES; i++) {
        textures[i] =
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
        SDL_UpdateTexture(textures[i], NULL, w->images[i], SIDE * sizeof(tn_color));
        SDL_SetTextureBlendMode(textures[i], SDL_BLENDMODE_BLEND);
    }
    static tn_color pixels[FRAME_HEIGHT][FRAME_WIDTH];
    for (char order; read(STDIN_FILENO, &order, 1) == 1;) {
        draw(w, renderer, textures);
        if (order == 'r')
            SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, sizeof pixels[0]);
        fwrite(pixels, order == 'r' ? sizeof pixels : 1, 1, stdout);
        fflush(stdout);
    }
    _exit(EXIT_SUCCESS);
}
