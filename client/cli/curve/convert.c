#include "client/cli/curve/convert.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "client/cli/curve/correct.h"

enum {
    LINES_FOR_A_CUBIC = 32
};

/* Unreal plays such a key flat, but gives it a slope as soon as the curve is edited. At an end or a
 * peak an automatic tangent may well be 0, which Unreal leaves out of its text. */
static bool lacks_auto_tangent(const spi_written_key *key) {
    double value = key->numbers[SPI_KEY_VALUE].value;
    double before = value - key[-1].numbers[SPI_KEY_VALUE].value;
    double after = key[1].numbers[SPI_KEY_VALUE].value - value;
    return key->interpolation == SP_INTERPOLATION_CUBIC && !key->set_by_hand &&
           !key->numbers[SPI_KEY_ARRIVE_TANGENT].text.start &&
           !key->numbers[SPI_KEY_LEAVE_TANGENT].text.start && before * after > 0;
}

static bool check_convertible(const spi_curve_document *document, spi_error *error) {
    const char *cure = "leave out --format to correct it in its own form";
    const spi_written_key *keys = (const spi_written_key *)document->keys.bytes;
    size_t count = spi_curve_document_key_count(document);
    if (document->curve_count > 1) {
        return spi_fail(error, "it holds %zu curves, and only one can be converted; %s",
                        document->curve_count, cure);
    }
    if (document->obstacle.message[0]) {
        return spi_fail(error, "converting it would lose %s; %s", document->obstacle.message, cure);
    }
    if (count > SPI_MAX_CURVE_KEYS) {
        return spi_fail(error, "it has %zu keys, and only %d can be converted; %s", count,
                        SPI_MAX_CURVE_KEYS, cure);
    }
    for (size_t i = 1; document->in_unreal_terms && i + 1 < count; i++) {
        if (lacks_auto_tangent(&keys[i])) {
            return spi_fail(error,
                            "keys[%zu] has an auto tangent with no stored value; edit the curve in "
                            "Unreal and copy it again, or %s",
                            i, cure);
        }
    }
    return true;
}

bool spi_curve_extract(const spi_curve_document *document, double scale,
                       sp_curve_key room[SPI_MAX_CURVE_KEYS], sp_curve *curve, spi_error *error) {
    if (!check_convertible(document, error)) {
        return false;
    }
    *curve = (sp_curve){room, spi_curve_document_key_count(document)};
    for (size_t i = 0; i < curve->key_count; i++) {
        spi_written_key key = ((const spi_written_key *)document->keys.bytes)[i];
        key.numbers[SPI_KEY_TIME].value += document->time_offset.value;
        room[i] = (sp_curve_key){
            .time = (float)spi_key_corrected(&key, SPI_KEY_TIME, scale),
            .value = (float)spi_key_corrected(&key, SPI_KEY_VALUE, scale),
            .interpolation = key.interpolation,
            .arrive_tangent = (float)spi_key_corrected(&key, SPI_KEY_ARRIVE_TANGENT, scale),
            .leave_tangent = (float)spi_key_corrected(&key, SPI_KEY_LEAVE_TANGENT, scale),
        };
    }
    return spi_curve_check(curve, error);
}

typedef struct writer {
    spi_buffer *output;
    bool out_of_memory;
} writer;

static void put(writer *w, const char *text) {
    w->out_of_memory |= !spi_buffer_append(w->output, text, strlen(text));
}

static void put_number(writer *w, const char *before, float number) {
    char text[SPI_CURVE_NUMBER_SIZE];
    spi_curve_number_text(number, '.', text);
    put(w, before);
    put(w, text);
}

static void put_unreal_modes(writer *w, const sp_curve_key *key) {
    static const char *const modes[] = {"Linear", "Linear", "Constant", "Cubic"};
    put(w, "InterpMode=RCIM_");
    put(w, modes[key->interpolation]);
    /* Unreal would replace an automatic tangent at the next edit. */
    put(w, key->arrive_tangent == key->leave_tangent ? ",TangentMode=RCTM_User"
                                                     : ",TangentMode=RCTM_Break");
}

static void put_unreal_tangents(writer *w, const sp_curve_key *key) {
    put_number(w, ",ArriveTangent=", key->arrive_tangent);
    put_number(w, ",LeaveTangent=", key->leave_tangent);
}

/* An FRuntimeFloatCurve. An asset left in its ExternalCurve would be played in place of the keys.
 */
