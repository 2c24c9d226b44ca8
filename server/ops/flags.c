#include "server/ops/flags.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELP_COLUMN = 27
};

static const spi_flag *find_flag(const spi_flag *flags, const char *name, size_t length) {
    for (const spi_flag *flag = flags; flag->name; flag++) {
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0) {
            return flag;
        }
    }
    return NULL;
}

static bool parse_count(const spi_flag *flag, const char *text, size_t *count, spi_error *error) {
    bool only_digits = text[strspn(text, "0123456789")] == '\0';
    unsigned long long number = only_digits ? strtoull(text, NULL, 10) : 0;
    if (number < 1 || number > SPI_MAX_FLAG_COUNT) {
        return spi_fail(error, "%s takes a whole number from 1 to %d, not \"%s\"", flag->name,
                        SPI_MAX_FLAG_COUNT, text);
    }
    *count = (size_t)number;
    return true;
}

/* `text` is NULL if no value was given. */
static bool set_flag(const spi_flag *flag, const char *text, void *settings, spi_error *error) {
    void *value = (char *)settings + flag->offset;
    if (flag->kind == SPI_FLAG_SWITCH) {
        *(bool *)value = true;
        return !text || spi_fail(error, "%s takes no value", flag->name);
    }
    if (!text) {
        return spi_fail(error, "%s needs a value: %s %s", flag->name, flag->name,
                        flag->placeholder);
    }
    if (flag->kind == SPI_FLAG_COUNT) {
        return parse_count(flag, text, value, error);
    }
    *(const char **)value = text;
    return true;
}

bool spi_flags_parse(const spi_flag *flags, const char *const *arguments, void *settings,
                     spi_error *error) {
    bool given[SPI_MAX_FLAGS] = {0};
    while (*arguments) {
        const char *argument = *arguments++;
        size_t length = strcspn(argument, "=");
        const spi_flag *flag = find_flag(flags, argument, length);
        if (!flag) {
            return spi_fail(error, "there is no flag \"%.*s\"", (int)length, argument);
        }
        assert(flag - flags < SPI_MAX_FLAGS);
        if (given[flag - flags]) {
            return spi_fail(error, "%s is given twice", flag->name);
        }
        given[flag - flags] = true;

        const char *text = argument[length] ? argument + length + 1 : NULL;
        if (!text && flag->kind != SPI_FLAG_SWITCH && *arguments) {
            text = *arguments++;
        }
        if (!set_flag(flag, text, settings, error)) {
            return false;
        }
    }
    return true;
}

void spi_flags_explain(const spi_flag *flags, const void *defaults, FILE *out) {
    for (const spi_flag *flag = flags; flag->name; flag++) {
        const void *value = (const char *)defaults + flag->offset;
        int width = fprintf(out, "  %s %s", flag->name, flag->placeholder ? flag->placeholder : "");
        fprintf(out, "%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help);
        if (flag->kind == SPI_FLAG_COUNT) {
            fprintf(out, " (default %zu)", *(const size_t *)value);
        } else if (flag->kind == SPI_FLAG_TEXT && *(const char *const *)value) {
            fprintf(out, " (default %s)", *(const char *const *)value);
        }
        fputc('\n', out);
    }
}
