#include "client/cli/review/figure.h"

#include "client/cli/plot/svg.h"

static const float HEAD_RADIUS = 0.07f; /* in heights */
static const double POINT_RADIUS = 6;

/* In the order in which they are drawn. */
typedef enum stroke {
    LEFT,
    BODY,
    MARKED
} stroke;

typedef struct drawing {
    FILE *page;
    const spi_actor *actor;
    spi_shot shot;
    double time;
    spi_camera camera;
    const char *style; /* of the path that is about to begin; NULL once it has */
    spi_pixel pen;
} drawing;

/* A sheet has thousands of figures, so a path has whole pixels and no needless move. */
static void line(drawing *self, vec3s from, vec3s to) {
    spi_pixel start = spi_camera_see(&self->camera, from);
    spi_pixel end = spi_camera_see(&self->camera, to);
    if (self->style) {
        (void)fprintf(self->page, "<path class=\"%s\" d=\"", self->style);
    }
    if (self->style || start.x != self->pen.x || start.y != self->pen.y) {
        (void)fprintf(self->page, "M%.0f %.0f", start.x, start.y);
    }
    (void)fprintf(self->page, " %.0f %.0f", end.x, end.y);
    self->style = NULL;
    self->pen = end;
}

static void begin_path(drawing *self, const char *style) {
    self->style = style;
}

static void end_path(drawing *self) {
    (void)fputs(self->style ? "" : "\"/>", self->page);
}

static void dot(const drawing *self, const char *style, vec3s place, double radius) {
    spi_pixel pixel = spi_camera_see(&self->camera, place);
    spi_svg_dot(self->page, style, pixel.x, pixel.y, round(radius));
}

static vec3s joint_place(const drawing *self, int bone) {
    return spi_actor_bone(self->actor, bone, self->time);
}

/* A part's limb reaches from its bones up to a fork. */
static bool is_marked(const drawing *self, int bone) {
    const spi_part *part = self->shot.part;
    const spi_joint *joints = self->actor->stick->joints;
    for (size_t i = 0; part && i < part->count; i++) {
        for (int at = part->bones[i]; at >= 0 && !joints[at].fork; at = joints[at].above) {
            if (at == bone) {
                return true;
            }
        }
    }
    return false;
}

static void draw_bones(drawing *self, stroke wanted, const char *style) {
    begin_path(self, style);
    for (int bone = 0; bone < (int)self->actor->performance->clip->skeleton.bone_count; bone++) {
        const spi_joint *joint = &self->actor->stick->joints[bone];
        stroke unmarked = joint->left ? LEFT : BODY;
        if (joint->drawn && joint->above != SPI_CLIP_NO_PARENT &&
            (is_marked(self, bone) ? MARKED : unmarked) == wanted) {
            line(self, joint_place(self, joint->above), joint_place(self, bone));
        }
    }
    end_path(self);
}

/* A point's offset is what its bone holds, or the rest of a limb of one bone. */
static void draw_offsets(drawing *self, const spi_part *part, const char *style) {
    begin_path(self, style);
    for (size_t i = 0; i < part->count; i++) {
        vec3s grip = joint_place(self, part->bones[i]);
        vec3s tip = spi_actor_point(self->actor, part, i, self->time);
        if (!glms_vec3_eqv(grip, tip)) {
            line(self, grip, tip);
        }
    }
    end_path(self);
}

/* Its bone is at the top of the neck. */
static void draw_head(const drawing *self) {
    const spi_performance *it = self->actor->performance;
    if (it->humanoid) {
        float radius = HEAD_RADIUS * it->height;
        vec3s base = joint_place(self, it->rig.head);
        vec3s way = glms_vec3_normalize(glms_vec3_sub(base, joint_place(self, it->rig.torso)));
        dot(self, "head", glms_vec3_muladds(way, radius, base), radius * self->camera.scale);
    }
}

static void draw_floor(const drawing *self) {
    vec3s place = self->camera.middle;
    place.raw[self->actor->performance->up] = self->actor->floor;
    double y = spi_camera_see(&self->camera, place).y;
    (void)fprintf(self->page, "<path class=\"floor\" d=\"M0 %.0fh%d\"/>", y, SPI_PICTURE_SIZE);
}

static void draw_trail(drawing *self) {
    spi_shot shot = self->shot;
    begin_path(self, "trail");
    for (int step = 0; shot.to > shot.from && step < spi_shot_steps(shot); step++) {
        line(self, spi_actor_part(self->actor, shot.part, spi_shot_time(shot, step)),
             spi_actor_part(self->actor, shot.part, spi_shot_time(shot, step + 1)));
    }
    end_path(self);
}

void spi_figure_draw(FILE *page, const spi_actor *actor, spi_shot shot, double time,
                     bool from_above) {
    drawing self = {page, actor, shot, time, spi_camera_aim(actor, shot, from_above)};
    (void)fprintf(page, "<svg viewBox=\"0 0 %d %d\">", SPI_PICTURE_SIZE, SPI_PICTURE_SIZE);
    if (from_above) {
        (void)fputs("<text x=\"6\" y=\"194\">from above</text>", page);
    } else {
        draw_floor(&self);
    }
    for (size_t i = 0; i < actor->profile->region_count; i++) {
        if (!spi_actor_is_weapon(actor, i)) {
            draw_offsets(&self, &actor->regions[i], "body");
        }
    }
    draw_bones(&self, LEFT, "left");
    draw_bones(&self, BODY, "body");
    draw_head(&self);
    if (shot.part) {
        draw_trail(&self);
        draw_bones(&self, MARKED, "limb");
        draw_offsets(&self, shot.part, "weapon");
        dot(&self, "point", spi_actor_part(actor, shot.part, time), POINT_RADIUS);
    }
    (void)fputs("</svg>", page);
}
