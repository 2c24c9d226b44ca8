#include <stdio.h>

#include "server/services/descriptor_names.pb-c.h"
#include "server/services/reflection.pb-c.h"
#include "tests/server/services/peer.h"
#include "tests/support/test.h"

#define V1 "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
#define V1ALPHA "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"

#define REQUEST(KIND, ...)                                                                         \
    (&(Grpc__Reflection__V1__ServerReflectionRequest){                                             \
        PROTOBUF_C_MESSAGE_INIT(&grpc__reflection__v1__server_reflection_request__descriptor),     \
        .message_request_case =                                                                    \
            GRPC__REFLECTION__V1__SERVER_REFLECTION_REQUEST__MESSAGE_REQUEST_##KIND,               \
        __VA_ARGS__})

#define RESPONSE(KIND) GRPC__REFLECTION__V1__SERVER_REFLECTION_RESPONSE__MESSAGE_RESPONSE_##KIND

typedef Grpc__Reflection__V1__ServerReflectionResponse response;

static test_server server;
static test_peer peer;

static void begin(const char *method) {
    server_start(&server, NULL);
    peer = peer_call(&server, method, NULL);
}

static void end(void) {
    spi_call_close_send(peer.call);
    peer_expect_end(&peer, SPI_GRPC_OK, "");
    server_stop(&server);
}

static const response *ask(const Grpc__Reflection__V1__ServerReflectionRequest *request) {
    peer_send(&peer, request);
    return peer_receive(&peer, &grpc__reflection__v1__server_reflection_response__descriptor);
}

static void add_word(char *list, size_t size, const char *word) {
    size_t length = strlen(list);
    snprintf(list + length, size - length, "%s%s", length ? " " : "", word);
}

static void assert_files(const response *got, const char *wanted) {
    ck_assert_int_eq(got->message_response_case, RESPONSE(FILE_DESCRIPTOR_RESPONSE));
    char names[512] = "";
    for (size_t i = 0; i < got->file_descriptor_response->n_file_descriptor_proto; i++) {
        ProtobufCBinaryData bytes = got->file_descriptor_response->file_descriptor_proto[i];
        Spi__Names__File *file = spi__names__file__unpack(NULL, bytes.len, bytes.data);
        add_word(names, sizeof names, file->name);
        spi__names__file__free_unpacked(file, NULL);
    }
    ck_assert_str_eq(names, wanted);
}

static void assert_error(const response *got, spi_grpc_code code, const char *words) {
    ck_assert_int_eq(got->message_response_case, RESPONSE(ERROR_RESPONSE));
    ck_assert_int_eq(got->error_response->error_code, code);
    assert_contains(got->error_response->error_message, words);
}

TEST_EACH(both_versions_list_the_services, 2) {
    begin(_i ? V1ALPHA : V1);
    const response *got = ask(REQUEST(LIST_SERVICES, .list_services = "*", .host = "here"));
    ck_assert_int_eq(got->message_response_case, RESPONSE(LIST_SERVICES_RESPONSE));
    char names[512] = "";
    for (size_t i = 0; i < got->list_services_response->n_service; i++) {
        add_word(names, sizeof names, got->list_services_response->service[i]->name);
    }
    ck_assert_str_eq(names, "sixphase.v1.Analyzer sixphase.v1.Inspector grpc.health.v1.Health "
                            "grpc.reflection.v1.ServerReflection "
                            "grpc.reflection.v1alpha.ServerReflection");
    ck_assert_str_eq(got->valid_host, "here");
    ck_assert_str_eq(got->original_request->list_services, "*");
    end();
}

/* A call with no request ends at once: well, or for the lack of one, or of the method. */
static bool is_served(const char *service, const char *method) {
    char path[256];
    snprintf(path, sizeof path, "/%s/%s", service, method);
    test_peer caller = peer_call(&server, path, NULL);
    spi_call_close_send(caller.call);
    bool served = !strstr(peer_await_end(&caller)->error.message, "there is no method");
    peer_close(&caller);
    return served;
}

static void assert_methods_are_served(char *service) {
    const response *got = ask(REQUEST(FILE_CONTAINING_SYMBOL, .file_containing_symbol = service));
    ProtobufCBinaryData bytes = got->file_descriptor_response->file_descriptor_proto[0];
    Spi__Names__File *file = spi__names__file__unpack(NULL, bytes.len, bytes.data);
    ck_assert_uint_eq(file->n_services, 1);
    ck_assert_uint_gt(file->services[0]->n_members, 0);
    for (size_t i = 0; i < file->services[0]->n_members; i++) {
        const char *method = file->services[0]->members[i]->name;
        ck_assert_msg(is_served(service, method), "%s.%s is only advertised", service, method);
    }
    spi__names__file__free_unpacked(file, NULL);
}

