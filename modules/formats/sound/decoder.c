// libsndfile, reading from memory: a file in a zip has no descriptor and cannot seek.
#include "decoder.h"

#include <math.h>
#include <string.h>

static sf_count_t size_of_file(void *user) { return ((decoder *)user)->size; }
static sf_count_t offset_in_file(void *user) { return ((decoder *)user)->offset; }

static sf_count_t seek_in_file(sf_count_t distance, int whence, void *user) {
    decoder *d = user;
    const sf_count_t origins[] = {[SEEK_SET] = 0, [SEEK_CUR] = d->offset, [SEEK_END] = d->size};
    sf_count_t offset;
    if (__builtin_add_overflow(origins[whence], distance, &offset) || offset < 0) return -1;
    return d->offset = offset;
}

static sf_count_t read_from_file(void *out, sf_count_t count, void *user) {
    decoder *d = user;
    if (count > d->size - d->offset) count = d->size - d->offset;
    if (count <= 0) return 0;
    memcpy(out, d->bytes + d->offset, (size_t)count);
    d->offset += count;
    return count;
}

bool open_decoder(decoder *d, tn_error *error) {
    SF_VIRTUAL_IO io = {
        .get_filelen = size_of_file,
        .seek = seek_in_file,
        .read = read_from_file,
        .tell = offset_in_file,
    };
    *d = (decoder){.bytes = d->bytes, .size = d->size};
    d->file = sf_open_virtual(&io, SFM_READ, &d->info, d);
    if (d->file) return true;
    const char *cause = sf_strerror(NULL);
    return tn_fail(error, TN_ERROR_DATA, "this cannot be read as WAV, Ogg, FLAC or MP3 (%.*s)",
                   (int)strcspn(cause, "."), cause);
}

void close_decoder(decoder *d) {
    if (d->file) sf_close(d->file);
    d->file = NULL;
}

// Ogg and MP3 decode each packet with the help of those before, and libsndfile's seek leaves that out.
static bool go_to(decoder *d, uint64_t frame) {
    enum { RUN_UP = 8192, STRIDE = 512 };
    if (frame < d->next || frame - d->next > RUN_UP) {
        d->next = frame > RUN_UP ? frame - RUN_UP : 0;
        if (sf_seek(d->file, (sf_count_t)d->next, SEEK_SET) < 0) return false;
    }
    while (d->next < frame) {
        float unheard[STRIDE * 2];
        const uint64_t count = frame - d->next < STRIDE ? frame - d->next : STRIDE;
        sf_readf_float(d->file, unheard, (sf_count_t)count);
        d->next += count;
    }
    return true;
}

void decode(decoder *d, uint64_t first, uint32_t count, float *samples) {
    tn_error unused; // The same bytes opened when they were loaded.
    if (!d->file && !open_decoder(d, &unused)) return;
    if (!go_to(d, first)) {
        close_decoder(d); // Its place in the file is unknown now.
        return;
    }
    const sf_count_t frames = sf_readf_float(d->file, samples, count);
    d->next = first + count;

    // Lossy formats overshoot, and a file of floats may hold anything.
    for (sf_count_t i = 0; i < frames * d->info.channels; i++) {
        if (isnan(samples[i])) samples[i] = 0;
        else if (fabsf(samples[i]) > 1) samples[i] = copysignf(1, samples[i]);
    }
}
