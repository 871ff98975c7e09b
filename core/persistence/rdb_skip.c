/* Each count is believed only for as long as there are bytes to back it. */
#include "persistence/rdb_skip.h"

enum {
    STREAM_ID_BYTES = 16,
    TIME_BYTES = 8,
    MODULE_NAME_LETTERS = 9
};

/* What a module writes before each thing that it saves. */
typedef enum {
    MODULE_END,
    MODULE_SIGNED,
    MODULE_UNSIGNED,
    MODULE_FLOAT,
    MODULE_DOUBLE,
    MODULE_STRING
} ModuleItem;

typedef enum {
    ARRAY_STRING,
    ARRAY_INTEGER,
    ARRAY_FLOAT,
    ARRAY_SHORT_STRING
} ArrayItem;

static void skip_lengths(Reader *in, size_t count) {
    for (; count > 0; count--) {
        dumped_read_length(in);
    }
}

static Bytes skip_string(Loader *loader) {
    return dumped_read_string(&loader->in, &loader->value.block);
}

static void skip_ids(Reader *in) {
    for (uint64_t ids = dumped_read_length(in); ids > 0 && !in->failed; ids--) {
        reader_take(in, STREAM_ID_BYTES);
    }
}

static void skip_consumer_group(Loader *loader, RdbCode code) {
    Reader *const in = &loader->in;
    skip_string(loader);
    skip_lengths(in, code == RDB_STREAM ? 2 : 3); /* the last ID delivered, and how many were */
    for (uint64_t pending = dumped_read_length(in); pending > 0 && !in->failed; pending--) {
        reader_take(in, STREAM_ID_BYTES + TIME_BYTES);
        skip_lengths(in, 1);
    }
    for (uint64_t consumers = dumped_read_length(in); consumers > 0 && !in->failed; consumers--) {
        skip_string(loader);
        reader_take(in, code >= RDB_STREAM_3 ? 2 * TIME_BYTES : TIME_BYTES);
        skip_ids(in);
    }
    if (code >= RDB_STREAM_5) {
        skip_ids(in);
    }
}

static void skip_producers(Loader *loader) {
    Reader *const in = &loader->in;
    skip_lengths(in, 2); /* for how long it remembers, and how much */
    for (uint64_t producers = dumped_read_length(in); producers > 0 && !in->failed; producers--) {
        skip_string(loader);
        for (uint64_t messages = dumped_read_length(in); messages > 0 && !in->failed; messages--) {
            skip_string(loader);
            skip_lengths(in, 2);
        }
    }
    skip_lengths(in, 2); /* counters */
}

static void skip_stream(Loader *loader, RdbCode code) {
    Reader *const in = &loader->in;
    for (uint64_t nodes = dumped_read_length(in); nodes > 0 && !in->failed; nodes--) {
        skip_string(loader); /* its first ID */
        skip_string(loader); /* its listpack */
    }
    skip_lengths(in, code == RDB_STREAM ? 3 : 8); /* its length, and some IDs and counters */
    for (uint64_t groups = dumped_read_length(in); groups > 0 && !in->failed; groups--) {
        skip_consumer_group(loader, code);
    }
    if (code >= RDB_STREAM_4) {
        skip_producers(loader);
    }
}

static void skip_array(Loader *loader) {
    Reader *const in = &loader->in;
    uint64_t elements = dumped_read_length(in);
    skip_lengths(in, dumped_read_length(in) != 0 ? 1 : 0); /* where the next insert goes */
    for (; elements > 0 && !in->failed; elements--) {
        skip_lengths(in, 1); /* its index */
        const uint64_t kind = dumped_read_length(in);
        if (kind == ARRAY_INTEGER || kind == ARRAY_FLOAT) {
            reader_take(in, 8);
        } else if (reader_require(in, kind <= ARRAY_SHORT_STRING)) {
            skip_string(loader);
        }
    }
}

/* A module's ID is its name, six bits to a letter, and then ten bits of version. */
static Label skip_module_data(Loader *loader) {
    static const char LETTERS[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    Reader *const in = &loader->in;
    const uint64_t id = dumped_read_length(in);
    Label name = {.length = MODULE_NAME_LETTERS};
    for (size_t i = 0; i < name.length; i++) {
        name.text[i] = LETTERS[id >> (58 - 6 * i) & 0x3f];
    }
    for (uint64_t item = 0; (item = dumped_read_length(in)) != MODULE_END &&
                            reader_require(in, item <= MODULE_STRING);) {
        if (item == MODULE_STRING) {
            skip_string(loader);
        } else if (item == MODULE_FLOAT || item == MODULE_DOUBLE) {
            reader_take(in, item == MODULE_FLOAT ? 4 : 8);
        } else {
            skip_lengths(in, 1);
        }
    }
    return name;
}

bool rdb_skips_value(uint64_t code) {
    return code == RDB_MODULE_VALUE || code == RDB_STREAM || code == RDB_STREAM_2 ||
           code == RDB_STREAM_3 || (code >= RDB_STREAM_4 && code <= RDB_ARRAY);
}

bool rdb_skip_value(Loader *loader, RdbCode code) {
    if (code == RDB_MODULE_VALUE) {
        const Label module = skip_module_data(loader);
        Buffer *const name = &loader->value.block;
        buffer_set(name, buffer_bytes(&loader->key));
        buffer_format(name, " (%.*s)", (int)module.length, module.text);
        loader_pass_over(loader, PASSED_MODULE_DATA, buffer_bytes(name));
    } else if (code == RDB_ARRAY) {
        skip_array(loader);
        loader_pass_over(loader, PASSED_ARRAY, buffer_bytes(&loader->key));
    } else {
        skip_stream(loader, code);
        loader_pass_over(loader, PASSED_STREAM, buffer_bytes(&loader->key));
    }
    return !loader->in.failed;
}

/* A library's code starts "#!lua name=mylib". */
static Bytes library_name(Bytes code) {
    size_t start = 0;
    size_t end = 0;
    for (; end < code.length && code.data[end] != '\n' && code.data[end] != '\r'; end++) {
        start = code.data[end] == '=' ? end + 1 : start;
    }
    return bytes_slice(code, start, end);
}

void rdb_skip_keyless(Loader *loader, RdbCode code) {
    if (code == RDB_FUNCTIONS) {
        loader_pass_over(loader, PASSED_FUNCTIONS, library_name(skip_string(loader)));
    } else {
        const Label module = skip_module_data(loader);
        loader_pass_over(loader, PASSED_MODULE_DATA, label_bytes(&module));
    }
}
