/* What takes the place of handover/ and remote/ in an SDK that is built without them. */
#include "client/sdk/backend.h"

sp_status spi_start_with_server(sp_client *client, const sp_options *options,
                                const struct spi_client_hooks *hooks, spi_error *error) {
    (void)client;
    (void)hooks;
    return spi_refuse(error, SP_BAD_COMMAND,
                      "this SDK was built with -Dremote=false, and cannot reach a server; %s, or "
                      "link one that was built without that option",
                      options->flags & SP_CONNECT_IN_PROCESS
                          ? "give no address"
                          : "set SP_CONNECT_IN_PROCESS and give no address");
}
