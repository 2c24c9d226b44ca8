#include "client/cli/tools/remote.h"

#include <stdlib.h>

#define ADDRESS_VARIABLE "SIXPHASE_SERVER"

bool spi_remote_is_named(const spi_remote *remote) {
    const char *variable = getenv(ADDRESS_VARIABLE);
    return remote->address || (variable && *variable);
}

const char *spi_remote_address(const spi_remote *remote) {
    const char *address = remote->address ? remote->address : getenv(ADDRESS_VARIABLE);
    return address && *address ? address : SPI_DEFAULT_ADDRESS;
}

bool spi_remote_check(const spi_remote *remote, spi_error *error) {
    spi_address parsed;
    if (spi_address_parse(&parsed, spi_remote_address(remote), error)) {
        return true;
    }
    spi_error_locate(error, "%s", remote->address ? "--server" : ADDRESS_VARIABLE);
    return false;
}

spi_channel *spi_remote_open_channel(const spi_remote *remote) {
    return spi_channel_open(&(spi_channel_options){.address = spi_remote_address(remote)});
}

void spi_remote_fill_options(const spi_remote *remote, sp_options *options) {
    options->address = spi_remote_address(remote);
}

spi_call *spi_remote_start_call(spi_channel *channel, const char *method, const char *world) {
    const spi_metadata metadata = {"sixphase-world", world};
    return spi_call_start(channel, method, &metadata, world && *world ? 1 : 0);
}
