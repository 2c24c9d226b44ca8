#include "client/clips/fbx/objects.h"

#include "base/table.h"
#include "base/text.h"

static const char *const record_names[SPI_FBX_KIND_COUNT] = {
    [SPI_FBX_MODEL] = "Model",          [SPI_FBX_GEOMETRY] = "Geometry",
    [SPI_FBX_DEFORMER] = "Deformer",    [SPI_FBX_STACK] = "AnimationStack",
    [SPI_FBX_LAYER] = "AnimationLayer", [SPI_FBX_CURVE_NODE] = "AnimationCurveNode",
    [SPI_FBX_CURVE] = "AnimationCurve",
};

/* SPI_FBX_KIND_COUNT for what we have no use for. */
static spi_fbx_kind kind_of(const spi_fbx_record *record) {
    spi_fbx_kind kind = 0;
    while (kind < SPI_FBX_KIND_COUNT && !spi_fbx_is(record->name, record_names[kind])) {
        kind++;
    }
    return kind;
}

static spi_key id_at(const spi_fbx_record *record, size_t index) {
    return spi_id_key((uint64_t)spi_fbx_integer_at(record, index, -1));
}

static bool list_objects(spi_fbx_document *document, spi_fbx_objects *objects, spi_table *by_id,
                         spi_error *error) {
    const spi_fbx_record *list = spi_fbx_child(&document->root, "Objects");
    if (!list || !spi_fbx_child(&document->root, "Connections")) {
        return spi_fail(error, "the FBX lacks its objects or their connections, as if it were cut "
                               "off; copy or export it again");
    }
    spi_fbx_object *last[SPI_FBX_KIND_COUNT] = {0};
    for (const spi_fbx_record *record = list->children; record; record = record->next) {
        spi_fbx_kind kind = kind_of(record);
        if (kind == SPI_FBX_KIND_COUNT) {
            continue;
        }
        spi_fbx_object *object = spi_fbx_allocate(&document->arena, 1, sizeof *object, error);
        if (!object || !spi_table_put(by_id, id_at(record, 0), object)) {
            return spi_fbx_no_memory(error);
        }
        *object = (spi_fbx_object){.kind = kind, .record = record};
        *(last[kind] ? &last[kind]->next : &objects->first[kind]) = object;
        last[kind] = object;
    }
    return spi_table_put(by_id, spi_id_key(0), &objects->root) || spi_fbx_no_memory(error);
}

/* Each is `C: "OO", part, owner` or `C: "OP", part, owner, "property"`. */
static bool connect_objects(spi_fbx_document *document, const spi_table *by_id, spi_error *error) {
    const spi_fbx_record *list = spi_fbx_child(&document->root, "Connections");
    for (const spi_fbx_record *record = spi_fbx_children(list); record; record = record->next) {
        spi_fbx_text type = spi_fbx_text_at(record, 0);
        spi_fbx_object *part = spi_table_find(by_id, id_at(record, 1));
        spi_fbx_object *owner = spi_table_find(by_id, id_at(record, 2));
        if (!part || !part->record || !owner ||
            !(spi_fbx_is(type, "OO") || spi_fbx_is(type, "OP"))) {
            continue;
        }
        spi_fbx_link *ends = spi_fbx_allocate(&document->arena, 2, sizeof *ends, error);
        if (!ends) {
            return false;
        }
        ends[0] = (spi_fbx_link){part, spi_fbx_text_at(record, 3), NULL};
        ends[1] = (spi_fbx_link){owner, ends[0].property, part->owners};
        *(owner->last_part ? &owner->last_part->next : &owner->parts) = &ends[0];
        owner->last_part = &ends[0];
        part->owners = &ends[1];
    }
    return true;
}

bool spi_fbx_find_objects(spi_fbx_document *document, spi_fbx_objects *objects, spi_error *error) {
    *objects = (spi_fbx_objects){.root.kind = SPI_FBX_MODEL};
    spi_table by_id = {.seed = (uintptr_t)objects}; /* which a file cannot foresee */
    bool found =
        list_objects(document, objects, &by_id, error) && connect_objects(document, &by_id, error);
    spi_table_free(&by_id);
    return found;
}

size_t spi_fbx_count(const spi_fbx_objects *objects, spi_fbx_kind kind) {
    size_t count = 0;
    for (const spi_fbx_object *object = objects->first[kind]; object; object = object->next) {
        count++;
    }
    return count;
}

/* A binary file has "Hips\0\1Model", and an ASCII one "Model::Hips". */
spi_fbx_text spi_fbx_name(const spi_fbx_object *object) {
    spi_fbx_text name = spi_fbx_text_at(object->record, 1);
    const char *zero = memchr(name.bytes, '\0', name.size);
    const char *colons = spi_text_find_within(name.bytes, name.size, "::");
    if (zero) {
        name.size = (size_t)(zero - name.bytes);
    } else if (colons) {
        name = (spi_fbx_text){colons + 2, name.size - (size_t)(colons + 2 - name.bytes)};
    }
    name.size = name.size < SPI_FBX_MAX_NAME_SIZE ? name.size : SPI_FBX_MAX_NAME_SIZE;
    return name;
}

bool spi_fbx_is_a(const spi_fbx_object *object, spi_fbx_kind kind, const char *subtype) {
    return object->kind == kind && spi_fbx_is(spi_fbx_text_at(object->record, 2), subtype);
}

bool spi_fbx_leads_to(const spi_fbx_link *links, spi_fbx_kind kind, const char *subtype) {
    while (links && !spi_fbx_is_a(links->other, kind, subtype)) {
        links = links->next;
    }
    return links != NULL;
}
