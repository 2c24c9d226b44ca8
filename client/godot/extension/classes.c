#include "client/godot/extension/classes.h"

#include <assert.h>
#include <stdio.h>

#include "base/memory.h"

enum {
    NOTIFICATION_POSTINITIALIZE = 0,
    PROPERTY_USAGE_NIL_IS_VARIANT = 1 << 17,
};

static const spi_gd_class *registered[4];
static size_t registered_count;

static spi_gd_object create(void *user, GDExtensionBool notify) {
    const spi_gd_class *class = user;
    void *self = spi_allocate_zeroed(NULL, 1, class->instance_size);
    if (!self) {
        return NULL;
    }
    spi_gd_name parent = spi_gd_name_new(class->parent);
    spi_gd_name name = spi_gd_name_new(class->name);
    spi_gd_object object = spi_gd.classdb_construct_object2(&parent);
    spi_gd.object_set_instance(object, &name, self);
    spi_gd_name_free(&parent);
    spi_gd_name_free(&name);
    if (class->begin) {
        class->begin(self, object);
    }
    if (notify) {
        SPI_GD_CALL(object, Object_notification, NULL, &(int64_t){NOTIFICATION_POSTINITIALIZE},
                    &(GDExtensionBool){false});
    }
    return object;
}

static void destroy(void *user, void *self) {
    const spi_gd_class *class = user;
    if (class->end) {
        class->end(self);
    }
    spi_release(NULL, self);
}

static GDExtensionClassCallVirtual find_override(void *user, const void *asked, uint32_t hash) {
    (void)hash;
    const spi_gd_class *class = user;
    spi_gd_name name = spi_gd_name_new(class->overrides ? class->overrides : "");
    bool same = name.data == ((const spi_gd_name *)asked)->data;
    spi_gd_name_free(&name);
    return same ? class->override : NULL;
}

/* For a caller that has checked the arguments. Each is a variant all the same. */
static void call_checked(void *user, void *self, const void *const *arguments, void *result) {
    const spi_gd_method *method = user;
    spi_gd_variant returned = method->call(self, (const spi_gd_variant *const *)arguments);
    spi_gd_free(result);
    *(spi_gd_variant *)result = returned;
}

static void call(void *user, void *self, const void *const *arguments, GDExtensionInt count,
                 void *result, GDExtensionCallError *error) {
    const spi_gd_method *method = user;
    *error = (GDExtensionCallError){.expected = (int32_t)method->argument_count};
    if (count == method->argument_count) {
        call_checked(user, self, arguments, result);
    } else {
        error->error = count < method->argument_count ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                      : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
    }
}

static void register_method(const spi_gd_name *class, const spi_gd_method *method) {
    assert(method->argument_count <= SPI_GD_MAX_ARGUMENTS);
    void *empty = NULL; /* serves as a String and as a StringName */
    GDExtensionPropertyInfo any[SPI_GD_MAX_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata plain[SPI_GD_MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < SPI_COUNT(any); i++) {
        any[i] = (GDExtensionPropertyInfo){.name = &empty,
                                           .class_name = &empty,
                                           .hint_string = &empty,
                                           .usage = PROPERTY_USAGE_NIL_IS_VARIANT};
    }
    spi_gd_name name = spi_gd_name_new(method->name);
    GDExtensionClassMethodInfo info = {.name = &name,
                                       .method_userdata = (void *)method,
                                       .call_func = call,
                                       .ptrcall_func = call_checked,
                                       .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                       .has_return_value = true,
                                       .return_value_info = any,
                                       .argument_count = method->argument_count,
                                       .arguments_info = any,
                                       .arguments_metadata = plain};
    spi_gd.classdb_register_extension_class_method(spi_gd.library, class, &info);
    spi_gd_name_free(&name);
}

void spi_gd_register_class(const spi_gd_class *class) {
    assert(registered_count < SPI_COUNT(registered));
    registered[registered_count++] = class;
    spi_gd_name name = spi_gd_name_new(class->name);
    spi_gd_name parent = spi_gd_name_new(class->parent);
    GDExtensionClassCreationInfo5 info = {.is_virtual = class->only_a_base,
                                          .is_exposed = true,
                                          .create_instance_func = create,
                                          .free_instance_func = destroy,
                                          .get_virtual_func = find_override,
                                          .class_userdata = (void *)class};
    spi_gd.classdb_register_extension_class5(spi_gd.library, &name, &parent, &info);
    for (size_t i = 0; i < class->method_count; i++) {
        register_method(&name, &class->methods[i]);
    }
    spi_gd_name_free(&name);
    spi_gd_name_free(&parent);
}

void spi_gd_give_help(void) {
    void (*load)(const char *) =
        (void (*)(const char *))spi_gd.find("editor_help_load_xml_from_utf8_chars");
    for (size_t i = 0; load && i < registered_count; i++) {
        const spi_gd_class *class = registered[i];
        char page[512];
        (void)snprintf(
            page, sizeof page,
            "<class name=\"%s\" inherits=\"%s\"><brief_description>%s</brief_description></class>",
            class->name, class->parent, class->help);
        load(page);
    }
}

void spi_gd_unregister_classes(void) {
    while (registered_count > 0) {
        spi_gd_name name = spi_gd_name_new(registered[--registered_count]->name);
        spi_gd.classdb_unregister_extension_class(spi_gd.library, &name);
        spi_gd_name_free(&name);
    }
}
