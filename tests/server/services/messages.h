/* Protobuf messages as literals, which last until the end of the enclosing block. */
#ifndef TESTS_SERVER_SERVICES_MESSAGES_H
#define TESTS_SERVER_SERVICES_MESSAGES_H

#include "base/buffer.h"
#include "sixphase/v1/analyzer.pb-c.h"

#define MESSAGE(Type, type, ...)                                                                   \
    (&(Sixphase__V1__##Type){PROTOBUF_C_MESSAGE_INIT(&sixphase__v1__##type##__descriptor),         \
                             __VA_ARGS__})

/* A repeated field with its count: LIST(float, offset, 1, 2, 3) */
#define LIST(type, field, ...)                                                                     \
    .n_##field = SPI_COUNT(((type[]){__VA_ARGS__})), .field = ((type[]){__VA_ARGS__})

#define TICK(...) MESSAGE(Tick, tick, __VA_ARGS__)
#define PROFILES(...) LIST(profile_pointer, profiles, __VA_ARGS__)
#define COMMANDS(...) LIST(command_pointer, commands, __VA_ARGS__)

#define PROFILE(...) MESSAGE(Profile, profile, __VA_ARGS__)
#define REGION(...) MESSAGE(Region, region, __VA_ARGS__)
#define POINT(...) MESSAGE(ControlPoint, control_point, __VA_ARGS__)
#define REGIONS(...) LIST(region_pointer, regions, __VA_ARGS__)
#define POINTS(...) LIST(point_pointer, points, __VA_ARGS__)

#define COMMAND(id, KIND, Kind, kind, ...)                                                         \
    MESSAGE(Command, command, .character = (id), .kind_case = SIXPHASE__V1__COMMAND__KIND_##KIND,  \
            .kind = MESSAGE(Kind, kind, __VA_ARGS__))
#define OPEN(id, ...) COMMAND(id, OPEN, Open, open, __VA_ARGS__)
#define CLOSE(id) COMMAND(id, CLOSE, Close, close, )
#define SNAPSHOT(id, ...) COMMAND(id, SNAPSHOT, Snapshot, snapshot, __VA_ARGS__)
#define BOUNDARY(id, ...) COMMAND(id, BOUNDARY, Boundary, boundary, __VA_ARGS__)
#define LOCOMOTION(id, ...) COMMAND(id, LOCOMOTION, Locomotion, locomotion, __VA_ARGS__)

#define CODE(name) SIXPHASE__V1__REFUSAL_CODE__REFUSAL_CODE_##name

typedef Sixphase__V1__Profile *profile_pointer;
typedef Sixphase__V1__Region *region_pointer;
typedef Sixphase__V1__ControlPoint *point_pointer;
typedef Sixphase__V1__Command *command_pointer;
typedef char *text_pointer;
typedef Sixphase__V1__TickReply tick_reply;

/* Profile "arm", whose one region "arm" follows bone "hand". */
extern Sixphase__V1__Profile *const arm_profile;

/* How far a hand has gone at this frame, of 60, in one smooth reach of 60 units. */
float reach_at(int frame);

/* Appends any message. Messages of one type that are joined decode as one, with their lists joined.
 */
void append_message(spi_buffer *bytes, const void *message);

/* Replaces `*message`, which may be NULL, with one decoded from these bytes, and returns it. */
void *replace_message(ProtobufCMessage **message, const ProtobufCMessageDescriptor *type,
                      const uint8_t *bytes, size_t size);

/* Asserts that the reply has this refusal and no other. */
void assert_refused(const tick_reply *reply, Sixphase__V1__RefusalCode code, const char *words);

#endif
