#include "client/clips/fbx/nodes.h"

#include "client/clips/fbx/mesh.h"
#include "client/clips/fbx/properties.h"

typedef struct walk {
    spi_fbx_reader *reader;
    spi_fbx_tree *tree;
    spi_fbx_transform default_transform;
    spi_fbx_geometric default_geometric;
    const spi_fbx_link **unvisited; /* for each node, the rest of its parts */
    bool has_skin;
} walk;

static bool moves_a_skin(const spi_fbx_object *model) {
    return spi_fbx_leads_to(model->owners, SPI_FBX_DEFORMER, "Cluster");
}

static bool has_skin(const spi_fbx_objects *objects) {
    const spi_fbx_object *model = objects->first[SPI_FBX_MODEL];
    while (model && !moves_a_skin(model)) {
        model = model->next;
    }
    return model != NULL;
}

/* Where there is a skin, it alone tells: a rig's controls are often limbs too. */
static bool is_joint(const walk *self, const spi_fbx_object *model) {
    if (self->has_skin) {
        return moves_a_skin(model);
    }
    return spi_fbx_is_a(model, SPI_FBX_MODEL, "LimbNode") ||
           spi_fbx_is_a(model, SPI_FBX_MODEL, "Limb") || spi_fbx_is_a(model, SPI_FBX_MODEL, "Root");
}

static bool add_node(walk *self, spi_fbx_object *model, int parent) {
    int index = self->tree->count++;
    spi_node *node = model->made = &self->tree->nodes[index];
    *node = (spi_node){
        .name = spi_fbx_keep_text(self->reader, spi_fbx_name(model)),
        .parent = parent,
        .is_joint = is_joint(self, model),
    };
    self->unvisited[index] = model->parts;
    self->tree->rest[index] = self->default_transform;
    spi_fbx_read_transform(model->record, &self->tree->rest[index]);
    spi_fbx_geometric geometric = self->default_geometric;
    spi_fbx_read_geometric(model->record, &geometric);
    return node->name && spi_fbx_read_mesh(self->reader, model, &geometric, node);
}

/* A model that is connected to a property is a target, as for a look-at, and no child. */
static bool joins_models(const spi_fbx_link *link) {
    return link->other->kind == SPI_FBX_MODEL && link->property.size == 0;
}

/* Depth first. A model with two parents stays with the first that reaches it. */
static bool add_branch(walk *self, spi_fbx_object *top) {
    int at = self->tree->count;
    bool added = add_node(self, top, SPI_SCENE_NO_PARENT);
    while (added && at != SPI_SCENE_NO_PARENT) {
        const spi_fbx_link *link = self->unvisited[at];
        if (!link) {
            at = self->tree->nodes[at].parent;
            continue;
        }
        self->unvisited[at] = link->next;
        if (joins_models(link) && !link->other->made) {
            added = add_node(self, link->other, at);
            at = self->tree->count - 1;
        }
    }
    return added;
}

static bool has_parent(const spi_fbx_object *model) {
    const spi_fbx_link *link = model->owners;
    while (link && !joins_models(link)) {
        link = link->next;
    }
    return link != NULL;
}

/* The root's children, and then the models that hang from nothing. */
static bool add_branches(walk *self) {
    const spi_fbx_objects *objects = &self->reader->objects;
    bool added = true;
    for (const spi_fbx_link *link = objects->root.parts; added && link; link = link->next) {
        added = !joins_models(link) || link->other->made || add_branch(self, link->other);
    }
    for (spi_fbx_object *model = objects->first[SPI_FBX_MODEL]; added && model;
         model = model->next) {
        added = has_parent(model) || add_branch(self, model);
    }
    return added;
}

bool spi_fbx_read_nodes(spi_fbx_reader *reader, spi_fbx_tree *tree) {
    size_t count = spi_fbx_count(&reader->objects, SPI_FBX_MODEL);
    if (count > SPI_SCENE_MAX_NODES) {
        return spi_fail(reader->error,
                        "the FBX is over the limit of %d nodes; export the character alone",
                        SPI_SCENE_MAX_NODES);
    }
    *tree = (spi_fbx_tree){.nodes = spi_fbx_keep(reader, count, sizeof *tree->nodes),
                           .rest = spi_fbx_keep(reader, count, sizeof *tree->rest)};
    walk self = {
        .reader = reader,
        .tree = tree,
        .has_skin = has_skin(&reader->objects),
        .default_transform = spi_fbx_identity,
        .default_geometric.scaling = {1, 1, 1},
        .unvisited = spi_fbx_borrow(reader, count, sizeof(spi_fbx_link *)),
    };
    const spi_fbx_record *defaults = spi_fbx_template(&reader->document, "Model");
    spi_fbx_read_transform(defaults, &self.default_transform);
    spi_fbx_read_geometric(defaults, &self.default_geometric);
    return tree->nodes && tree->rest && self.unvisited && add_branches(&self);
}
