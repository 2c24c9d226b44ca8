/* Floats and doubles as proto3 JSON writes them. jansson prints every real with one precision,
 * which either pads 0.1f to 0.10000000149011612 or rounds a double. */
#ifndef SPI_PROTO_JSON_NUMBER_H
#define SPI_PROTO_JSON_NUMBER_H

enum {
    SPI_JSON_NUMBER_SIZE = 32
};

/* Both return a JSON value, in `text` or constant, in any locale: the fewest digits that round to
 * the number and read back as it, or "NaN", "Infinity" or "-Infinity" with their quotes. */
const char *spi_json_float(float value, char text[SPI_JSON_NUMBER_SIZE]);
const char *spi_json_double(double value, char text[SPI_JSON_NUMBER_SIZE]);

#endif
