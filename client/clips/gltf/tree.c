/* Puts a glTF's nodes in order: depth first, with the trees of its default scene before the rest.
 */
#include "client/clips/gltf/gltf.h"

enum {
    NONE = -1
};

/* All of it is by the file's indices. */
typedef struct forest {
    const json_t *nodes;
    int count;
    int parents[SPI_SCENE_MAX_NODES];
    int stack[SPI_SCENE_MAX_NODES];
} forest;

static const json_t *children_of(const forest *trees, int node) {
    return json_object_get(json_array_get(trees->nodes, (size_t)node), "children");
}

static bool find_parents(forest *trees, spi_error *error) {
    for (int node = 0; node < trees->count; node++) {
        const json_t *children = children_of(trees, node);
        for (size_t i = 0; i < json_array_size(children); i++) {
            size_t child = spi_gltf_whole(json_array_get(children, i));
            if (child >= (size_t)trees->count) {
                return spi_fail(error, "a child of nodes[%d] is not there; export the file again",
                                node);
            }
            if (trees->parents[child] != NONE) {
                return spi_fail(error, "nodes[%zu] is a child twice; export the file again", child);
            }
            trees->parents[child] = node;
        }
    }
    return true;
}

/* Does nothing unless `root` is one, and is new. */
static void add_tree(spi_gltf *gltf, forest *trees, size_t root) {
    if (root >= (size_t)trees->count || trees->parents[root] != NONE ||
        gltf->places[root] != NONE) {
        return;
    }
    int waiting = 0;
    trees->stack[waiting++] = (int)root;
    while (waiting > 0) {
        int node = trees->stack[--waiting];
        int parent = trees->parents[node];
        gltf->places[node] = gltf->node_count;
        gltf->nodes[gltf->node_count++].parent =
            parent == NONE ? SPI_SCENE_NO_PARENT : gltf->places[parent];
        const json_t *children = children_of(trees, node);
        for (size_t i = json_array_size(children); i-- > 0;) {
            trees->stack[waiting++] = (int)spi_gltf_whole(json_array_get(children, i));
        }
    }
}

static bool add_trees(spi_gltf *gltf, const spi_gltf_document *document, forest *trees,
                      spi_error *error) {
    for (int node = 0; node < trees->count; node++) {
        trees->parents[node] = gltf->places[node] = NONE;
    }
    if (!find_parents(trees, error)) {
        return false;
    }
    const json_t *shown = json_array_get(spi_gltf_list(document, "scenes"),
                                         spi_gltf_size(document->root, "scene", 0));
    const json_t *roots = json_object_get(shown, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        add_tree(gltf, trees, spi_gltf_whole(json_array_get(roots, i)));
    }
    gltf->shown_count = gltf->node_count;
    for (int node = 0; node < trees->count; node++) {
        add_tree(gltf, trees, (size_t)node);
    }
    return gltf->node_count == trees->count ||
           spi_fail(error, "a node is its own ancestor; export the file again");
}

bool spi_gltf_order_nodes(spi_gltf *gltf, const spi_gltf_document *document, spi_error *error) {
    const json_t *nodes = spi_gltf_list(document, "nodes");
    size_t count = json_array_size(nodes);
    if (count > SPI_SCENE_MAX_NODES) {
        return spi_fail(error, "it is over the limit of %d nodes; export the character alone",
                        SPI_SCENE_MAX_NODES);
    }
    gltf->nodes = spi_allocate_zeroed(NULL, count, sizeof *gltf->nodes);
    gltf->places = spi_allocate_zeroed(NULL, count, sizeof *gltf->places);
    forest *trees = gltf->nodes && gltf->places ? spi_allocate(NULL, sizeof *trees) : NULL;
    if (!trees) {
        return spi_fail(error, "there is no memory for the nodes");
    }
    trees->nodes = nodes;
    trees->count = (int)count;
    bool ordered = add_trees(gltf, document, trees, error);
    spi_release(NULL, trees);
    return ordered;
}
