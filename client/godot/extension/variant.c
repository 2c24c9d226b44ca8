#include "client/godot/extension/variant.h"

#include <assert.h>

#include "base/memory.h"

/* A String, which is only ever on its way into or out of a variant. */
typedef struct string {
    void *data;
} string;

void spi_gd_free(spi_gd_variant *value) {
    spi_gd.variant_destroy(value);
    *value = (spi_gd_variant){0};
}

spi_gd_variant spi_gd_copy(const spi_gd_variant *value) {
    spi_gd_variant copy;
    spi_gd.variant_new_copy(&copy, value);
    return copy;
}

static spi_gd_variant wrap(GDExtensionVariantType type, void *value) {
    spi_gd_variant wrapped;
    spi_gd.get_variant_from_type_constructor(type)(&wrapped, value);
    return wrapped;
}

/* Leaves `into` as it is if the value has another type. */
static bool unwrap(const spi_gd_variant *value, GDExtensionVariantType type, void *into) {
    bool fits = spi_gd.variant_get_type(value) == type;
    if (fits) {
        spi_gd.get_variant_to_type_constructor(type)(into, (spi_gd_variant *)value);
    }
    return fits;
}

/* Converts `from`, or with NULL gives the type's empty value. */
static spi_gd_variant construct(GDExtensionVariantType type, const spi_gd_variant *from) {
    spi_gd_variant made;
    GDExtensionCallError error;
    spi_gd.variant_construct(type, &made, (const void *[]){from}, from ? 1 : 0, &error);
    return made;
}

spi_gd_variant spi_gd_from_bool(bool value) {
    return wrap(GDEXTENSION_VARIANT_TYPE_BOOL, &(GDExtensionBool){value});
}

spi_gd_variant spi_gd_from_int(int64_t value) {
    return wrap(GDEXTENSION_VARIANT_TYPE_INT, &value);
}

spi_gd_variant spi_gd_from_float(double value) {
    return wrap(GDEXTENSION_VARIANT_TYPE_FLOAT, &value);
}

spi_gd_variant spi_gd_from_text(const char *text) {
    string made;
    spi_gd.string_new_with_utf8_chars(&made, text);
    spi_gd_variant value = wrap(GDEXTENSION_VARIANT_TYPE_STRING, &made);
    spi_gd.free_string(&made);
    return value;
}

spi_gd_variant spi_gd_from_held_name(spi_gd_name name) {
    return wrap(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &name);
}

spi_gd_variant spi_gd_from_name(const char *text) {
    spi_gd_name name = spi_gd_name_new(text);
    spi_gd_variant value = spi_gd_from_held_name(name);
    spi_gd_name_free(&name);
    return value;
}

spi_gd_variant spi_gd_from_vector(spi_gd_vector value) {
    return wrap(GDEXTENSION_VARIANT_TYPE_VECTOR3, &value);
}

