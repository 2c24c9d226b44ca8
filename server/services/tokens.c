#include "server/services/tokens.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <string.h>
#include <strings.h>

enum {
    SHORTEST_TOKEN = 16,
    LONGEST_TOKEN = 1024,
};

typedef struct span {
    const char *start;
    size_t size;
} span;

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

static span take_line(span *text) {
    const char *end = memchr(text->start, '\n', text->size);
    span line = {text->start, end ? (size_t)(end - text->start) : text->size};
    size_t taken = line.size + (end != NULL);
    *text = (span){text->start + taken, text->size - taken};
    return line;
}

/* Empty at the end of the line, and at a comment. */
static span take_word(span *line) {
    while (line->size > 0 && is_blank(line->start[0])) {
        *line = (span){line->start + 1, line->size - 1};
    }
    span word = {line->start, 0};
    while (word.size < line->size && word.start[0] != '#' && !is_blank(word.start[word.size])) {
        word.size++;
    }
    *line = (span){line->start + word.size, line->size - word.size};
    return word;
}

static bool is_word(span word, const char *wanted) {
    return word.size == strlen(wanted) && strncasecmp(word.start, wanted, word.size) == 0;
}

static bool is_visible_ascii(span word) {
    size_t i = 0;
    while (i < word.size && word.start[i] > ' ' && word.start[i] <= '~') {
        i++;
    }
    return i == word.size;
}

static bool digest_of(span token, uint8_t *digest) {
    return EVP_Digest(token.start, token.size, digest, NULL, EVP_sha256(), NULL) == 1;
}

static bool read_token(span right, span line, spi_token *token, spi_error *error) {
    span holder = take_word(&line);
    span secret = take_word(&line);
    if ((!is_word(right, "game") && !is_word(right, "tools")) || secret.size == 0 ||
        take_word(&line).size > 0) {
        return spi_fail(error, "write \"game\" or \"tools\", a name and the token, in UTF-8 and "
                               "with spaces between");
    }
    if (holder.size >= sizeof token->holder || !is_visible_ascii(holder)) {
        return spi_fail(error, "a name is at most %zu ASCII characters", sizeof token->holder - 1);
    }
    if (secret.size < SHORTEST_TOKEN || secret.size > LONGEST_TOKEN || !is_visible_ascii(secret)) {
        return spi_fail(
            error, "a token is %d to %d ASCII characters; make one with `openssl rand -hex 32`",
            SHORTEST_TOKEN, LONGEST_TOKEN);
    }
    *token = (spi_token){.right = is_word(right, "game") ? SPI_RIGHT_GAME : SPI_RIGHT_TOOLS};
    memcpy(token->holder, holder.start, holder.size);
    return digest_of(secret, token->digest) || spi_fail(error, "OpenSSL cannot compute SHA-256");
}

static const spi_token *find_digest(const spi_tokens *tokens, const uint8_t *digest) {
    const spi_token *found = NULL;
    for (const spi_token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        found = CRYPTO_memcmp(token->digest, digest, sizeof token->digest) == 0 ? token : found;
    }
    return found;
}

static bool add_line(spi_tokens *tokens, span line, spi_error *error) {
    span right = take_word(&line);
    if (right.size == 0) {
        return true;
    }
    if (tokens->count == SPI_MAX_TOKENS) {
        return spi_fail(error, "the limit is %d tokens", SPI_MAX_TOKENS);
    }
    spi_token *token = &tokens->items[tokens->count];
    if (!read_token(right, line, token, error)) {
        return false;
    }
    if (find_digest(tokens, token->digest)) {
        return spi_fail(error, "an earlier line has the same token; give each its own");
    }
    tokens->count++;
    return true;
}

static bool add_lines(spi_tokens *tokens, span text, spi_error *error) {
    if (text.size > SPI_MAX_TOKEN_FILE_SIZE) {
        return spi_fail(error, "it is over the limit of %d MiB", SPI_MAX_TOKEN_FILE_SIZE >> 20);
    }
    if (text.size >= 3 && memcmp(text.start, "\xEF\xBB\xBF", 3) == 0) {
        text = (span){text.start + 3, text.size - 3};
    }
    for (size_t number = 1; text.size > 0; number++) {
        if (!add_line(tokens, take_line(&text), error)) {
            spi_error_locate(error, "line %zu", number);
            return false;
        }
    }
    return tokens->count > 0 || spi_fail(error, "it has no token, so nobody could connect");
}

spi_tokens *spi_tokens_parse(const char *text, size_t size, const spi_allocator *allocator,
                             spi_error *error) {
    size_t room = size / SHORTEST_TOKEN + 1;
    room = room < SPI_MAX_TOKENS ? room : SPI_MAX_TOKENS;
    spi_tokens *tokens = spi_allocate(allocator, sizeof *tokens + room * sizeof(spi_token));
    if (!tokens) {
        spi_fail(error, "there is no memory for the tokens");
        return NULL;
    }
    *tokens = (spi_tokens){allocator};
    if (!add_lines(tokens, (span){text, size}, error)) {
        spi_tokens_free(tokens);
        return NULL;
    }
    return tokens;
}

void spi_tokens_free(spi_tokens *tokens) {
    if (tokens) {
        spi_release(tokens->allocator, tokens);
    }
}

const spi_token *spi_tokens_find(const spi_tokens *tokens, const char *authorization) {
    span header = {authorization, authorization ? strlen(authorization) : 0};
    uint8_t digest[sizeof tokens->items[0].digest];
    if (header.size == 0 || !is_word(take_word(&header), "Bearer") ||
        !digest_of(take_word(&header), digest)) {
        return NULL;
    }
    return find_digest(tokens, digest);
}
