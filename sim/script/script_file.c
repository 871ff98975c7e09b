/* A name that ends as an article's does is read as a lesson. */
#include "script/script_file.h"

#include "host/whole_file.h"
#include "script/read.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static ScriptFormat format_of(const char *name, ScriptFormat otherwise) {
    static const char *const ENDINGS[] = {".md", ".markdown", ".mdx", ".html", ".htm"};
    const char *const dot = strrchr(name, '.');
    return dot != NULL && bytes_is_any(bytes_of(dot), ENDINGS, COUNT_OF(ENDINGS)) ? FORMAT_LESSON
                                                                                  : otherwise;
}

Script *script_read_file(const char *path, ScriptFormat format) {
    size_t length = 0;
    char *const text = whole_file_read(path, (uint64_t)SCRIPT_MAX_MIB << 20, &length);
    if (text == NULL && errno != EFBIG && errno != ENOMEM) {
        return NULL;
    }
    Script *const script = text == NULL ? script_read(bytes_of(""), format)
                                        : script_adopt(text, length, format_of(path, format));
    script->problem.kind = text == NULL ? PROBLEM_TOO_BIG : script->problem.kind;
    return script;
}
