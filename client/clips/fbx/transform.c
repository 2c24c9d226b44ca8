#include "client/clips/fbx/transform.h"

#include "client/clips/fbx/properties.h"

static const char *const term_names[SPI_FBX_TERM_COUNT] = {
    [SPI_FBX_TRANSLATION] = "Lcl Translation",  [SPI_FBX_ROTATION_OFFSET] = "RotationOffset",
    [SPI_FBX_ROTATION_PIVOT] = "RotationPivot", [SPI_FBX_PRE_ROTATION] = "PreRotation",
    [SPI_FBX_ROTATION] = "Lcl Rotation",        [SPI_FBX_POST_ROTATION] = "PostRotation",
    [SPI_FBX_SCALING_OFFSET] = "ScalingOffset", [SPI_FBX_SCALING_PIVOT] = "ScalingPivot",
    [SPI_FBX_SCALING] = "Lcl Scaling",
};

const spi_fbx_transform spi_fbx_identity = {
    .terms[SPI_FBX_SCALING] = {1, 1, 1},
    .inheritance = SPI_FBX_SCALE_AS_MATRIX,
    .rotation_active = true,
};

static const spi_placement world = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .turn[3] = 1};
static const spi_fbx_heritage world_heritage = {
    .unscaled = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    .inherited_scale = {1, 1, 1},
    .scale = {1, 1, 1},
};

void spi_fbx_read_transform(const spi_fbx_record *record, spi_fbx_transform *transform) {
    for (int i = 0; i < SPI_FBX_TERM_COUNT; i++) {
        spi_fbx_read_property(record, term_names[i], transform->terms[i], 3);
    }
    transform->order = (spi_fbx_order)spi_fbx_choice(record, "RotationOrder", SPI_FBX_ORDER_COUNT,
                                                     (int)transform->order);
    transform->inheritance = (spi_fbx_inheritance)spi_fbx_choice(
        record, "InheritType", SPI_FBX_INHERITANCE_COUNT, (int)transform->inheritance);
    transform->rotation_active =
        spi_fbx_number(record, "RotationActive", transform->rotation_active) != 0;
    transform->only_for_limits =
        spi_fbx_number(record, "RotationSpaceForLimitOnly", transform->only_for_limits) != 0;
}

spi_fbx_term spi_fbx_term_named(spi_fbx_text property) {
    spi_fbx_term term = 0;
    while (term < SPI_FBX_TERM_COUNT && !spi_fbx_is(property, term_names[term])) {
        term++;
    }
    return term;
}

static bool has_rotation_space(const spi_fbx_transform *transform) {
    return transform->rotation_active && !transform->only_for_limits;
}

spi_fbx_order spi_fbx_order_of(const spi_fbx_transform *transform) {
    return has_rotation_space(transform) ? transform->order : SPI_FBX_XYZ;
}

static spi_turn local_turn(const spi_fbx_transform *transform) {
    const double(*terms)[3] = transform->terms;
    spi_turn turn = spi_fbx_turn_of(terms[SPI_FBX_ROTATION], spi_fbx_order_of(transform));
    if (!has_rotation_space(transform)) {
        return turn;
    }
    spi_turn pre = spi_fbx_turn_of(terms[SPI_FBX_PRE_ROTATION], SPI_FBX_XYZ);
    spi_turn post = spi_fbx_turn_of(terms[SPI_FBX_POST_ROTATION], SPI_FBX_XYZ);
    return spi_turn_compose(pre, spi_turn_compose(turn, spi_fbx_inverse(post)));
}

/* One component of a vector that is given along `axes`. */
static double along(const double axes[3][3], const double vector[3], int i) {
    return axes[0][i] * vector[0] + axes[1][i] * vector[1] + axes[2][i] * vector[2];
}

/* Where the chain takes the node's own origin. `turned` holds the axes of its whole rotation. */
static void local_origin(const spi_fbx_transform *transform, const double turned[3][3],
                         double origin[3]) {
    const double(*terms)[3] = transform->terms;
    double from_pivot[3];
    for (int i = 0; i < 3; i++) {
        from_pivot[i] = terms[SPI_FBX_SCALING_PIVOT][i] * (1 - terms[SPI_FBX_SCALING][i]) +
                        terms[SPI_FBX_SCALING_OFFSET][i] - terms[SPI_FBX_ROTATION_PIVOT][i];
    }
    for (int i = 0; i < 3; i++) {
        origin[i] = terms[SPI_FBX_TRANSLATION][i] + terms[SPI_FBX_ROTATION_OFFSET][i] +
                    terms[SPI_FBX_ROTATION_PIVOT][i] + along(turned, from_pivot, i);
    }
}

static const double *scale_handed_down(const spi_fbx_heritage *parent, spi_fbx_inheritance how) {
    switch (how) {
    case SPI_FBX_SCALE_OWN_AXES:
        return parent->scale;
    case SPI_FBX_SKIP_PARENT_SCALE:
        return parent->inherited_scale;
    default:
        return world_heritage.scale; /* it is in the parent's axes already */
    }
}

void spi_fbx_place(const spi_fbx_transform *transform, int node, int parent,
                   spi_placement *placements, spi_fbx_heritage *heritages) {
    bool is_root = parent == SPI_SCENE_NO_PARENT;
    const spi_placement *above = is_root ? &world : &placements[parent];
    const spi_fbx_heritage *handed = is_root ? &world_heritage : &heritages[parent];
    spi_placement *placement = &placements[node];
    spi_fbx_heritage *heritage = &heritages[node];

    spi_turn turn = local_turn(transform);
    double turned[3][3];
    double origin[3];
    spi_turn_axes(turn, turned);
    local_origin(transform, (const double(*)[3])turned, origin);

    const double(*basis)[3] =
        transform->inheritance == SPI_FBX_SCALE_AS_MATRIX ? above->axes : handed->unscaled;
    const double *inherited = scale_handed_down(handed, transform->inheritance);
    for (int axis = 0; axis < 3; axis++) {
        heritage->inherited_scale[axis] = inherited[axis];
        heritage->scale[axis] = inherited[axis] * transform->terms[SPI_FBX_SCALING][axis];
        for (int i = 0; i < 3; i++) {
            heritage->unscaled[axis][i] = along(basis, turned[axis], i);
            placement->axes[axis][i] = heritage->unscaled[axis][i] * heritage->scale[axis];
        }
        placement->position[axis] = above->position[axis] + along(above->axes, origin, axis);
    }

    spi_turn_store(spi_turn_compose(spi_turn_load(above->turn), turn), placement->turn);
}