static void write_unreal_property(writer *w, const sp_curve *curve) {
    put(w, "(EditorCurveData=(Keys=(");
    for (size_t i = 0; i < curve->key_count; i++) {
        const sp_curve_key *key = &curve->keys[i];
        put(w, i == 0 ? "(" : ",(");
        put_unreal_modes(w, key);
        put_number(w, ",Time=", key->time);
        put_number(w, ",Value=", key->value);
        put_unreal_tangents(w, key);
        put(w, ")");
    }
    put(w, ")),ExternalCurve=None)\n");
}

static void open_element(writer *w, const char *array, size_t index) {
    char text[64];
    (void)snprintf(text, sizeof text, "      %s(%zu)=(", array, index);
    put(w, text);
}

/* A UCurveEditorCopyBuffer. The editor takes only those attributes that a key says it has. */
static void write_unreal_keys(writer *w, const sp_curve *curve) {
    put(w,
        "Begin Object Class=/Script/CurveEditor.CurveEditorCopyBuffer Name=\"Buffer\"\n"
        "   Begin Object Class=/Script/CurveEditor.CurveEditorCopyableCurveKeys Name=\"Curve\"\n");
    for (size_t i = 0; i < curve->key_count; i++) {
        open_element(w, "KeyPositions", i);
        put_number(w, "InputValue=", curve->keys[i].time);
        put_number(w, ",OutputValue=", curve->keys[i].value);
        put(w, ")\n");
    }
    for (size_t i = 0; i < curve->key_count; i++) {
        open_element(w, "KeyAttributes", i);
        put(w, "bHasArriveTangent=True,bHasLeaveTangent=True,bHasInterpMode=True,"
               "bHasTangentMode=True,");
        put_unreal_modes(w, &curve->keys[i]);
        put_unreal_tangents(w, &curve->keys[i]);
        put(w, ")\n");
    }
    put(w, "   End Object\n"
           "   Curves(0)=/Script/CurveEditor.CurveEditorCopyableCurveKeys'\"Curve\"'\n"
           "   bAbsolutePosition=True\n"
           "End Object\n");
}

static void write_json(writer *w, const sp_curve *curve) {
    static const char *const modes[] = {"LINEAR", "LINEAR", "CONSTANT", "CUBIC"};
    for (size_t i = 0; i < curve->key_count; i++) {
        const sp_curve_key *key = &curve->keys[i];
        put(w, i == 0 ? "{\"keys\": [\n" : "},\n");
        put_number(w, "  {\"time\": ", key->time);
        put_number(w, ", \"value\": ", key->value);
        put(w, ", \"interpolation\": \"INTERPOLATION_");
        put(w, modes[key->interpolation]);
        put_number(w, "\", \"arrive_tangent\": ", key->arrive_tangent);
        put_number(w, ", \"leave_tangent\": ", key->leave_tangent);
    }
    put(w, "}\n]}\n");
}

static void put_row(writer *w, float time, float value) {
    put_number(w, "", time);
    put_number(w, ",", value);
    put(w, "\n");
}

static void put_rows_between(writer *w, const sp_curve_key *left, const sp_curve_key *right) {
    if (left->interpolation == SP_INTERPOLATION_CONSTANT) {
        put_row(w, nextafterf(right->time, left->time), left->value);
    } else if (left->interpolation == SP_INTERPOLATION_CUBIC) {
        double step = ((double)right->time - left->time) / LINES_FOR_A_CUBIC;
        for (int i = 1; i < LINES_FOR_A_CUBIC; i++) {
            float time = (float)(left->time + i * step);
            put_row(w, time, (float)spi_curve_value(&(sp_curve){left, 2}, time));
        }
    }
}

static void write_csv(writer *w, const sp_curve *curve) {
    for (size_t i = 0; i < curve->key_count; i++) {
        const sp_curve_key *key = &curve->keys[i];
        if (i > 0 && key[-1].time < key->time) {
            put_rows_between(w, key - 1, key);
        }
        put_row(w, key->time, key->value);
    }
}

bool spi_curve_write(const sp_curve *curve, spi_curve_format format, spi_buffer *output,
                     spi_error *error) {
    writer w = {output};
    if (format == SPI_CURVE_UNREAL) {
        write_unreal_property(&w, curve);
    } else if (format == SPI_CURVE_UNREAL_KEYS) {
        write_unreal_keys(&w, curve);
    } else if (format == SPI_CURVE_JSON) {
        write_json(&w, curve);
    } else {
        write_csv(&w, curve);
    }
    return !w.out_of_memory || spi_fail(error, "there is no memory to convert the curve");
}
