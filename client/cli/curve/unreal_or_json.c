#include "client/cli/curve/unreal_or_json.h"

#include "client/cli/curve/token.h"

enum {
    MAX_DEPTH = 64
};

typedef enum group_kind {
    GROUP_OTHER,
    GROUP_KEY_LIST,
    GROUP_KEY,
    GROUP_TABLE_ROW,
} group_kind;

typedef struct group {
    group_kind kind;
    const char *start;
    size_t key;        /* its index, for GROUP_KEY */
    bool has_keys;     /* for GROUP_KEY_LIST */
    spi_span stranger; /* the name of a key's number that we do not know */
} group;

typedef struct reader {
    spi_curve_document *document;
    spi_error *error;
    bool bare; /* any list may be one of keys */
    group groups[MAX_DEPTH];
    size_t depth;
    bool in_indexed_curve;
    size_t first_indexed_key;
} reader;

static bool is_indexed_key(const spi_token *name) {
    return name->indexed &&
           (spi_span_is(name->text, "keys") || spi_span_is(name->text, "keypositions") ||
            spi_span_is(name->text, "keyattributes"));
}

static bool open_group(reader *r, const spi_token *name, const char *start) {
    if (r->depth + 1 == MAX_DEPTH) {
        return spi_fail(r->error, "brackets nest more than %d deep", MAX_DEPTH - 1);
    }
    group *parent = &r->groups[r->depth];
    group *opened = &r->groups[++r->depth];
    *opened = (group){.start = start, .key = spi_curve_document_key_count(r->document)};
    if (is_indexed_key(name)) {
        if (!r->in_indexed_curve) {
            r->in_indexed_curve = true;
            r->first_indexed_key = opened->key;
            r->document->curve_count++;
        }
        opened->key = r->first_indexed_key + name->index;
    } else if (parent->kind == GROUP_KEY_LIST && name->kind != SPI_TOKEN_NAME) {
        r->document->curve_count += !parent->has_keys;
        parent->has_keys = true;
    } else if (parent->kind == GROUP_KEY && spi_key_field_named(name->text) != SPI_KEY_UNKNOWN) {
        return spi_fail(r->error, "a key's \"%.*s\" must be one value", SPI_SPAN_SHOWN(name->text));
    } else {
        bool of_keys = r->bare || spi_span_is(name->text, "keys");
        opened->kind = of_keys ? GROUP_KEY_LIST : GROUP_OTHER;
        return true;
    }
    opened->kind = GROUP_KEY;
    return spi_curve_document_reach(r->document, opened->key, r->error) != NULL;
}

static bool close_group(reader *r) {
    if (r->depth == 0) {
        return spi_fail(r->error, "a bracket closes that was never opened; is the start missing?");
    }
    const group *closed = &r->groups[r->depth--];
    if (closed->kind != GROUP_KEY || !closed->stranger.start) {
        return true;
    }
    /* A time that is left out is 0, which a later key rarely means. */
    const spi_written_key *key = spi_curve_document_reach(r->document, closed->key, r->error);
    return closed->key == 0 || key->numbers[SPI_KEY_TIME].text.start ||
           spi_fail(r->error, "a key has \"%.*s\" but no \"time\"",
                    SPI_SPAN_SHOWN(closed->stranger));
}

static bool take_table_cell(reader *r, group *row, spi_span time, spi_span value) {
    size_t index = row->key;
    if (row->kind == GROUP_TABLE_ROW) {
        index = spi_curve_document_key_count(r->document);
    } else if (index > 0) {
        r->document->curve_count++;
    }
    row->kind = GROUP_TABLE_ROW;
    spi_written_key *key = spi_curve_document_reach(r->document, index, r->error);
    return key && spi_curve_document_set(r->document, key, SPI_KEY_TIME, time, r->error) &&
           spi_curve_document_set(r->document, key, SPI_KEY_VALUE, value, r->error);
}

