#include "client/godot/extension/clips.h"

#include "base/memory.h"

static void free_clip(spi_gd_clip *clip) {
    spi_gd_name_free(&clip->name);
    spi_gd_free(&clip->animation);
    spi_release(NULL, clip->context);
    spi_release(NULL, clip->marks);
    for (uint32_t i = 0; i < clip->region_count; i++) {
        spi_release(NULL, clip->regions[i]);
    }
    spi_release(NULL, clip);
}

static void read_regions(spi_gd_clip *clip, const spi_gd_variant *facts) {
    spi_gd_variant regions = spi_gd_at(facts, "regions");
    size_t count = spi_gd_size(&regions);
    for (size_t i = 0; i < count && i < SPI_COUNT(clip->regions); i++) {
        spi_gd_variant region = spi_gd_item(&regions, i);
        clip->regions[clip->region_count] = spi_gd_to_text(&region);
        clip->region_count += clip->regions[clip->region_count] != NULL;
        spi_gd_free(&region);
    }
    spi_gd_free(&regions);
}

static void read_mark(const spi_gd_variant *mark, void *item) {
    *(spi_gd_mark *)item = (spi_gd_mark){
        (size_t)spi_gd_number_at(mark, "foot"), spi_gd_float_at(mark, "time"),
        (sp_footfall_kind)spi_gd_number_at(mark, "kind"), spi_gd_float_at(mark, "strength")};
}

static void read_facts(spi_gd_clip *clip, const spi_gd_variant *facts) {
    clip->name = spi_gd_name_at(facts, "name");
    clip->context = spi_gd_text_at(facts, "name");
    clip->animation = spi_gd_at(facts, "animation");
    clip->calibrated = spi_gd_bool_at(facts, "calibrated");
    clip->first_hit = spi_gd_float_at(facts, "first_hit");
    clip->last_hit = spi_gd_float_at(facts, "last_hit");
    clip->attacks = clip->last_hit > clip->first_hit;
    clip->ground_speed = spi_gd_float_at(facts, "ground_speed");
    clip->gait = spi_gd_float_at(facts, "gait");
    clip->crouch = spi_gd_float_at(facts, "crouch");
    clip->stride = spi_gd_float_at(facts, "stride");
    clip->landing = spi_gd_float_at(facts, "landing");
    clip->duty = spi_gd_float_at(facts, "duty");
    clip->corrected = spi_gd_bool_at(facts, "corrected");
    clip->marks = spi_gd_list_at(facts, "marks", sizeof *clip->marks, read_mark, &clip->mark_count);
    read_regions(clip, facts);
}

static spi_gd_clip *ask_for(spi_gd_clips *clips, spi_gd_name name) {
    spi_gd_variant node = spi_gd_from_object(clips->node);
    spi_gd_variant key = spi_gd_from_held_name(name);
    spi_gd_variant facts = spi_gd_invoke(&node, "_describe_clip", &key, 1);
    spi_gd_clip *clip = spi_gd_size(&facts) ? spi_allocate_zeroed(NULL, 1, sizeof *clip) : NULL;
    if (clip) {
        read_facts(clip, &facts);
        clip->next = clips->first;
        clips->first = clip;
    }
    spi_gd_free(&facts);
    spi_gd_free(&node);
    return clip;
}

const spi_gd_clip *spi_gd_clips_find(spi_gd_clips *clips, spi_gd_name name) {
    for (const spi_gd_clip *clip = clips->first; clip; clip = clip->next) {
        if (clip->name.data == name.data) {
            return clip;
        }
    }
    return name.data ? ask_for(clips, name) : NULL;
}

void spi_gd_clips_free(spi_gd_clips *clips) {
    while (clips->first) {
        spi_gd_clip *clip = clips->first;
        clips->first = clip->next;
        free_clip(clip);
    }
}
