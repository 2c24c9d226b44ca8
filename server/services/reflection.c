#include "server/services/reflection.h"

#include "base/text.h"
#include "server/services/protobuf_call.h"
#include "server/services/reflection.pb-c.h"

#define REQUEST(kind) GRPC__REFLECTION__V1__SERVER_REFLECTION_REQUEST__MESSAGE_REQUEST_##kind
#define RESPONSE(kind) GRPC__REFLECTION__V1__SERVER_REFLECTION_RESPONSE__MESSAGE_RESPONSE_##kind

typedef Grpc__Reflection__V1__ServerReflectionRequest reflection_request;

/* One request, and the response that is being made for it. */
typedef struct inquiry {
    spi_rpc_call *call;
    const spi_schema *schema;
    Grpc__Reflection__V1__ServerReflectionResponse response;
} inquiry;

/* The stream goes on after such an error. */
static void send_error(inquiry asked, spi_grpc_code code, spi_error *error) {
    Grpc__Reflection__V1__ErrorResponse body = GRPC__REFLECTION__V1__ERROR_RESPONSE__INIT;
    body.error_code = (int32_t)code;
    body.error_message = error->message;
    asked.response.message_response_case = RESPONSE(ERROR_RESPONSE);
    asked.response.error_response = &body;
    spi_protobuf_call_send(asked.call, &asked.response.base);
}

static void send_not_found(inquiry asked, const char *what, const char *name) {
    spi_error error;
    spi_fail(&error, "there is no %s \"%.255s\"", what, name);
    send_error(asked, SPI_GRPC_NOT_FOUND, &error);
}

/* The file comes first, and then all that it imports. */
static void send_file(inquiry asked, const spi_schema_file *file) {
    ProtobufCBinaryData descriptors[SPI_SCHEMA_MAX_FILES] = {file->descriptor};
    size_t count = 1;
    for (size_t i = 0; i < asked.schema->file_count; i++) {
        if (file->imports >> i & 1) {
            descriptors[count++] = asked.schema->files[i].descriptor;
        }
    }
    Grpc__Reflection__V1__FileDescriptorResponse body =
        GRPC__REFLECTION__V1__FILE_DESCRIPTOR_RESPONSE__INIT;
    body.file_descriptor_proto = descriptors;
    body.n_file_descriptor_proto = count;
    asked.response.message_response_case = RESPONSE(FILE_DESCRIPTOR_RESPONSE);
    asked.response.file_descriptor_response = &body;
    spi_protobuf_call_send(asked.call, &asked.response.base);
}

static void send_file_named(inquiry asked, const char *name) {
    const spi_schema_file *file = spi_schema_find_file(asked.schema, name);
    if (file) {
        send_file(asked, file);
    } else {
        send_not_found(asked, "file", name);
    }
}

static void send_file_with_symbol(inquiry asked, const char *name) {
    const spi_symbol *symbol = spi_schema_find_symbol(asked.schema, name);
    if (symbol) {
        send_file(asked, symbol->file);
    } else {
        send_not_found(asked, "symbol", name);
    }
}

/* No message of ours has an extension. */
static void send_extension_numbers(inquiry asked, char *type) {
    const spi_symbol *symbol = spi_schema_find_symbol(asked.schema, type);
    if (!symbol || symbol->kind != SPI_SYMBOL_MESSAGE) {
        send_not_found(asked, "message", type);
        return;
    }
    Grpc__Reflection__V1__ExtensionNumberResponse body =
        GRPC__REFLECTION__V1__EXTENSION_NUMBER_RESPONSE__INIT;
    body.base_type_name = type;
    asked.response.message_response_case = RESPONSE(ALL_EXTENSION_NUMBERS_RESPONSE);
    asked.response.all_extension_numbers_response = &body;
    spi_protobuf_call_send(asked.call, &asked.response.base);
}

static void send_services(inquiry asked) {
    Grpc__Reflection__V1__ServiceResponse services[SPI_SCHEMA_MAX_SERVICES];
    Grpc__Reflection__V1__ServiceResponse *list[SPI_SCHEMA_MAX_SERVICES];
    for (size_t i = 0; i < asked.schema->service_count; i++) {
        grpc__reflection__v1__service_response__init(&services[i]);
        services[i].name = (char *)asked.schema->services[i]->name;
        list[i] = &services[i];
    }
    Grpc__Reflection__V1__ListServiceResponse body =
        GRPC__REFLECTION__V1__LIST_SERVICE_RESPONSE__INIT;
    body.service = list;
    body.n_service = asked.schema->service_count;
    asked.response.message_response_case = RESPONSE(LIST_SERVICES_RESPONSE);
    asked.response.list_services_response = &body;
    spi_protobuf_call_send(asked.call, &asked.response.base);
}

/* The response echoes the request, and stock clients reject a string that is not UTF-8. */
static char *mend(char *text) {
    spi_text_make_printable(text);
    return text;
}

static void answer(inquiry asked, reflection_request *request) {
    asked.response.valid_host = mend(request->host);
    asked.response.original_request = request;
    switch (request->message_request_case) {
    case REQUEST(FILE_BY_FILENAME):
        send_file_named(asked, mend(request->file_by_filename));
        break;
    case REQUEST(FILE_CONTAINING_SYMBOL):
        send_file_with_symbol(asked, mend(request->file_containing_symbol));
        break;
    case REQUEST(FILE_CONTAINING_EXTENSION):
        send_not_found(asked, "extension of",
                       mend(request->file_containing_extension->containing_type));
        break;
    case REQUEST(ALL_EXTENSION_NUMBERS_OF_TYPE):
        send_extension_numbers(asked, mend(request->all_extension_numbers_of_type));
        break;
    case REQUEST(LIST_SERVICES):
        mend(request->list_services);
        send_services(asked);
        break;
    default:
        send_error(asked, SPI_GRPC_UNIMPLEMENTED,
                   &(spi_error){"the request is empty, or of a kind that is not known here"});
        break;
    }
}

static void on_request(spi_rpc_call *call, const uint8_t *bytes, size_t size) {
    spi_reflection_service *service = spi_rpc_call_service(call);
    reflection_request *request = spi_protobuf_call_decode(
        call, service->arena, &grpc__reflection__v1__server_reflection_request__descriptor, bytes,
        size);
    if (request) {
        inquiry asked = {call, service->schema,
                         GRPC__REFLECTION__V1__SERVER_REFLECTION_RESPONSE__INIT};
        answer(asked, request);
    }
    spi_arena_reset(service->arena);
}

spi_rpc_service spi_reflection_service_methods(spi_reflection_service *service) {
    static const spi_rpc_method methods[] = {
        {"/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", SPI_RPC_BIDIRECTIONAL,
         .on_message = on_request},
        {"/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", SPI_RPC_BIDIRECTIONAL,
         .on_message = on_request},
    };
    return (spi_rpc_service){methods, SPI_COUNT(methods), service};
}
