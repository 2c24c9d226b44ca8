/* Small FBX files for tests: the parts of an ASCII one, and the same file in binary. */
#ifndef TESTS_CLIENT_CLIPS_FBX_WRITER_H
#define TESTS_CLIENT_CLIPS_FBX_WRITER_H

#include "base/buffer.h"

#define FBX(head, objects, connections)                                                            \
    "; FBX 7.4.0 project file\n" head "Objects: {\n" objects "}\nConnections: {\n" connections "}" \
    "\n"
#define PROPERTIES(list) "Properties70: {\n" list "}\n"
#define P(name, ...) "P: \"" name "\", \"\", \"\", \"A\"," #__VA_ARGS__ "\n"
#define TEMPLATE(type, list)                                                                       \
    "Definitions: {\nObjectType: \"" type                                                          \
    "\" {\nPropertyTemplate: \"\" {\n" PROPERTIES(list) "}}}\n"
#define ARRAY(name, count, numbers) name ": *" #count " {\na: " numbers "\n}\n"
#define OBJECT(kind, id, name, subtype, body)                                                      \
    kind ": " #id ", \"" kind "::" name "\", \"" subtype "\" {\n" body "}\n"
#define BONE(id, name, list) OBJECT("Model", id, name, "LimbNode", PROPERTIES(list))
#define STACK(id, name, list) OBJECT("AnimationStack", id, name, "", PROPERTIES(list))
#define LAYER(id, list) OBJECT("AnimationLayer", id, "", "", PROPERTIES(list))
#define CURVE_NODE(id, list) OBJECT("AnimationCurveNode", id, "", "", PROPERTIES(list))
#define CURVE(id, count, times, values, rest)                                                      \
    OBJECT("AnimationCurve", id, "", "",                                                           \
           ARRAY("KeyTime", count, times) ARRAY("KeyValueFloat", count, values) "" rest)
/* The same for all of a curve's keys. `data` is the bits of four floats. */
#define SHAPE(flags, data)                                                                         \
    ARRAY("KeyAttrFlags", 1, flags)                                                                \
    ARRAY("KeyAttrDataFloat", 4, data) ARRAY("KeyAttrRefCount", 1, "9")
#define OO(part, owner) "C: \"OO\"," #part "," #owner "\n"
#define OP(part, owner, property) "C: \"OP\"," #part "," #owner ", \"" property "\"\n"

/* So many seconds, in ticks. */
#define S1 "46186158000"
#define S2 "92372316000"
#define S3 "138558474000"
#define S100 "4618615800000"

typedef enum fbx_form {
    FBX_ASCII,
    FBX_WINDOWS_ASCII, /* with a UTF-8 mark and CRLF */
    FBX_BINARY,        /* 7400, with 32-bit offsets and plain arrays */
    FBX_WIDE_BINARY,   /* 7500, with 64-bit offsets and deflated arrays */
    FBX_FORM_COUNT
} fbx_form;

/* `ascii` must be sound, unless it stays ASCII. The caller frees the result. */
spi_buffer write_fbx(const char *ascii, fbx_form form);

#endif
