#include "client/cli/profile/presets.h"

#include "base/memory.h"
#include "base/text.h"

/* scripts/embed.sh defines these. */
extern const unsigned char spi_preset_als[], spi_preset_gltf[], spi_preset_godot[],
    spi_preset_unity[], spi_preset_unreal[];
extern const size_t spi_preset_als_size, spi_preset_gltf_size, spi_preset_godot_size,
    spi_preset_unity_size, spi_preset_unreal_size;

static const struct {
    const char *name;
    const unsigned char *json;
    const size_t *size;
} PRESETS[] = {
    {"als", spi_preset_als, &spi_preset_als_size},
    {"gltf", spi_preset_gltf, &spi_preset_gltf_size},
    {"godot", spi_preset_godot, &spi_preset_godot_size},
    {"unity", spi_preset_unity, &spi_preset_unity_size},
    {"unreal", spi_preset_unreal, &spi_preset_unreal_size},
};

const void *spi_preset_find(const char *name, size_t *size) {
    for (size_t i = 0; i < SPI_COUNT(PRESETS); i++) {
        if (spi_text_equal_caseless(name, PRESETS[i].name)) {
            *size = *PRESETS[i].size;
            return PRESETS[i].json;
        }
    }
    return NULL;
}
