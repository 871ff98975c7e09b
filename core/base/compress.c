/* liblzf does the work. */
#include "base/compress.h"

#include <lzf.h>

bool compress_into(Buffer *out, Bytes text, size_t most) {
    out->length = 0;
    char *const room = buffer_extend(out, most);
    out->length = lzf_compress(text.data, (unsigned)text.length, room, (unsigned)most);
    return out->length > 0;
}
