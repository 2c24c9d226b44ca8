#include "client/clips/import/import.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <string.h>

#include "client/clips/body.h"
#include "client/clips/import/isolate.h"
#include "client/clips/import/keys.h"
#include "client/clips/quantile.h"
#include "client/clips/reference_pose.h"

static const struct aiScene *call_assimp(const uint8_t *bytes, size_t size, bool is_fbx,
                                         spi_error *error) {
    static const char *const turned_off[] = {
        AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, /* it would put helper nodes between the bones */
        AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES,  AI_CONFIG_IMPORT_FBX_READ_MATERIALS,
        AI_CONFIG_IMPORT_FBX_READ_TEXTURES,   AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
    };
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    for (size_t i = 0; i < SPI_COUNT(turned_off); i++) {
        aiSetImportPropertyInteger(properties, turned_off[i], 0);
    }
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        (const char *)bytes, (unsigned)size, 0, is_fbx ? "fbx" : "glb", properties);
    aiReleasePropertyStore(properties);
    if (!scene) {
        spi_fail(error, "cannot read it as %s; is it damaged or cut off? %s",
                 is_fbx ? "FBX" : "glTF", aiGetErrorString());
    }
    return scene;
}

static double setting(const struct aiMetadata *settings, const char *name, double absent) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, name) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            return absent;
        }
    }
    return absent;
}

/* glTF is in metres with Y up. FBX gives its up axis, and its unit in centimetres. */
static spi_clip_body declared_body(const spi_scene *scene) {
    if (scene->gltf) {
        return (spi_clip_body){.has_up = true, .up = 1, .meters_per_unit = 1};
    }
    double up = setting(scene->source->mMetaData, "UpAxis", 1);
    return (spi_clip_body){
        .has_up = true,
        .up = up >= 0 && up <= 2 ? (int)up : 1,
        .meters_per_unit = (float)(setting(scene->source->mMetaData, "UnitScaleFactor", 1) / 100),
    };
}

/* One height for all: the median over the clips and the rest pose, and the greater of two in the
 * middle, since it is sitting and lying that mislead. */
static bool share_body(const spi_scene *scene, spi_clip_file *file, spi_error *error) {
    spi_clip rest = {0};
    if (!spi_keys_rest_pose(scene, &rest, error)) {
        spi_clip_free(&rest);
        return false;
    }
    spi_clip_body body = declared_body(scene);
    spi_rig found;
    const spi_rig *rig = spi_body_find_rig(&rest, &found, NULL) ? &found : NULL;
    float heights[SPI_CLIP_MAX_CLIPS + 1];
    for (size_t i = 0; i <= file->clip_count; i++) {
        heights[i] = spi_body_height(i < file->clip_count ? &file->clips[i] : &rest, rig, body.up);
    }
    qsort(heights, file->clip_count + 1, sizeof *heights, spi_compare_floats);
    body.height = heights[(file->clip_count + 1) / 2];
    for (size_t i = 0; i < file->clip_count; i++) {
        file->clips[i].body = body;
    }
    spi_clip_free(&rest);
    return true;
}

static bool sample_clips(const spi_scene *scene, spi_clip_file *file, spi_error *error) {
    unsigned count = scene->source->mNumAnimations;
    if (count > SPI_CLIP_MAX_CLIPS) {
        return spi_fail(error, "it is over the limit of %d clips; split the file",
                        SPI_CLIP_MAX_CLIPS);
    }
    file->clips = spi_allocate_zeroed(NULL, count, sizeof(spi_clip));
    if (!file->clips) {
        return spi_fail(error, "there is no memory for the clips");
    }
    size_t room = SPI_CLIP_MAX_TRANSFORMS;
    for (unsigned i = 0; i < count; i++) {
        const struct aiAnimation *animation = scene->source->mAnimations[i];
        if (animation->mNumChannels == 0) {
            continue;
        }
        spi_clip *clip = &file->clips[file->clip_count++];
        clip->name = spi_copy_text(NULL, animation->mName.data);
        if (clip->name ? !spi_keys_sample(scene, i, room, clip, error)
                       : !spi_fail(error, "there is no memory for its name")) {
            spi_error_locate(error, "clip \"%.200s\"", animation->mName.data);
            return false;
        }
        room -= clip->frame_count * clip->skeleton.bone_count;
    }
    /* A converted capture is alone in its file. In a game's set, a sudden start is meant. */
    if (file->clip_count == 1) {
        return spi_skip_keyed_reference_pose(file->clips, error);
    }
    return file->clip_count > 0 ||
           spi_fail(error, "it has a skeleton but no animation of it; export it with its clips");
}

static bool read_scene(const uint8_t *bytes, size_t size, const spi_gltf *gltf, spi_clip_file *file,
                       spi_error *error) {
    const struct aiScene *source = call_assimp(bytes, size, !gltf, error);
    if (!source) {
        return false;
    }
    spi_scene scene;
    bool done = spi_scene_open(&scene, source, gltf, error) && sample_clips(&scene, file, error) &&
                share_body(&scene, file, error);
    spi_scene_close(&scene);
    aiReleaseImport(source);
    return done;
}

static bool read_source(const void *given, spi_clip_file *file, spi_error *error) {
    const spi_import_source *source = given;
    if (source->is_fbx) {
        return read_scene(source->bytes, source->size, NULL, file, error);
    }
    spi_gltf gltf;
    bool done = spi_gltf_open(&gltf, source->path, source->bytes, source->size, error) &&
                read_scene(gltf.glb.bytes, gltf.glb.size, &gltf, file, error);
    spi_gltf_close(&gltf);
    return done;
}

bool spi_import(const spi_import_source *source, spi_clip_file *file, spi_error *error) {
    return spi_isolate(read_source, source, file, error);
}
