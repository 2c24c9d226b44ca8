/* Where Godot enters the library. */
#include "client/godot/extension/calibrator.h"
#include "client/godot/extension/classes.h"
#include "client/godot/extension/modifier.h"
#include "client/godot/extension/signals.h"

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE && spi_gd_find_methods()) {
        spi_gd_signals_begin();
        spi_gd_register_calibrator();
        spi_gd_register_modifier();
        spi_gd.register_main_loop_callbacks(
            spi_gd.library, &(GDExtensionMainLoopCallbacks){.frame_func = spi_gd_world_end_frame});
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        spi_gd_give_help();
    }
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        spi_gd_unregister_classes();
        spi_gd_signals_end();
        spi_gd_world_end();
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