spi_gd_variant spi_gd_from_object(spi_gd_object object) {
    return wrap(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
}

spi_gd_variant spi_gd_new_array(void) {
    return construct(GDEXTENSION_VARIANT_TYPE_ARRAY, NULL);
}

spi_gd_variant spi_gd_new_dictionary(void) {
    return construct(GDEXTENSION_VARIANT_TYPE_DICTIONARY, NULL);
}

void spi_gd_append(spi_gd_variant *array, spi_gd_variant item) {
    spi_gd_variant nothing = spi_gd_invoke(array, "append", &item, 1);
    spi_gd_free(&nothing);
}

void spi_gd_put(spi_gd_variant *dictionary, const char *key, spi_gd_variant item) {
    spi_gd_variant name = spi_gd_from_name(key);
    spi_gd.variant_set(dictionary, &name, &item, &(GDExtensionBool){0});
    spi_gd_free(&name);
    spi_gd_free(&item);
}

bool spi_gd_is_null(const spi_gd_variant *value) {
    GDExtensionVariantType type = spi_gd.variant_get_type(value);
    return type == GDEXTENSION_VARIANT_TYPE_NIL ||
           (type == GDEXTENSION_VARIANT_TYPE_OBJECT && !spi_gd_to_object(value));
}

double spi_gd_to_number(const spi_gd_variant *value) {
    double number = 0;
    int64_t whole = 0;
    GDExtensionBool flag = 0;
    if (unwrap(value, GDEXTENSION_VARIANT_TYPE_FLOAT, &number)) {
        return number;
    }
    if (unwrap(value, GDEXTENSION_VARIANT_TYPE_BOOL, &flag)) {
        return flag;
    }
    unwrap(value, GDEXTENSION_VARIANT_TYPE_INT, &whole);
    return (double)whole;
}

spi_gd_vector spi_gd_to_vector(const spi_gd_variant *value) {
    spi_gd_vector vector = {0};
    if (!unwrap(value, GDEXTENSION_VARIANT_TYPE_VECTOR3, &vector)) {
        unwrap(value, GDEXTENSION_VARIANT_TYPE_VECTOR2, &vector);
    }
    return vector;
}

spi_gd_transform spi_gd_to_transform(const spi_gd_variant *value) {
    spi_gd_transform transform = {0};
    unwrap(value, GDEXTENSION_VARIANT_TYPE_TRANSFORM3D, &transform);
    return transform;
}

char *spi_gd_to_text(const spi_gd_variant *value) {
    bool is_name = spi_gd.variant_get_type(value) == GDEXTENSION_VARIANT_TYPE_STRING_NAME;
    spi_gd_variant plain =
        is_name ? construct(GDEXTENSION_VARIANT_TYPE_STRING, value) : spi_gd_copy(value);
    string held = {0};
    unwrap(&plain, GDEXTENSION_VARIANT_TYPE_STRING, &held);
    GDExtensionInt size = spi_gd.string_to_utf8_chars(&held, NULL, 0);
    char *text = spi_allocate_zeroed(NULL, (size_t)size + 1, 1);
    if (text) {
        spi_gd.string_to_utf8_chars(&held, text, size);
    }
    spi_gd.free_string(&held);
    spi_gd_free(&plain);
    return text;
}

spi_gd_name spi_gd_to_name(const spi_gd_variant *value) {
    spi_gd_name name = {0};
    unwrap(value, GDEXTENSION_VARIANT_TYPE_STRING_NAME, &name);
    return name;
}

spi_gd_object spi_gd_to_object(const spi_gd_variant *value) {
    GDObjectInstanceID id = spi_gd.variant_get_object_instance_id(value);
    return id ? spi_gd.object_get_instance_from_id(id) : NULL;
}

size_t spi_gd_size(const spi_gd_variant *container) {
    spi_gd_variant size = spi_gd_invoke(container, "size", NULL, 0);
    size_t count = (size_t)spi_gd_to_number(&size);
    spi_gd_free(&size);
    return count;
}

spi_gd_variant spi_gd_item(const spi_gd_variant *array, size_t index) {
    spi_gd_variant item;
    spi_gd.variant_get_indexed(array, (GDExtensionInt)index, &item, &(GDExtensionBool){0},
                               &(GDExtensionBool){0});
    return item;
}

spi_gd_variant spi_gd_lookup(const spi_gd_variant *dictionary, const spi_gd_variant *key) {
    spi_gd_variant item;
    spi_gd.variant_get(dictionary, key, &item, &(GDExtensionBool){0});
    return item;
}

spi_gd_variant spi_gd_at(const spi_gd_variant *owner, const char *key) {
    spi_gd_variant name = spi_gd_from_name(key);
    spi_gd_variant item = spi_gd_lookup(owner, &name);
    spi_gd_free(&name);
    return item;
}

bool spi_gd_bool_at(const spi_gd_variant *owner, const char *key) {
    return spi_gd_number_at(owner, key) != 0;
}

double spi_gd_number_at(const spi_gd_variant *owner, const char *key) {
    spi_gd_variant item = spi_gd_at(owner, key);
    double number = spi_gd_to_number(&item);
    spi_gd_free(&item);
    return number;
}

float spi_gd_float_at(const spi_gd_variant *owner, const char *key) {
    return (float)spi_gd_number_at(owner, key);
}

spi_gd_vector spi_gd_vector_at(const spi_gd_variant *owner, const char *key) {
    spi_gd_variant item = spi_gd_at(owner, key);
    spi_gd_vector vector = spi_gd_to_vector(&item);
    spi_gd_free(&item);
    return vector;
}

spi_gd_transform spi_gd_transform_at(const spi_gd_variant *owner, const char *key) {
    spi_gd_variant item = spi_gd_at(owner, key);
    spi_gd_transform transform = spi_gd_to_transform(&item);
    spi_gd_free(&item);
    return transform;
}

char *spi_gd_text_at(const spi_gd_variant *owner, const char *key) {
    spi_gd_variant item = spi_gd_at(owner, key);
    char *text = spi_gd_to_text(&item);
    spi_gd_free(&item);
    return text;
}

spi_gd_name spi_gd_name_at(const spi_gd_variant *owner, const char *key) {
    spi_gd_variant item = spi_gd_at(owner, key);
    spi_gd_name name = spi_gd_to_name(&item);
    spi_gd_free(&item);
    return name;
}

void *spi_gd_list_at(const spi_gd_variant *owner, const char *key, size_t item_size,
                     void (*read)(const spi_gd_variant *value, void *item), size_t *count) {
    spi_gd_variant array = spi_gd_at(owner, key);
    size_t slots = spi_gd_size(&array);
    char *items = spi_allocate_zeroed(NULL, slots, item_size);
    *count = items ? slots : 0;
    for (size_t i = 0; i < *count; i++) {
        spi_gd_variant value = spi_gd_item(&array, i);
        read(&value, items + i * item_size);
        spi_gd_free(&value);
    }
    spi_gd_free(&array);
    return items;
}

static void point_at(const spi_gd_variant *arguments, size_t count, const void **pointers) {
    assert(count <= SPI_GD_MAX_ARGUMENTS);
    for (size_t i = 0; i < count; i++) {
        pointers[i] = &arguments[i];
    }
}

static void free_all(spi_gd_variant *arguments, size_t count) {
    for (size_t i = 0; i < count; i++) {
        spi_gd_free(&arguments[i]);
    }
}

spi_gd_variant spi_gd_invoke(const spi_gd_variant *self, const char *method,
                             spi_gd_variant *arguments, size_t count) {
    const void *pointers[SPI_GD_MAX_ARGUMENTS] = {0};
    point_at(arguments, count, pointers);
    spi_gd_name name = spi_gd_name_new(method);
    spi_gd_variant result;
    GDExtensionCallError error;
    spi_gd.variant_call((spi_gd_variant *)self, &name, pointers, (GDExtensionInt)count, &result,
                        &error);
    spi_gd_name_free(&name);
    free_all(arguments, count);
    return result;
}

void spi_gd_defer(spi_gd_object object, spi_gd_variant *arguments, size_t count) {
    const void *pointers[SPI_GD_MAX_ARGUMENTS] = {0};
    point_at(arguments, count, pointers);
    spi_gd_variant nothing;
    GDExtensionCallError error;
    spi_gd.object_method_bind_call(spi_gd.Object_call_deferred, object, pointers,
                                   (GDExtensionInt)count, &nothing, &error);
    spi_gd_free(&nothing);
    free_all(arguments, count);
}
