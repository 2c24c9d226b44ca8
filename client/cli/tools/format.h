/* The Inspector's messages in words, alike in every command. */
#ifndef SPI_CLI_FORMAT_H
#define SPI_CLI_FORMAT_H

#include "client/cli/shell/terminal.h"
#include "sixphase/v1/inspector.pb-c.h"

/* It may hold users' text. What does not fit is dropped. */
typedef struct spi_string {
    char text[2048];
} spi_string;

void spi_string_append(spi_string *string, const char *format, ...) SPI_PRINTF(2, 3);

/* The same, after a comma unless the string is empty. */
void spi_string_append_item(spi_string *string, const char *format, ...) SPI_PRINTF(2, 3);

/* "frozen bones" for WARNING_CODE_FROZEN_BONES, and "code 9" for one that only a later server
 * knows. */
spi_string spi_format_enum(const ProtobufCEnumDescriptor *type, int value);

/* As `1 world` and `2 worlds`. */
spi_string spi_format_count(uint64_t count, const char *noun);

/* As `character 7 "Knight" in world arena`. */
spi_string spi_format_session(const Sixphase__V1__Session *session);

spi_string spi_format_stage(Sixphase__V1__Stage stage);
spi_string spi_format_warning(Sixphase__V1__WarningCode code);
spi_string spi_format_refusal(const Sixphase__V1__Refusal *refusal);
spi_string spi_format_boundary(const Sixphase__V1__Boundary *boundary);
spi_string spi_format_play_rate(const Sixphase__V1__PlayRate *rate);

/* As `ground speed 120, confidence 0.90, slide +3.5`, without what has not been measured. */
spi_string spi_format_measurements(const Sixphase__V1__PlayRate *rate);

/* As `0:05 so far; 9.1 MiB in FILE`, or `ended after 2:46 (CAUSE); 256.0 MiB in FILE`. */
spi_string spi_format_recording(const Sixphase__V1__Recording *recording);

/* As `2:46`. */
spi_string spi_format_minutes(double seconds);

/* As `"slash" (montage 3)`; empty with neither. */
spi_string spi_format_action(const char *context, uint64_t montage);

/* Protobuf JSON with no line break. If memory runs out, the terminal fails. */
void spi_print_message(spi_terminal *terminal, const ProtobufCMessage *message);

#endif
