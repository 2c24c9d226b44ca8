#include "base/system/transcode.h"

#include <iconv.h>
#include <stdint.h>

spi_transcoding spi_transcode(const spi_encoding *from, const void *bytes, size_t size, char *out,
                              size_t *out_size) {
    iconv_t converter = iconv_open("UTF-8", from->name);
    if ((intptr_t)converter == -1) {
        return SPI_TRANSCODING_UNAVAILABLE;
    }
    char *next = (char *)bytes;
    size_t room = *out_size;
    bool whole = size == 0 || iconv(converter, &next, &size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *out_size -= room;
    return whole ? SPI_TRANSCODED : SPI_TRANSCODED_UNTIL_FAULT;
}
