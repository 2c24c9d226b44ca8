/* The objects of a document that bear on animation, and the connections between them. They live in
 * the document's arena. */
#ifndef SPI_CLIPS_FBX_OBJECTS_H
#define SPI_CLIPS_FBX_OBJECTS_H

#include "client/clips/fbx/document.h"

typedef enum spi_fbx_kind {
    SPI_FBX_MODEL, /* a node of the scene */
    SPI_FBX_GEOMETRY,
    SPI_FBX_DEFORMER,
    SPI_FBX_STACK, /* a take */
    SPI_FBX_LAYER,
    SPI_FBX_CURVE_NODE, /* the curves of one property in one layer */
    SPI_FBX_CURVE,
    SPI_FBX_KIND_COUNT
} spi_fbx_kind;

typedef struct spi_fbx_object spi_fbx_object;

/* One end's view of a connection. */
typedef struct spi_fbx_link {
    spi_fbx_object *other;
    spi_fbx_text property; /* of the owner; empty if the part belongs to the whole of it */
    struct spi_fbx_link *next;
} spi_fbx_link;

struct spi_fbx_object {
    spi_fbx_kind kind;
    const spi_fbx_record *record;
    spi_fbx_link *parts; /* what is connected to it, in the file's order */
    spi_fbx_link *last_part;
    spi_fbx_link *owners; /* what it is connected to */
    spi_fbx_object *next; /* of its kind, in the file's order */
    void *made;           /* what was read from it, so that a shared object is read once */
};

typedef struct spi_fbx_objects {
    spi_fbx_object root; /* a model with no record */
    spi_fbx_object *first[SPI_FBX_KIND_COUNT];
} spi_fbx_objects;

/* `objects` must not move afterwards. */
bool spi_fbx_find_objects(spi_fbx_document *document, spi_fbx_objects *objects, spi_error *error);

size_t spi_fbx_count(const spi_fbx_objects *objects, spi_fbx_kind kind);

/* Its name, without the class that the file joins to it. */
spi_fbx_text spi_fbx_name(const spi_fbx_object *object);

/* Whether it is of this kind and subtype, such as a deformer that is a "Skin". */
bool spi_fbx_is_a(const spi_fbx_object *object, spi_fbx_kind kind, const char *subtype);

/* Whether any of these links leads to such an object. */
bool spi_fbx_leads_to(const spi_fbx_link *links, spi_fbx_kind kind, const char *subtype);

#endif
