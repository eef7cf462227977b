// One version of a package, read whole into memory, so that it outlives any edit to its files.
//
// Versions never change, and share the files that did not. A file is thus the same exactly when its
// address is, which is how a reload knows what to redo.
#pragma once

#include "host/modules.h"
#include "packages/manifest.h"
#include "platform/watch.h"

typedef enum asset_kind {
    ASSET_STRAY, // JSON in a folder that nothing reads.
    ASSET_DEFINITION,
    ASSET_SCENE,
    ASSET_COMPONENT,
    ASSET_DATA,
    ASSET_CLAIMED, // By a module's file type.
    ASSET_PLACED,  // An entity of a scene, and so the kind of no file.
} asset_kind;

typedef struct file {
    tn_name id;      // Of the asset that it defines or patches.
    tn_name patched; // The package that it patches, if any.
    asset_kind kind;
    uint32_t references;
    file_claim claim;
    const char *path; // In the package, folded.
    tn_place place;
    uint64_t stamp, digest;

    // One of these three, unless it is a stray.
    const tn_value *document;
    uint8_t *bytes;
    tn_error *fault;
    size_t size;
    tn_arena arena;
} file;

typedef struct package {
    uint32_t references;
    tn_error *fault; // Why it could not be read. It then has no files.
    manifest manifest;
    file *manifest_file;
    TN_ARRAY(file *) files; // By path.
    name_list patched;      // The packages that it patches.
} package;

// Returns a new reference: to `before`, which may be NULL, if nothing has changed since that was read.
package *package_read(engine *e, tn_name path, package *before, watcher *w);

package *package_retain(package *p); // These two take NULL.
void package_release(package *p);
