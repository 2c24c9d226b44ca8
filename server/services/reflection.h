/* grpc.reflection.v1.ServerReflection, and v1alpha, whose messages are the same on the wire. With
 * it, tools such as grpcurl need no .proto file. */
#ifndef SPI_SERVER_SERVICES_REFLECTION_H
#define SPI_SERVER_SERVICES_REFLECTION_H

#include "server/rpc/call.h"
#include "server/services/schema.h"

typedef struct spi_reflection_service {
    const spi_schema *schema;
    spi_arena *arena; /* reset after each request */
} spi_reflection_service;

/* `service` must outlive every call. */
spi_rpc_service spi_reflection_service_methods(spi_reflection_service *service);

#endif
