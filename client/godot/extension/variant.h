/* Godot's values of any type, by which scripts and this library talk.
 *
 * Whoever gets a variant by value owns it, and frees it or passes it by value in turn. One that is
 * passed by pointer is borrowed. A zeroed variant is null. What is absent, or of another type than
 * was asked for, reads as zero. */
#ifndef SPI_GODOT_VARIANT_H
#define SPI_GODOT_VARIANT_H

#include "client/godot/extension/engine.h"
#include "client/godot/extension/transform.h"

typedef struct spi_gd_variant {
    uint64_t opaque[3];
} spi_gd_variant;

void spi_gd_free(spi_gd_variant *value);
spi_gd_variant spi_gd_copy(const spi_gd_variant *value);

/* ---- Making one ------------------------------------------------------------------------------ */

spi_gd_variant spi_gd_from_bool(bool value);
spi_gd_variant spi_gd_from_int(int64_t value);
spi_gd_variant spi_gd_from_float(double value);
spi_gd_variant spi_gd_from_text(const char *text); /* a String */
spi_gd_variant spi_gd_from_name(const char *text); /* a StringName */
spi_gd_variant spi_gd_from_held_name(spi_gd_name name);
spi_gd_variant spi_gd_from_vector(spi_gd_vector value);
spi_gd_variant spi_gd_from_object(spi_gd_object object);
spi_gd_variant spi_gd_new_array(void);
spi_gd_variant spi_gd_new_dictionary(void);

void spi_gd_append(spi_gd_variant *array, spi_gd_variant item);
void spi_gd_put(spi_gd_variant *dictionary, const char *key, spi_gd_variant item);

/* ---- Reading one ----------------------------------------------------------------------------- */

bool spi_gd_is_null(const spi_gd_variant *value);
double spi_gd_to_number(const spi_gd_variant *value);        /* of a float, an int or a bool */
spi_gd_vector spi_gd_to_vector(const spi_gd_variant *value); /* of a Vector3 or a Vector2 */
spi_gd_transform spi_gd_to_transform(const spi_gd_variant *value);

/* Of a String or a StringName, as UTF-8 for spi_release; NULL only when memory runs out. */
char *spi_gd_to_text(const spi_gd_variant *value);

/* Of a StringName. Free it. */
spi_gd_name spi_gd_to_name(const spi_gd_variant *value);

/* NULL once it has been freed. */
spi_gd_object spi_gd_to_object(const spi_gd_variant *value);

size_t spi_gd_size(const spi_gd_variant *container);
spi_gd_variant spi_gd_item(const spi_gd_variant *array, size_t index);
spi_gd_variant spi_gd_lookup(const spi_gd_variant *dictionary, const spi_gd_variant *key);

/* ---- Reading an object's property, or a dictionary's entry ----------------------------------- */

spi_gd_variant spi_gd_at(const spi_gd_variant *owner, const char *key);
bool spi_gd_bool_at(const spi_gd_variant *owner, const char *key);
double spi_gd_number_at(const spi_gd_variant *owner, const char *key);
float spi_gd_float_at(const spi_gd_variant *owner, const char *key);
spi_gd_vector spi_gd_vector_at(const spi_gd_variant *owner, const char *key);
spi_gd_transform spi_gd_transform_at(const spi_gd_variant *owner, const char *key);
char *spi_gd_text_at(const spi_gd_variant *owner, const char *key);       /* as spi_gd_to_text */
spi_gd_name spi_gd_name_at(const spi_gd_variant *owner, const char *key); /* free it */

/* Of an array: as many items, each filled by `read`, for spi_release. NULL, and a count of 0, only
 * when memory runs out. */
void *spi_gd_list_at(const spi_gd_variant *owner, const char *key, size_t item_size,
                     void (*read)(const spi_gd_variant *value, void *item), size_t *count);

/* ---- Calling a method by its name ------------------------------------------------------------ */

enum {
    SPI_GD_MAX_ARGUMENTS = 12
};

/* It frees the arguments. */
spi_gd_variant spi_gd_invoke(const spi_gd_variant *self, const char *method,
                             spi_gd_variant *arguments, size_t count);

/* As Object.call_deferred, whose first argument is the method's name. It frees the arguments. */
void spi_gd_defer(spi_gd_object object, spi_gd_variant *arguments, size_t count);

#endif
