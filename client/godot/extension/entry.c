/* Where Godot enters the library. */
#include "client/godot/extension/classes.h"
#include "sixphase.h"

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE && spi_gd_find_methods()) {
    }
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        spi_gd_unregister_classes();
    }
}

SP_API GDExtensionBool sp_godot_init(GDExtensionInterfaceGetProcAddress find,
                                     GDExtensionClassLibraryPtr library,
                                     GDExtensionInitialization *hooks);

GDExtensionBool sp_godot_init(GDExtensionInterfaceGetProcAddress find,
                              GDExtensionClassLibraryPtr library,
                              GDExtensionInitialization *hooks) {
    *hooks = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, .initialize = initialize,
                                         .deinitialize = deinitialize};
    return spi_gd_find_functions(find, library);
}
