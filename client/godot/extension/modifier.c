#include "client/godot/extension/modifier.h"

#include "base/memory.h"
#include "client/godot/extension/character.h"
#include "client/godot/extension/classes.h"

typedef struct modifier {
    spi_gd_object node;
    spi_gd_character *character; /* or NULL */
    bool asked;                  /* the script has been asked to open one */
} modifier;

typedef const spi_gd_variant *const *arguments;

static void begin(void *memory, spi_gd_object node) {
    ((modifier *)memory)->node = node;
}

static void end(void *memory) {
    modifier *self = memory;
    spi_gd_character_close(self->character);
    self->character = NULL;
    self->asked = false;
}

static void modify(void *memory, const void *const *given, void *result) {
    (void)result;
    modifier *self = memory;
    if (self->character) {
        spi_gd_character_update(self->character, *(const double *)given[0]);
    } else if (!self->asked) {
        self->asked = true;
        spi_gd_tell(self->node, "_start");
    }
}

/* Returns why it could not, or "". */
static spi_gd_variant open_character(void *memory, arguments given) {
    modifier *self = memory;
    spi_error error;
    spi_gd_character_close(self->character);
    self->character = spi_gd_character_open(self->node, given[0], &error);
    return spi_gd_from_text(self->character ? "" : error.message);
}

static spi_gd_variant close_character(void *memory, arguments given) {
    (void)given;
    end(memory);
    return (spi_gd_variant){0};
}

static spi_gd_variant choose(void *memory, arguments given) {
    spi_gd_character *character = ((modifier *)memory)->character;
    if (character) {
        character->choices = (spi_gd_choices){
            spi_gd_bool_at(given[0], "drive_rate"), spi_gd_bool_at(given[0], "plant_feet"),
            spi_gd_bool_at(given[0], "has_hitboxes"), spi_gd_float_at(given[0], "min_rate"),
            spi_gd_float_at(given[0], "max_rate")};
    }
    return (spi_gd_variant){0};
}

static spi_gd_variant teleport(void *memory, arguments given) {
    (void)given;
    spi_gd_character *character = ((modifier *)memory)->character;
    if (character) {
        character->teleported = true;
    }
    return (spi_gd_variant){0};
}

static spi_gd_variant rate(void *memory, arguments given) {
    (void)given;
    const spi_gd_character *character = ((modifier *)memory)->character;
    return spi_gd_from_float(character ? character->rate.value : 1);
}

static spi_gd_variant is_planted(void *memory, arguments given) {
    const spi_gd_character *character = ((modifier *)memory)->character;
    double foot = spi_gd_to_number(given[0]);
    return spi_gd_from_bool(character && foot >= 0 && foot < (double)character->leg_count &&
                            character->legs[(size_t)foot].planted);
}

static const spi_gd_method METHODS[] = {
    {"_open", 1, open_character}, {"_close", 0, close_character},
    {"_choose", 1, choose},       {"_teleport", 0, teleport},
    {"_rate", 0, rate},           {"_is_planted", 1, is_planted},
};

static const spi_gd_class CLASS = {
    .name = "SixphaseModifier3D",
    .parent = "SkeletonModifier3D",
    .help = "The half of [Sixphase3D] that runs in every frame. Use that node instead.",
    .only_a_base = true,
    .methods = METHODS,
    .method_count = SPI_COUNT(METHODS),
    .instance_size = sizeof(modifier),
    .begin = begin,
    .end = end,
    .overrides = "_process_modification_with_delta",
    .override = modify,
};

void spi_gd_register_modifier(void) {
    spi_gd_register_class(&CLASS);
}
