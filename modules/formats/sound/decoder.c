// libsndfile, reading from memory: a file in a zip has no descriptor and cannot seek.
//
// Its MP3 decoder prints a line about each flaw in a file, and cannot be told not to, so it is hushed.
#include "decoder.h"

#include <endian.h>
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
    *d = (decoder){d->host, .bytes = d->bytes, .size = d->size};
    tn_hush(d->host, true);
    d->file = sf_open_virtual(&io, SFM_READ, &d->info, d);
    tn_hush(d->host, false);
    if (d->file) return true;
    const char *cause = sf_strerror(NULL);
    return tn_fail(error, TN_ERROR_DATA, "this cannot be read as WAV, Ogg, FLAC or MP3 (%.*s)",
                   (int)strcspn(cause, "."), cause);
}

void close_decoder(decoder *d) {
    if (d->file) sf_close(d->file);
    d->file = NULL;
}

// libsndfile works out where an Ogg page starts from where it ends, but the last one's end is trimmed, so a
// seek into that lands late. This is the last frame before it, which the page before has in its header.
static uint64_t last_exact_frame(const decoder *d) {
    enum { GRANULE_AT = 6, PAGE_HEADER = 27 };
    if ((d->info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_OGG) return UINT64_MAX;
    for (sf_count_t at = d->size - PAGE_HEADER; at >= 0; at--) {
        if (memcmp(d->bytes + at, "OggS", 4) != 0) continue;
        uint64_t end;
        memcpy(&end, d->bytes + at + GRANULE_AT, sizeof end);
        end = le64toh(end);
        if (end < (uint64_t)d->info.frames) return end ? end - 1 : 0;
    }
    return 0;
}

// Ogg and MP3 decode each packet with the help of those before, and libsndfile's seek leaves that out.
static bool go_to(decoder *d, uint64_t frame) {
    enum { RUN_UP = 8192, STRIDE = 512, LONGEST_PAGE = 255 * 4096 };
    if (frame < d->next || frame - d->next > RUN_UP) {
        const uint64_t exact = last_exact_frame(d);
        const uint64_t aim = frame > exact && frame - exact < LONGEST_PAGE ? exact : frame;
        d->next = aim > RUN_UP ? aim - RUN_UP : 0;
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

// Returns how many frames it has written.
static sf_count_t read_at(decoder *d, uint64_t first, uint32_t count, float *samples) {
    if (!go_to(d, first)) {
        close_decoder(d); // Its place in the file is unknown now.
        return 0;
    }
    d->next = first + count;
    return sf_readf_float(d->file, samples, count);
}

void decode(decoder *d, uint64_t first, uint32_t count, float *samples) {
    tn_error unused; // The same bytes opened when they were loaded.
    if (!d->file && !open_decoder(d, &unused)) return;
    tn_hush(d->host, (d->info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III);
    const sf_count_t frames = read_at(d, first, count, samples);
    tn_hush(d->host, false);

    // Lossy formats overshoot, and a file of floats may hold anything.
    for (sf_count_t i = 0; i < frames * d->info.channels; i++) {
        if (isnan(samples[i])) samples[i] = 0;
        else if (fabsf(samples[i]) > 1) samples[i] = copysignf(1, samples[i]);
    }
}
