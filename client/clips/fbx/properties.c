#include "client/clips/fbx/properties.h"

enum {
    FIRST_NUMBER = 4 /* after the property's name, type, label and flags */
};

static const spi_fbx_record *child_about(const spi_fbx_record *list, const char *subject) {
    const spi_fbx_record *child = spi_fbx_children(list);
    while (child && !spi_fbx_is(spi_fbx_text_at(child, 0), subject)) {
        child = child->next;
    }
    return child;
}

const spi_fbx_record *spi_fbx_template(const spi_fbx_document *document, const char *type) {
    const spi_fbx_record *definitions = spi_fbx_child(&document->root, "Definitions");
    return spi_fbx_child(child_about(definitions, type), "PropertyTemplate");
}

void spi_fbx_read_property(const spi_fbx_record *record, const char *name, double *numbers,
                           size_t count) {
    const spi_fbx_record *property = child_about(spi_fbx_child(record, "Properties70"), name);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = spi_fbx_real_at(property, FIRST_NUMBER + i, numbers[i]);
    }
}

double spi_fbx_number(const spi_fbx_record *record, const char *name, double absent) {
    spi_fbx_read_property(record, name, &absent, 1);
    return absent;
}

int spi_fbx_choice(const spi_fbx_record *record, const char *name, int count, int absent) {
    double choice = spi_fbx_number(record, name, absent);
    return choice >= 0 && choice < count ? (int)choice : absent;
}
