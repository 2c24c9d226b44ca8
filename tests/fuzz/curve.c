/* A text of curves that is corrected is still one, with as many keys. */
#include "client/cli/curve/convert.h"
#include "client/cli/curve/correct.h"
#include "client/cli/curve/read.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

static void require_keys(const spi_buffer *text, size_t count) {
    spi_curve_document again = {0};
    spi_error error;
    if (!spi_curve_read(text->bytes, text->size, &again, &error)) {
        FAIL(error.message);
    }
    REQUIRE(spi_curve_document_key_count(&again) == count);
    spi_curve_document_free(&again);
}

static void rewrite(const spi_curve_document *document) {
    spi_buffer text = {0};
    spi_error error;
    if (spi_curve_correct(document, 2, &text, &error)) {
        require_keys(&text, spi_curve_document_key_count(document));
    }
    spi_buffer_clear(&text);
    sp_curve_key room[SPI_MAX_CURVE_KEYS];
    sp_curve curve;
    if (spi_curve_extract(document, 2, room, &curve, &error) &&
        spi_curve_write(&curve, SPI_CURVE_UNREAL, &text, &error)) {
        require_keys(&text, spi_curve_document_key_count(document));
    }
    spi_buffer_free(&text);
}

static bool run(const uint8_t *bytes, size_t size) {
    spi_curve_document document = {0};
    spi_error error = {""};
    bool read = spi_curve_read(bytes, size, &document, &error);
    if (read) {
        REQUIRE(spi_curve_document_key_count(&document) > 0);
        rewrite(&document);
    }
    spi_curve_document_free(&document);
    return read || refused_clearly(&error);
}

static void make_seeds(seed_sink sink) {
    seed_with_text(sink, "(Keys=((Value=0.2),(InterpMode=RCIM_Cubic,TangentMode=RCTM_User,"
                         "Time=150,Value=1,ArriveTangent=0.01,LeaveTangent=-2e-3)))");
    seed_with_text(sink, "KeyPositions(0)=(OutputValue=0.2)\r\n"
                         "KeyPositions(1)=(InputValue=150,OutputValue=1)\r\n");
    seed_with_text(sink, "time,value,interpolation\n0,0.2,cubic\n150,\"1\",linear\n");
    seed_with_text(sink, "0;0,2\n150,5;1\n");
    seed_with_text(sink, "{\"keys\": [{\"value\": 0.2}, {\"time\": 150, \"value\": 1}]}");
    static const uint8_t utf16[] = {0xff, 0xfe, '1', 0, '\t', 0, '2', 0, '\n', 0};
    sink.take(sink.user, utf16, sizeof utf16);
}

const fuzz_target fuzz_curve = {"curve", run, make_seeds};
