#include "base/options.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "base/text.h"

typedef struct argument_parser {
    const spi_syntax *syntax;
    const char *const *next;
    void *settings;
    bool given[SPI_MAX_OPTIONS];
    bool has_request;
    const char *operands[SPI_MAX_OPTIONS];
    size_t operand_count;
    spi_error *error;
} argument_parser;

static const char *name_of(const spi_option *option) {
    return option->flag ? option->flag : option->value;
}

static bool takes_value(const spi_option *option) {
    return option->kind != SPI_OPTION_SWITCH && option->kind != SPI_OPTION_REQUEST;
}

static bool read_number(const spi_option *option, const char *text, double *number,
                        spi_error *error) {
    char words[256] = "";
    for (const spi_option_word *word = option->words; word && word->word; word++) {
        if (spi_text_equal_caseless(text, word->word)) {
            *number = word->value;
            return true;
        }
        size_t size = strlen(words);
        (void)snprintf(words + size, sizeof words - size, "%s%s", word->word,
                       word[1].word ? ", " : " or ");
    }
    bool whole = option->kind != SPI_OPTION_NUMBER;
    bool well_written = option->kind != SPI_OPTION_COUNT || !text[strspn(text, "0123456789")];
    char *end = NULL;
    *number = strtod(text, &end);
    if (well_written && !*end && *number >= option->low && *number <= option->high &&
        (!whole || *number == floor(*number))) {
        return true;
    }
    return spi_fail(error, "%s takes %sa %snumber from %.10g to %.10g, not \"%s\"", name_of(option),
                    words, whole ? "whole " : "", option->low, option->high, text);
}

static bool append(spi_option_list *list, const char *text, spi_error *error) {
    const char **items = realloc((void *)list->items, (list->count + 1) * sizeof *items);
    if (!items) {
        return spi_fail(error, "there is no memory for the arguments");
    }
    items[list->count++] = text;
    list->items = items;
    return true;
}

static bool store(argument_parser *parser, const spi_option *option, const char *text) {
    void *field = (char *)parser->settings + option->offset;
    if (!takes_value(option)) {
        *(bool *)field = true;
        return !text || spi_fail(parser->error, "%s takes no value", option->flag);
    }
    if (!text || (!*text && !parser->syntax->strict)) {
        return option->flag ? spi_fail(parser->error, "%s needs a value: %s %s", option->flag,
                                       option->flag, option->value)
                            : spi_fail(parser->error, "%s is empty", option->value);
    }
    if (option->kind == SPI_OPTION_TEXT) {
        *(const char **)field = text;
        return true;
    }
    if (option->kind == SPI_OPTION_LIST) {
        return append(field, text, parser->error);
    }
    double number = 0;
    if (!read_number(option, text, &number, parser->error)) {
        return false;
    }
    if (option->kind == SPI_OPTION_INTEGER) {
        *(long *)field = (long)number;
    } else if (option->kind == SPI_OPTION_COUNT) {
        *(size_t *)field = (size_t)number;
    } else {
        *(double *)field = number;
    }
    return true;
}

static const spi_option *find_flag(const argument_parser *parser, const char *flag) {
    spi_nearest nearest = {.typed = flag};
    for (size_t i = 0; i < parser->syntax->option_count; i++) {
        const spi_option *option = &parser->syntax->options[i];
        if (!option->flag) {
            continue;
        }
        if (strcmp(option->flag, flag) == 0) {
            return option;
        }
        spi_nearest_offer(&nearest, option->flag);
    }
    spi_nearest_offer(&nearest, "--help");
    if (nearest.word) {
        spi_fail(parser->error, "there is no option %s; did you mean %s?", flag, nearest.word);
    } else {
        spi_fail(parser->error, "there is no option %s", flag);
    }
    return NULL;
}

static bool read_flag(argument_parser *parser, const char *argument) {
    char flag[128];
    size_t size = strcspn(argument, "=");
    (void)snprintf(flag, sizeof flag, "%.*s", (int)size, argument);
    const spi_option *option = find_flag(parser, flag);
    if (!option) {
        return false;
    }
    bool *given = &parser->given[option - parser->syntax->options];
    if (*given && parser->syntax->strict) {
        return spi_fail(parser->error, "%s is given twice", option->flag);
    }
    *given = true;
    parser->has_request |= option->kind == SPI_OPTION_REQUEST;
    if (argument[size] == '=') {
        return store(parser, option, argument + size + 1);
    }
    /* In `--server --fast`, the address was forgotten. */
    bool takes_next = takes_value(option) && *parser->next &&
                      (parser->syntax->strict || strncmp(*parser->next, "--", 2) != 0);
    return store(parser, option, takes_next ? *parser->next++ : NULL);
}