TEST(every_method_that_is_advertised_is_served) {
    begin(V1);
    ck_assert(!is_served("grpc.health.v1.Health", "List"));
    test_peer lister = peer_call(&server, V1, NULL);
    peer_send(&lister, REQUEST(LIST_SERVICES, .list_services = "*"));
    const response *got =
        peer_receive(&lister, &grpc__reflection__v1__server_reflection_response__descriptor);
    for (size_t i = 0; i < got->list_services_response->n_service; i++) {
        assert_methods_are_served(got->list_services_response->service[i]->name);
    }
    peer_close(&lister);
    end();
}

TEST(a_file_comes_with_its_comments_and_with_each_of_its_imports_once) {
    begin(V1);
    const response *got =
        ask(REQUEST(FILE_BY_FILENAME, .file_by_filename = "sixphase/v1/analyzer.proto"));
    assert_files(got, "sixphase/v1/analyzer.proto sixphase/v1/profile.proto "
                      "sixphase/v1/event.proto sixphase/v1/command.proto");
    static const char comment[] = "Echoed in the reply";
    ProtobufCBinaryData file = got->file_descriptor_response->file_descriptor_proto[0];
    ck_assert_ptr_nonnull(memmem(file.data, file.len, comment, strlen(comment)));
    end();
}

TEST(every_kind_of_symbol_leads_to_its_file) {
    static char *const symbols[][2] = {
        {"grpc.health.v1.Health", "grpc/health/v1/health.proto"},
        {"grpc.health.v1.Health.Watch", "grpc/health/v1/health.proto"},
        {"grpc.health.v1.HealthCheckResponse.ServingStatus", "grpc/health/v1/health.proto"},
        {"grpc.health.v1.HealthCheckResponse.SERVING", "grpc/health/v1/health.proto"},
        {"sixphase.v1.Refusal", "sixphase/v1/event.proto sixphase/v1/profile.proto"},
        {"sixphase.v1.Profile.height", "sixphase/v1/profile.proto"},
        {"sixphase.v1.PlayRate.measured", "sixphase/v1/event.proto sixphase/v1/profile.proto"},
        {"sixphase.v1.Stage", "sixphase/v1/profile.proto"},
        {"sixphase.v1.STAGE_PEAK", "sixphase/v1/profile.proto"},
    };
    begin(V1);
    for (size_t i = 0; i < SPI_COUNT(symbols); i++) {
        assert_files(ask(REQUEST(FILE_CONTAINING_SYMBOL, .file_containing_symbol = symbols[i][0])),
                     symbols[i][1]);
    }
    end();
}

TEST(a_message_has_no_extensions) {
    begin(V1);
    const response *got = ask(REQUEST(ALL_EXTENSION_NUMBERS_OF_TYPE,
                                      .all_extension_numbers_of_type = "sixphase.v1.Tick"));
    ck_assert_int_eq(got->message_response_case, RESPONSE(ALL_EXTENSION_NUMBERS_RESPONSE));
    ck_assert_str_eq(got->all_extension_numbers_response->base_type_name, "sixphase.v1.Tick");
    ck_assert_uint_eq(got->all_extension_numbers_response->n_extension_number, 0);

    Grpc__Reflection__V1__ExtensionRequest extension =
        GRPC__REFLECTION__V1__EXTENSION_REQUEST__INIT;
    extension.containing_type = "sixphase.v1.Tick";
    assert_error(ask(REQUEST(FILE_CONTAINING_EXTENSION, .file_containing_extension = &extension)),
                 SPI_GRPC_NOT_FOUND, "extension of \"sixphase.v1.Tick\"");
    end();
}

TEST(what_is_unknown_gets_an_error_and_the_stream_goes_on) {
    begin(V1);
    assert_error(ask(REQUEST(FILE_BY_FILENAME, .file_by_filename = "a.proto")), SPI_GRPC_NOT_FOUND,
                 "file \"a.proto\"");
    assert_error(ask(REQUEST(FILE_CONTAINING_SYMBOL, .file_containing_symbol = "Tick")),
                 SPI_GRPC_NOT_FOUND, "symbol \"Tick\"");
    assert_error(ask(REQUEST(ALL_EXTENSION_NUMBERS_OF_TYPE,
                             .all_extension_numbers_of_type = "sixphase.v1.Stage")),
                 SPI_GRPC_NOT_FOUND, "message \"sixphase.v1.Stage\"");
    assert_error(ask(REQUEST(_NOT_SET, )), SPI_GRPC_UNIMPLEMENTED, "empty");
    end();
}

TEST(broken_utf8_is_not_echoed) {
    begin(V1);
    const response *got =
        ask(REQUEST(FILE_BY_FILENAME, .file_by_filename = "\xB1", .host = "\xFF"));
    assert_error(got, SPI_GRPC_NOT_FOUND, "\"?\"");
    ck_assert_str_eq(got->valid_host, "?");
    ck_assert_str_eq(got->original_request->host, "?");
    ck_assert_str_eq(got->original_request->file_by_filename, "?");
    end();
}