static bool take_key_member(reader *r, group *within, const spi_token *name, spi_span value) {
    double number;
    if (name->kind != SPI_TOKEN_NAME) {
        return spi_fail(r->error,
                        "\"%.*s\" has no name in its key; name each time and value, and write "
                        "decimals with a point",
                        SPI_SPAN_SHOWN(value));
    }
    if (spi_span_number(name->text, '.', &number)) {
        return take_table_cell(r, within, name->text, value);
    }
    spi_key_field field = spi_key_field_named(name->text);
    if (field == SPI_KEY_UNKNOWN && spi_span_number(value, '.', &number)) {
        within->stranger = name->text;
        spi_fail(&r->document->obstacle, "the unknown \"%.*s\" of a key",
                 SPI_SPAN_SHOWN(name->text));
        return spi_key_check_unknown(name->text, r->error);
    }
    spi_written_key *key = spi_curve_document_reach(r->document, within->key, r->error);
    return spi_span_is(value, "null") ||
           spi_curve_document_set(r->document, key, field, value, r->error);
}

static bool holds_its_end(spi_span mode) {
    return spi_span_is(mode, "rcceconstant") || spi_span_is(mode, "rccenone") ||
           spi_span_is(mode, "erichcurveextrapolation::rcceconstant") || spi_span_is(mode, "4");
}

static bool take_scalar(reader *r, const spi_token *name, spi_span value) {
    group *within = &r->groups[r->depth];
    spi_curve_document *document = r->document;
    if (within->kind == GROUP_KEY || within->kind == GROUP_TABLE_ROW) {
        return take_key_member(r, within, name, value);
    }
    if (spi_span_is(name->text, "preinfinityextrap") ||
        spi_span_is(name->text, "postinfinityextrap")) {
        if (!holds_its_end(value)) {
            spi_fail(&document->obstacle, "its extrapolation (%.*s=%.*s)",
                     SPI_SPAN_SHOWN(name->text), SPI_SPAN_SHOWN(value));
        }
    } else if (r->in_indexed_curve && name->kind != SPI_TOKEN_NAME) {
        r->in_indexed_curve = !spi_span_is(value, "object");
    } else if (r->depth == 0 && spi_span_is(name->text, "timeoffset")) {
        spi_written_key holder = {.numbers[SPI_KEY_TIME] = document->time_offset};
        bool read = spi_curve_document_set(document, &holder, SPI_KEY_TIME, value, r->error);
        document->time_offset = holder.numbers[SPI_KEY_TIME];
        return read;
    }
    return true;
}

static bool take_token(reader *r, const spi_token *name, const spi_token *token) {
    switch (token->kind) {
    case SPI_TOKEN_OPEN:
        return open_group(r, name, token->text.start);
    case SPI_TOKEN_CLOSE:
        return close_group(r);
    case SPI_TOKEN_SCALAR:
        return take_scalar(r, name, token->text);
    default:
        return true;
    }
}

static bool read_all(spi_curve_document *document, bool bare, spi_error *error) {
    reader r = {.document = document, .error = error, .bare = bare};
    const char *cursor = (const char *)document->text.bytes;
    spi_token name = {0};
    document->time_offset = (spi_written_number){0};
    do {
        spi_token token = spi_token_next(&cursor, document->format);
        if (!take_token(&r, &name, &token)) {
            return spi_curve_document_blame(document, token.text.start, error);
        }
        name = token.kind == SPI_TOKEN_NAME ? token : (spi_token){0};
    } while (*cursor);
    if (r.depth > 0) {
        spi_fail(error, "a bracket is never closed; is the text cut short?");
        return spi_curve_document_blame(document, r.groups[r.depth].start, error);
    }
    return true;
}

bool spi_curve_read_unreal_or_json(spi_curve_document *document, spi_error *error) {
    return read_all(document, false, error) &&
           (document->curve_count > 0 || read_all(document, true, error));
}
