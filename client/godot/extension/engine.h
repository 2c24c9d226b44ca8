/* The way into Godot: the functions of its C interface, and those methods of its classes that are
 * called in every frame. Anything rarer is called by name, through variant.h. */
#ifndef SPI_GODOT_ENGINE_H
#define SPI_GODOT_ENGINE_H

#include <stdbool.h>

#include "base/error.h"
#include "gdextension_interface.h"

#define SPI_GD_FUNCTIONS(X)                                                                        \
    X(classdb_construct_object2, ClassdbConstructObject2)                                          \
    X(classdb_get_method_bind, ClassdbGetMethodBind)                                               \
    X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)                           \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                         \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                            \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                \
    X(global_get_singleton, GlobalGetSingleton)                                                    \
    X(object_get_instance_from_id, ObjectGetInstanceFromId)                                        \
    X(object_method_bind_call, ObjectMethodBindCall)                                               \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                         \
    X(object_set_instance, ObjectSetInstance)                                                      \
    X(print_error, PrintError)                                                                     \
    X(print_warning, PrintWarning)                                                                 \
    X(register_main_loop_callbacks, RegisterMainLoopCallbacks)                                     \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                 \
    X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                          \
    X(string_to_utf8_chars, StringToUtf8Chars)                                                     \
    X(variant_call, VariantCall)                                                                   \
    X(variant_construct, VariantConstruct)                                                         \
    X(variant_destroy, VariantDestroy)                                                             \
    X(variant_get, VariantGet)                                                                     \
    X(variant_get_indexed, VariantGetIndexed)                                                      \
    X(variant_get_object_instance_id, VariantGetObjectInstanceId)                                  \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                         \
    X(variant_get_type, VariantGetType)                                                            \
    X(variant_new_copy, VariantNewCopy)                                                            \
    X(variant_set, VariantSet)

/* Each with the hash of its signature, by which later engines go on serving it. */
#define SPI_GD_METHODS(X)                                                                          \
    X(AnimationMixer, is_active, 36873697)                                                         \
    X(AnimationNodeAnimation, get_animation, 2002593661)                                           \
    X(AnimationNodeStateMachinePlayback, get_current_node, 2002593661)                             \
    X(AnimationNodeStateMachinePlayback, get_fading_from_node, 2002593661)                         \
    X(AnimationNodeStateMachinePlayback, get_fading_length, 1740695150)                            \
    X(AnimationNodeStateMachinePlayback, is_playing, 36873697)                                     \
    X(AnimationPlayer, get_assigned_animation, 2002593661)                                         \
    X(AnimationPlayer, get_current_animation_position, 1740695150)                                 \
    X(AnimationPlayer, get_default_blend_time, 1740695150)                                         \
    X(AnimationPlayer, get_playing_speed, 1740695150)                                              \
    X(AnimationPlayer, get_section_end_time, 1740695150)                                           \
    X(AnimationPlayer, get_section_start_time, 1740695150)                                         \
    X(AnimationPlayer, get_speed_scale, 1740695150)                                                \
    X(AnimationPlayer, is_animation_active, 36873697)                                              \
    X(AnimationPlayer, seek, 1807872683)                                                           \
    X(AnimationPlayer, set_speed_scale, 373806689)                                                 \
    X(Animation, get_length, 1740695150)                                                           \
    X(Animation, get_loop_mode, 1988889481)                                                        \
    X(CharacterBody3D, get_platform_velocity, 3360562783)                                          \
    X(CharacterBody3D, is_on_floor, 36873697)                                                      \
    X(Engine, get_physics_frames, 3905245786)                                                      \
    X(Engine, get_physics_interpolation_fraction, 1740695150)                                      \
    X(Engine, is_in_physics_frame, 36873697)                                                       \
    X(Node, get_physics_process_delta_time, 1740695150)                                            \
    X(Node, is_physics_interpolated_and_enabled, 36873697)                                         \
    X(Node3D, get_global_transform_interpolated, 4183770049)                                       \
    X(Object, call_deferred, 3400424181)                                                           \
    X(Object, get, 2760726917)                                                                     \
    X(Object, has_connections, 2619796661)                                                         \
    X(Object, notification, 4023243586)                                                            \
    X(Object, set, 3776071444)                                                                     \
    X(Object, set_meta, 3776071444)                                                                \
    X(Skeleton3D, get_bone_global_pose, 1965739696)                                                \
    X(Skeleton3D, get_bone_parent, 923996154)                                                      \
    X(Skeleton3D, get_bone_pose_rotation, 476865136)                                               \
    X(Skeleton3D, set_bone_global_pose, 3616898986)                                                \
    X(Skeleton3D, set_bone_pose_rotation, 2823819782)                                              \
    X(SkeletonModifier3D, is_active, 36873697)

