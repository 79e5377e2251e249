/* PoCL has no device unless it can write to its cache, and on many cluster nodes HOME is read-only.
 */
#pragma once

#include "support/error.h"

/* Call before PoCL starts. If its usual cache is unwritable, this gives it one under TMPDIR. A
 * folder that the user named in POCL_CACHE_DIR is only checked. */
bool pocl_provide_cache(struct error *error);
