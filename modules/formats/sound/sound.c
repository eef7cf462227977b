// WAV, Ogg, FLAC and MP3 files as assets of the kind "sound".
//
// Loading reads only the header. A short sound is decoded as it is first heard, and kept; a long one is
// decoded each time, a piece at a time.
#include "decoder.h"

#include <tenon/module.h>
#include <tenon/sound.h>

enum {
    MIN_RATE = 1000,
    MAX_RATE = 192000,
    MAX_HOURS = 10,
    MAX_KEPT_FRAMES = 1 << 18, // About six seconds.
    DECODER_COUNT = 16,        // So many places in one long sound can play without seeking back and forth.
};

typedef struct sound_file {
    tn_sound sound;
    decoder decoders[DECODER_COUNT];
    uint32_t turn; // Which decoder is next to be sent elsewhere.
    float *kept;
    uint64_t kept_frames;
} sound_file;

static void read_kept(tn_sound *sound, uint64_t first, uint32_t count, float *samples) {
    sound_file *file = (sound_file *)sound;
    const size_t frame_size = sound->channels * sizeof(float);
    if (!file->kept) file->kept = tn_alloc(sound->frames * frame_size);
    if (first + count > file->kept_frames) {
        const uint32_t missing = (uint32_t)(first + count - file->kept_frames);
        decode(file->decoders, file->kept_frames, missing, file->kept + file->kept_frames * sound->channels);
        file->kept_frames += missing;
        if (file->kept_frames == sound->frames) close_decoder(file->decoders);
    }
    memcpy(samples, file->kept + first * sound->channels, count * frame_size);
}

// The one that is already there, or else one that has finished, or else each in turn.
static decoder *decoder_for(sound_file *file, uint64_t frame) {
    decoder *finished = NULL;
    for (decoder *d = file->decoders; d < file->decoders + DECODER_COUNT; d++) {
        if (d->file && d->next == frame) return d;
        if (d->next == file->sound.frames) finished = d;
    }
    return finished ? finished : &file->decoders[file->turn++ % DECODER_COUNT];
}

static void read_streamed(tn_sound *sound, uint64_t first, uint32_t count, float *samples) {
    memset(samples, 0, count * sizeof(float) * sound->channels);
    decode(decoder_for((sound_file *)sound, first), first, count, samples);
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
    (void)self;
    const decoder closed = {.bytes = asset->bytes, .size = (sf_count_t)asset->size};
    decoder probe = closed;
    if (!open_decoder(&probe, error)) return false;
    close_decoder(&probe);
    if (!check_format(&probe.info, error)) return false;

    sound_file *file = tn_alloc(sizeof *file);
    file->sound = (tn_sound){
        .rate = (uint32_t)probe.info.samplerate,
        .channels = (uint32_t)probe.info.channels,
        .frames = (uint64_t)probe.info.frames,
        .read = probe.info.frames <= MAX_KEPT_FRAMES ? read_kept : read_streamed,
    };
    for (uint32_t i = 0; i < DECODER_COUNT; i++) file->decoders[i] = closed;
    asset->data = file;
    return true;
}

static void unload(void *self, void *data) {
    (void)self;
    sound_file *file = data;
    for (uint32_t i = 0; i < DECODER_COUNT; i++) close_decoder(&file->decoders[i]);
    free(file->kept);
    free(file);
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
    .file_types = file_types,
};