typedef GDExtensionObjectPtr spi_gd_object;

/* A StringName. Equal names have the same `data`, and the empty one has NULL. */
typedef struct spi_gd_name {
    void *data;
} spi_gd_name;

typedef struct spi_gd_engine {
    GDExtensionClassLibraryPtr library;
#define SPI_GD_FUNCTION(name, type) GDExtensionInterface##type name;
    SPI_GD_FUNCTIONS(SPI_GD_FUNCTION)
#undef SPI_GD_FUNCTION
#define SPI_GD_METHOD(class, name, hash) GDExtensionMethodBindPtr class##_##name;
    SPI_GD_METHODS(SPI_GD_METHOD)
#undef SPI_GD_METHOD
    GDExtensionInterfaceGetProcAddress find; /* for what only the editor has */
    GDExtensionPtrDestructor free_name;
    GDExtensionPtrDestructor free_string;
    spi_gd_object singleton; /* Engine */
} spi_gd_engine;

/* Filled as the library loads, and unchanged from then on. */
extern spi_gd_engine spi_gd;

/* Each returns false if this engine lacks something. The methods exist once scenes do. */
bool spi_gd_find_functions(GDExtensionInterfaceGetProcAddress find,
                           GDExtensionClassLibraryPtr library);
bool spi_gd_find_methods(void);

/* Free the name. */
spi_gd_name spi_gd_name_new(const char *text);
void spi_gd_name_free(spi_gd_name *name);

/* To the engine's output and the editor's debugger. */
void spi_gd_error(const char *format, ...) SPI_PRINTF(1, 2);
void spi_gd_warning(const char *format, ...) SPI_PRINTF(1, 2);

/* Calls a method with pointers to its arguments. The engine's int is an int64_t here, and its float
 * a double. `result` is NULL, or points to a valid value of the returned type. */
#define SPI_GD_CALL(object, method, result, ...)                                                   \
    spi_gd.object_method_bind_ptrcall(spi_gd.method, object, (const void *[]){__VA_ARGS__}, result)

/* These call a method that takes no argument. */

static inline bool spi_gd_ask_bool(spi_gd_object object, GDExtensionMethodBindPtr method) {
    GDExtensionBool result = 0;
    spi_gd.object_method_bind_ptrcall(method, object, NULL, &result);
    return result != 0;
}

static inline int64_t spi_gd_ask_int(spi_gd_object object, GDExtensionMethodBindPtr method) {
    int64_t result = 0;
    spi_gd.object_method_bind_ptrcall(method, object, NULL, &result);
    return result;
}

static inline double spi_gd_ask_float(spi_gd_object object, GDExtensionMethodBindPtr method) {
    double result = 0;
    spi_gd.object_method_bind_ptrcall(method, object, NULL, &result);
    return result;
}

/* The name is the object's: it lasts until that changes, and is not to be freed. */
static inline spi_gd_name spi_gd_ask_name(spi_gd_object object, GDExtensionMethodBindPtr method) {
    spi_gd_name held = {0};
    spi_gd.object_method_bind_ptrcall(method, object, NULL, &held);
    spi_gd_name borrowed = held;
    spi_gd.free_name(&held);
    return borrowed;
}

#endif
