#include "server/ops/flags.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    HELP_COLUMN = 28
};

static const spi_flag *find_flag(const spi_flag *flags, const char *name, size_t length) {
    for (const spi_flag *flag = flags; flag->name; flag++) {
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0) {
            return flag;
        }
    }
    return NULL;
}

static bool takes_value(const spi_flag *flag) {
    return flag->kind == SPI_FLAG_TEXT || flag->kind == SPI_FLAG_COUNT;
}

static bool parse_count(const char *name, const char *text, size_t *count, spi_error *error) {
    bool only_digits = text[strspn(text, "0123456789")] == '\0';
    unsigned long long number = only_digits ? strtoull(text, NULL, 10) : 0;
    if (number < 1 || number > SPI_MAX_FLAG_COUNT) {
        return spi_fail(error, "%s takes a whole number from 1 to %d, not \"%s\"", name,
                        SPI_MAX_FLAG_COUNT, text);
    }
    *count = (size_t)number;
    return true;
}

/* `text` is NULL if no value was given. */
static bool set_flag(const spi_flag *flag, const char *text, void *settings, spi_error *error) {
    void *value = (char *)settings + flag->offset;
    if (!takes_value(flag)) {
        *(bool *)value = true;
        return !text || spi_fail(error, "%s takes no value", flag->name);
    }
    if (!text) {
        return spi_fail(error, "%s needs a value: %s %s", flag->name, flag->name,
                        flag->placeholder);
    }
    if (flag->kind == SPI_FLAG_COUNT) {
        return parse_count(flag->name, text, value, error);
    }
    *(const char **)value = text;
    return true;
}

static bool parse_switch(const char *name, const char *text, bool *on, spi_error *error) {
    *on = strcmp(text, "1") == 0 || spi_text_equal_caseless(text, "true");
    return *on || strcmp(text, "0") == 0 || spi_text_equal_caseless(text, "false") ||
           spi_fail(error, "%s takes 1, true, 0 or false, not \"%s\"", name, text);
}

static bool read_variable(const spi_flag *flag, const char *prefix, void *settings,
                          spi_error *error) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", prefix, flag->name + strlen("--"));
    for (char *c = name; *c; c++) {
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    }
    const char *text = getenv(name);
    if (!text || !text[0] || flag->kind == SPI_FLAG_REQUEST) {
        return true;
    }
    if (flag->kind == SPI_FLAG_SWITCH) {
        return parse_switch(name, text, (bool *)((char *)settings + flag->offset), error);
    }
    spi_flag variable = *flag;
    variable.name = name;
    return set_flag(&variable, text, settings, error);
}

static bool read_arguments(const spi_flag *flags, const char *const *arguments, bool *given,
                           void *settings, spi_error *error) {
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
        if (!text && takes_value(flag) && *arguments) {
            text = *arguments++;
        }
        if (!set_flag(flag, text, settings, error)) {
            return false;
        }
    }
    return true;
}

bool spi_flags_parse(const spi_flag *flags, const char *const *arguments, const char *prefix,
                     void *settings, spi_error *error) {
    bool given[SPI_MAX_FLAGS] = {0};
    if (!read_arguments(flags, arguments, given, settings, error)) {
        return false;
    }
    for (size_t i = 0; flags[i].name; i++) {
        if (given[i] && flags[i].kind == SPI_FLAG_REQUEST) {
            return true;
        }
    }
    for (size_t i = 0; flags[i].name; i++) {
        if (!given[i] && !read_variable(&flags[i], prefix, settings, error)) {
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
