// WAV, Ogg, FLAC and MP3 files as assets of the kind "sound".
//
// Loading reads only the header. A short sound is decoded as it is first heard, and kept; a long one is
// decoded each time, a piece at a time.
#include "decoder.h"

#include <tenon/module.h>
#include <tenon/sound.h>

enum {
    MIN_RATE = 1000,
    MAX_RATE = 384000,
    MAX_HOURS = 10,
    MAX_KEPT_FRAMES = 1 << 18,  // Of one sound: about six seconds.
    MAX_KEPT_BYTES = 256 << 20, // Of them all. Silence packs so well that small files could fill any memory.
    TINY_FRAMES = 4096,         // Kept even so, since a streamed loop seeks once a lap.
    DECODER_COUNT = 96,         // More than there are sounds in a mix, so none has to seek back and forth.
};

// What all the sounds share.
typedef struct library {
    const tn_host *host;
    decoder decoders[DECODER_COUNT];
    uint64_t last_used[DECODER_COUNT]; // As a count of reads. Zero while one is free.
    uint64_t reads;
    size_t kept_bytes;
} library;

typedef struct sound_file {
    tn_sound sound;
    library *library;
    const uint8_t *bytes;
    size_t size;
    float *kept;
    uint64_t kept_frames;
} sound_file;

// The index of the one that has got to this frame of the file, or DECODER_COUNT.
static uint32_t decoder_at(const sound_file *file, uint64_t frame) {
    const decoder *decoders = file->library->decoders;
    uint32_t i = 0;
    while (i < DECODER_COUNT && (decoders[i].bytes != file->bytes || decoders[i].next != frame)) i++;
    return i;
}

// The first that is free, so that no more are ever opened than are used at once; or else the longest idle.
static uint32_t spare_decoder(const library *l) {
    uint32_t spare = 0;
    for (uint32_t i = 1; i < DECODER_COUNT; i++) {
        if (l->last_used[i] < l->last_used[spare]) spare = i;
    }
    return spare;
}

static void leave(tn_sound *sound, uint64_t frame) {
    const sound_file *file = (sound_file *)sound;
    const uint32_t index = decoder_at(file, frame);
    if (index < DECODER_COUNT) file->library->last_used[index] = 0;
}

static void read_streamed(sound_file *file, uint64_t first, uint32_t count, float *samples) {
    library *l = file->library;
    uint32_t index = decoder_at(file, first);
    if (index == DECODER_COUNT) index = spare_decoder(l);
    decoder *d = &l->decoders[index];
    if (d->bytes != file->bytes) {
        close_decoder(d);
        *d = (decoder){l->host, .bytes = file->bytes, .size = (sf_count_t)file->size};
    }
    memset(samples, 0, count * sizeof(float) * file->sound.channels);
    decode(d, first, count, samples);
    l->last_used[index] = first + count < file->sound.frames ? ++l->reads : 0;
}

static size_t decoded_size(const tn_sound *sound) { return sound->frames * sound->channels * sizeof(float); }

static bool keep(sound_file *file) {
    const size_t size = decoded_size(&file->sound);
    const bool fits =
        file->sound.frames <= MAX_KEPT_FRAMES && file->library->kept_bytes + size <= MAX_KEPT_BYTES;
    if (!fits && file->sound.frames > TINY_FRAMES) return false;
    file->kept = tn_alloc(size);
    file->library->kept_bytes += size;
    return true;
}

static void read_sound(tn_sound *sound, uint64_t first, uint32_t count, float *samples) {
    sound_file *file = (sound_file *)sound;
    if (!file->kept && !keep(file)) {
        read_streamed(file, first, count, samples);
        return;
    }
    if (first + count > file->kept_frames) {
        const uint32_t missing = (uint32_t)(first + count - file->kept_frames);
        read_streamed(file, file->kept_frames, missing, file->kept + file->kept_frames * sound->channels);
        file->kept_frames += missing;
    }
    memcpy(samples, file->kept + first * sound->channels, count * sizeof(float) * sound->channels);
}

static bool check_format(const SF_INFO *info, tn_error *error) {
    if (info->channels > 2) {
        return tn_fail(error, TN_ERROR_LIMIT, "this sound has %d channels; make it mono or stereo",
                       info->channels);
    }
    if (info->samplerate < MIN_RATE || info->samplerate > MAX_RATE) {
        return tn_fail(error, TN_ERROR_LIMIT, "this sound has %d frames a second; use from %d to %d",
                       info->samplerate, MIN_RATE, MAX_RATE);
    }
    if (info->frames <= 0) return tn_fail(error, TN_ERROR_DATA, "this sound has no samples");
    if (info->frames == SF_COUNT_MAX) {
        return tn_fail(error, TN_ERROR_DATA, "this sound does not say how long it is; it may be cut short");
    }
    if (info->frames / info->samplerate >= MAX_HOURS * 3600) {
        return tn_fail(error, TN_ERROR_LIMIT, "this sound must be shorter than %d hours", MAX_HOURS);
    }
    return true;
}

static bool load(void *self, tn_asset *asset, tn_error *error) {
    decoder probe = {((library *)self)->host, .bytes = asset->bytes, .size = (sf_count_t)asset->size};
    if (!open_decoder(&probe, error)) return false;
    close_decoder(&probe);
    if (!check_format(&probe.info, error)) return false;

    const tn_sound sound = {
        .rate = (uint32_t)probe.info.samplerate,
        .channels = (uint32_t)probe.info.channels,
        .frames = (uint64_t)probe.info.frames,
        .read = read_sound,
        .leave = leave,
    };
    sound_file *file = asset->data = tn_alloc(sizeof *file);
    *file = (sound_file){sound, self, .bytes = asset->bytes, .size = asset->size};
    return true;
}

static void unload(void *self, void *data) {
    library *l = self;
    sound_file *file = data;
    for (uint32_t i = 0; i < DECODER_COUNT; i++) {
        if (l->decoders[i].bytes != file->bytes) continue;
        close_decoder(&l->decoders[i]);
        l->decoders[i].bytes = NULL;
        l->last_used[i] = 0;
    }
    if (file->kept) l->kept_bytes -= decoded_size(&file->sound);
    free(file->kept);
    free(file);
}

static bool create(void *self, const tn_host *host, tn_error *error) {
    (void)error;
    ((library *)self)->host = host;
    return true;
}

static const tn_file_type file_types[] = {
    {.kind = "sound", .suffix = ".wav", .load = load, .unload = unload},
    {.kind = "sound", .suffix = ".ogg", .load = load, .unload = unload},
    {.kind = "sound", .suffix = ".flac", .load = load, .unload = unload},
    {.kind = "sound", .suffix = ".mp3", .load = load, .unload = unload},
    {0},
};

const tn_module tn_module_entry = {
    TN_MODULE_ABI,
    .name = "sound",
    .doc = "Reads WAV, Ogg, FLAC and MP3 files.",
    .self_size = sizeof(library),
    .file_types = file_types,
    .create = create,
};
