#include "client/clips/scene_names.h"

#include <stdio.h>
#include <string.h>

#include "base/table.h"

/* Of a long name it keeps the end, as a clip does. */
static bool claim(spi_table *taken, const char *wanted, spi_node_name *name) {
    size_t whole = strlen(wanted);
    size_t size = whole < SPI_CLIP_MAX_NAME_SIZE ? whole : SPI_CLIP_MAX_NAME_SIZE;
    memcpy(name->text, wanted + whole - size, size + 1);
    spi_node_name *first = spi_table_find(taken, spi_name_key(name->text));
    while (first && spi_table_find(taken, spi_name_key(name->text))) {
        snprintf(name->text + size, sizeof name->text - size, "%03d", ++first->namesakes);
    }
    return spi_table_put(taken, spi_name_key(name->text), name);
}

spi_node_name *spi_scene_unique_names(const spi_scene *scene) {
    spi_node_name *names = spi_allocate_zeroed(NULL, (size_t)scene->node_count, sizeof *names);
    spi_table taken = {.seed = (uintptr_t)names}; /* which a file cannot foresee */
    spi_node_name root = {0};
    bool named = names && claim(&taken, "RootNode", &root);
    for (int i = 0; named && i < scene->node_count; i++) {
        const spi_node *node = &scene->nodes[i];
        const spi_node_name *above =
            node->parent == SPI_SCENE_NO_PARENT ? &root : &names[node->parent];
        named = claim(&taken, *node->name ? node->name : above->text, &names[i]);
    }
    spi_table_free(&taken);
    if (!named) {
        spi_release(NULL, names);
        return NULL;
    }
    return names;
}
