#include "client/godot/extension/engine.h"

spi_gd_engine spi_gd;

bool spi_gd_find_functions(GDExtensionInterfaceGetProcAddress find,
                           GDExtensionClassLibraryPtr library) {
    bool found = true;
#define FIND(name, type)                                                                           \
    spi_gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                         \
    found = found && spi_gd.name;
    SPI_GD_FUNCTIONS(FIND)
#undef FIND
    if (found) {
        spi_gd.library = library;
        spi_gd.find = find;
        spi_gd.free_name = spi_gd.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
        spi_gd.free_string = spi_gd.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING);
    }
    return found;
}

static GDExtensionMethodBindPtr find_method(const char *class, const char *method, int64_t hash) {
    spi_gd_name names[] = {spi_gd_name_new(class), spi_gd_name_new(method)};
    GDExtensionMethodBindPtr found = spi_gd.classdb_get_method_bind(&names[0], &names[1], hash);
    if (!found) {
        spi_gd_error("this engine has no %s.%s; use Godot 4.6 or later, with 3D", class, method);
    }
    spi_gd_name_free(&names[0]);
    spi_gd_name_free(&names[1]);
    return found;
}

bool spi_gd_find_methods(void) {
    bool found = true;
#define FIND(class, name, hash)                                                                    \
    spi_gd.class##_##name = find_method(#class, #name, hash);                                      \
    found = found && spi_gd.class##_##name;
    SPI_GD_METHODS(FIND)
#undef FIND
    spi_gd_name engine = spi_gd_name_new("Engine");
    spi_gd.singleton = spi_gd.global_get_singleton(&engine);
    spi_gd_name_free(&engine);
    return found;
}

spi_gd_name spi_gd_name_new(const char *text) {
    spi_gd_name name;
    spi_gd.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void spi_gd_name_free(spi_gd_name *name) {
    spi_gd.free_name(name);
    *name = (spi_gd_name){0};
}

static void print(GDExtensionInterfacePrintError to, const char *format, va_list arguments)
    SPI_PRINTF(2, 0);
static void print(GDExtensionInterfacePrintError to, const char *format, va_list arguments) {
    spi_error sentence;
    spi_fail_with_list(&sentence, format, arguments);
    spi_error_locate(&sentence, "Sixphase");
    to(sentence.message, "Sixphase", "addons/sixphase", 0, true);
}

void spi_gd_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(spi_gd.print_error, format, arguments);
    va_end(arguments);
}

void spi_gd_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(spi_gd.print_warning, format, arguments);
    va_end(arguments);
}
