/* Loads the Godot addon's DLL, as an engine that has none of the functions that it asks for.
 *
 *     load_addon DLL */
#include <windows.h>

#include "tests/windows/require.h"

typedef void any_function(void);
typedef any_function *find_function(const char *name);
typedef unsigned char entry_point(find_function *find, void *library, void *hooks);

static int questions;

static any_function *find_nothing(const char *name) {
    questions += name[0] != '\0';
    return NULL;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: load_addon DLL");
    HMODULE library = LoadLibraryA(argv[1]);
    require(library, "the library cannot be loaded");
    entry_point *enter = (entry_point *)(any_function *)GetProcAddress(library, "sp_godot_init");
    require(enter, "the library has no sp_godot_init");

    void *hooks[4]; /* the room of a GDExtensionInitialization */
    require(!enter(find_nothing, library, hooks), "the addon accepted an engine with no functions");
    require(questions > 0, "the addon asked the engine for nothing");
    require(FreeLibrary(library), "the library cannot be unloaded");
    return 0;
}
