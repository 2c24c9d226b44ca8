/* A text that holds curves, and where in it each number of each key stands. A correction replaces
 * only those numbers, so whatever else the text holds comes through unchanged. */
#ifndef SPI_CLI_CURVE_DOCUMENT_H
#define SPI_CLI_CURVE_DOCUMENT_H

#include "base/buffer.h"
#include "core/model/curve.h"

enum {
    SPI_CURVE_MAX_TEXT_SIZE = 1 << 20, /* bytes */
    SPI_CURVE_MAX_TEXT_KEYS = 1 << 16, /* in all of a text's curves */
    SPI_CURVE_NUMBER_SIZE = 128,
};

typedef enum spi_curve_format {
    SPI_CURVE_UNREAL,
    SPI_CURVE_CSV,
    SPI_CURVE_JSON,
    SPI_CURVE_UNREAL_KEYS, /* only to write: the curve editor's copy is read as SPI_CURVE_UNREAL */
} spi_curve_format;

/* Part of a text, which it borrows. */
typedef struct spi_span {
    const char *start;
    size_t size;
} spi_span;

/* The arguments for "%.*s", cut to a length that suits a message. */
#define SPI_SPAN_SHOWN(span) (int)((span).size < 60 ? (span).size : 60), (span).start

typedef enum spi_key_field {
    SPI_KEY_TIME,
    SPI_KEY_VALUE,
    SPI_KEY_ARRIVE_TANGENT,
    SPI_KEY_LEAVE_TANGENT,
    SPI_KEY_ARRIVE_WEIGHT,
    SPI_KEY_LEAVE_WEIGHT,
    SPI_KEY_INTERPOLATION, /* the first that is no number */
    SPI_KEY_INTERP_MODE,   /* Unreal's name, whose modes are numbered otherwise */
    SPI_KEY_TANGENT_MODE,
    SPI_KEY_WEIGHT_MODE,
    SPI_KEY_UNKNOWN,
} spi_key_field;

/* Zeroed, it is a number that the text leaves out, as Unreal and protobuf do with a zero. */
typedef struct spi_written_number {
    double value;
    spi_span text;
} spi_written_number;

typedef struct spi_written_key {
    spi_written_number numbers[SPI_KEY_INTERPOLATION];
    sp_interpolation interpolation;
    bool set_by_hand; /* its tangents are not automatic */
} spi_written_key;

typedef struct spi_curve_document {
    spi_buffer text; /* UTF-8, with a NUL after its size */
    spi_curve_format format;
    char decimal_mark;
    bool commas_part_cells; /* so a number with a decimal comma needs quotes */
    spi_buffer keys;        /* of spi_written_key, curve after curve */
    size_t curve_count;
    spi_written_number time_offset; /* the curve editor's times count from this */
    bool in_unreal_terms;           /* so a tangent is automatic unless the key says otherwise */
    spi_error obstacle;             /* if not empty, what a conversion would lose */
} spi_curve_document;

void spi_curve_document_free(spi_curve_document *document);

size_t spi_curve_document_key_count(const spi_curve_document *document);

/* Adds zeroed keys until there is one at `index`, which is good until the next is added. */
spi_written_key *spi_curve_document_reach(spi_curve_document *document, size_t index,
                                          spi_error *error);

/* Sets a known field of a key, or refuses its text. */
bool spi_curve_document_set(spi_curve_document *document, spi_written_key *key, spi_key_field field,
                            spi_span text, spi_error *error);

/* Puts the line of `place` before the message, and returns false. */
bool spi_curve_document_blame(const spi_curve_document *document, const char *place,
                              spi_error *error);

/* Whether `text` is the lower-case `word`, in any case and with any spaces, '_' and '-'. */
bool spi_span_is(spi_span text, const char *word);

/* Reads a finite decimal number that fills `text`. */
bool spi_span_number(spi_span text, char decimal_mark, double *number);

/* A unit in brackets may follow the name. */
spi_key_field spi_key_field_named(spi_span name);

/* Refuses an unknown name that sounds like a tangent's, which would be left uncorrected. */
bool spi_key_check_unknown(spi_span name, spi_error *error);

/* The fewest digits that give the same float, and no exponent, which Unreal may not read. */
void spi_curve_number_text(float number, char decimal_mark, char text[SPI_CURVE_NUMBER_SIZE]);

#endif
