/* Gives Godot a class that is written in C. Its methods take and return variants: the addon's
 * scripts wrap them, and have the types, the properties and the help. */
#ifndef SPI_GODOT_CLASSES_H
#define SPI_GODOT_CLASSES_H

#include "client/godot/extension/variant.h"

typedef struct spi_gd_method {
    const char *name;
    uint32_t argument_count;
    /* `self` is the instance's memory, and the arguments are borrowed. */
    spi_gd_variant (*call)(void *self, const spi_gd_variant *const *arguments);
} spi_gd_method;

typedef struct spi_gd_class {
    const char *name;
    const char *parent;
    const char *help; /* a sentence for the editor, as BBCode that is fit for XML */
    bool only_a_base; /* for a script to extend; the editor does not offer it */
    const spi_gd_method *methods;
    size_t method_count;

    size_t instance_size;                            /* it starts zeroed */
    void (*begin)(void *self, spi_gd_object object); /* may be NULL */
    void (*end)(void *self);                         /* may be NULL */

    /* A virtual method of the parent's that it overrides, or NULL. */
    const char *overrides;
    GDExtensionClassCallVirtual override;
} spi_gd_class;

/* `class` lasts as long as the library is loaded. */
void spi_gd_register_class(const spi_gd_class *class);
void spi_gd_unregister_classes(void);

/* Only in the editor. */
void spi_gd_give_help(void);

#endif