static size_t count_operands(const spi_syntax *syntax, bool only_required) {
    size_t count = 0;
    for (size_t i = 0; i < syntax->option_count; i++) {
        count += !syntax->options[i].flag && (syntax->options[i].required || !only_required);
    }
    return count;
}

static bool read_operand(argument_parser *parser, const char *argument) {
    for (size_t i = 0; i < parser->syntax->option_count; i++) {
        const spi_option *option = &parser->syntax->options[i];
        if (option->kind == SPI_OPTION_LIST && !option->flag) {
            parser->given[i] = true;
            return store(parser, option, argument);
        }
    }
    if (parser->operand_count == count_operands(parser->syntax, false)) {
        return spi_fail(parser->error, "\"%s\" is one argument too many", argument);
    }
    parser->operands[parser->operand_count++] = argument;
    return true;
}

/* The optional ones get only what the required ones leave, as in `[WORLD] CHARACTER`. */
static bool store_operands(argument_parser *parser) {
    size_t required = count_operands(parser->syntax, true);
    size_t next = 0;
    for (size_t i = 0; i < parser->syntax->option_count && next < parser->operand_count; i++) {
        const spi_option *option = &parser->syntax->options[i];
        if (option->flag || (!option->required && parser->operand_count - next <= required)) {
            continue;
        }
        required -= option->required;
        parser->given[i] = true;
        if (!store(parser, option, parser->operands[next++])) {
            return false;
        }
    }
    return true;
}

static bool read_variable(argument_parser *parser, const spi_option *option) {
    const char *prefix = parser->syntax->variable_prefix;
    if (!prefix || parser->has_request || !option->flag || option->kind == SPI_OPTION_REQUEST) {
        return true;
    }
    char name[64];
    (void)snprintf(name, sizeof name, "%s%s", prefix, option->flag + strlen("--"));
    for (char *c = name; *c; c++) {
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    }
    const char *text = getenv(name);
    if (!text || !*text) {
        return true;
    }
    if (takes_value(option)) {
        spi_option variable = *option;
        variable.flag = name;
        return store(parser, &variable, text);
    }
    bool *on = (bool *)((char *)parser->settings + option->offset);
    *on = strcmp(text, "1") == 0 || spi_text_equal_caseless(text, "true");
    return *on || strcmp(text, "0") == 0 || spi_text_equal_caseless(text, "false") ||
           spi_fail(parser->error, "%s takes 1, true, 0 or false, not \"%s\"", name, text);
}

static bool fill_in_the_rest(argument_parser *parser) {
    for (size_t i = 0; i < parser->syntax->option_count; i++) {
        const spi_option *option = &parser->syntax->options[i];
        if (parser->given[i]) {
            continue;
        }
        if (option->required) {
            return spi_fail(parser->error, "%s is required: %s", name_of(option), option->help);
        }
        if ((option->fallback && !store(parser, option, option->fallback)) ||
            !read_variable(parser, option)) {
            return false;
        }
    }
    return true;
}

bool spi_options_parse(const spi_syntax *syntax, const char *const *arguments, void *settings,
                       spi_error *error) {
    assert(syntax->option_count <= SPI_MAX_OPTIONS);
    argument_parser parser = {
        .syntax = syntax, .next = arguments, .settings = settings, .error = error};
    bool flags_ended = false;
    while (*parser.next) {
        const char *argument = *parser.next++;
        bool is_flag = syntax->strict || (!flags_ended && argument[0] == '-' && argument[1]);
        if (is_flag && !syntax->strict && strcmp(argument, "--") == 0) {
            flags_ended = true;
        } else if (!(is_flag ? read_flag(&parser, argument) : read_operand(&parser, argument))) {
            return false;
        }
    }
    return store_operands(&parser) && fill_in_the_rest(&parser);
}

void spi_options_free(const spi_syntax *syntax, void *settings) {
    for (size_t i = 0; i < syntax->option_count; i++) {
        if (syntax->options[i].kind == SPI_OPTION_LIST) {
            spi_option_list *list = (void *)((char *)settings + syntax->options[i].offset);
            free((void *)list->items);
            *list = (spi_option_list){0};
        }
    }
}
