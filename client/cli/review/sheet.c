#include "client/cli/review/sheet.h"

#include <stdlib.h>

#include "base/system/files.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/plot/svg.h"
#include "client/cli/review/card.h"

extern const unsigned char spi_sheet_style[];
extern const size_t spi_sheet_style_size;

static const char KEY[] =
    "<details><summary>How to read it</summary><ul>\n"
    "<li>A hit is shown as it opens and as it closes: from the character's right, and from above. "
    "Ahead is to the right, and the left limbs are paler.\n"
    "<li><b class=\"hit-key\">Orange</b> is the striking limb, its weapon, and the path of the "
    "striking point through the window. <b class=\"foot-key\">Blue</b> is a foot as it lands.\n"
    "<li>A clip with no hit is shown from start to end, with its <b class=\"fast-key\">fastest "
    "limb</b> marked. If that looks like a blow, an attack was missed.\n"
    "<li>The timeline counts frames. Its grey curve is the speed of the fastest limb, and each "
    "blue "
    "line is a foot from a landing to a lift-off. A dashed window was found, and then corrected.\n"
    "</ul></details>\n";

static const char CORRECTING[] =
    " under <code>actions</code>, by its <code>context</code>. Times there are in seconds: divide "
    "a frame by the clip's frames a second.\n"
    "<li>To move a hit, change its <code>open</code>, <code>close</code> or <code>region</code>.\n"
    "<li>For a missed attack, delete <code>\"no_attack\": true</code> and add <code>\"hits\": "
    "[{\"region\": \"right_arm\", \"open\": 0.3, \"close\": 0.45}]</code>.\n"
    "<li>For a clip that is no attack, delete its <code>hits</code> and add <code>\"no_attack\": "
    "true</code>.\n"
    "<li>Run the same command again. It keeps your edits, and shows them here.</ol>\n"
    "<p>Footfalls are not in the profile, since a game finds them as it plays. If the wrong bone "
    "lands, correct the profile's <code>feet</code>.\n<p>The regions are ";

typedef struct drawn_card {
    const spi_marks *marks;
    char *markup;
} drawn_card;

typedef struct drawn_sheet {
    const spi_sheet *sheet;
    drawn_card *cards;
    size_t count; /* that are drawn */
} drawn_sheet;

/* ---- Drawing --------------------------------------------------------------------------------- */

static bool refuse_memory(spi_error *error) {
    return spi_fail(error, "there is no memory for the sheet");
}

typedef struct card_subject {
    const spi_marks *marks;
    const spi_actor *actor;
} card_subject;

static void fill_card(FILE *page, const void *content) {
    const card_subject *subject = content;
    spi_card_write(page, subject->marks, subject->actor);
}

static bool draw_card(drawn_sheet *self, const spi_actor *actor, spi_error *error) {
    drawn_card *card = &self->cards[self->count];
    card->marks = &self->sheet->clips[self->count++];
    card->markup = spi_file_capture(fill_card, &(card_subject){card->marks, actor});
    return card->markup || spi_fail(error, "cannot draw the sheet: %s", spi_file_failure());
}

/* The next clip to draw, if it came from this source. */
static const spi_calibrated_clip *next_of(const drawn_sheet *self, const spi_source *source) {
    const spi_sheet *sheet = self->sheet;
    const spi_calibrated_clip *next =
        self->count < sheet->count ? sheet->clips[self->count].clip : NULL;
    return next && next->path == source->path ? next : NULL;
}

static bool draw_source(drawn_sheet *self, const spi_source *source, spi_error *error) {
    const spi_profile *profile = self->sheet->profile;
    spi_body_hints hints = {profile->height, .has_up = true, .up = spi_profile_up(profile)};
    spi_stick stick;
    bool drawn = true;
    for (size_t first = self->count; drawn && next_of(self, source);) {
        const spi_clip *clip =
            spi_clip_file_choose(&source->file, next_of(self, source)->name, error);
        spi_performance performance;
        if (!clip || !spi_performance_open_any(&performance, clip, &hints, error)) {
            spi_error_locate(error, "%s changed while it was read", source->path);
            return false;
        }
        if (self->count == first) {
            spi_stick_find(&stick, &source->file, &performance, profile);
        }
        spi_actor actor = spi_actor_of(&performance, profile, &stick);
        drawn = draw_card(self, &actor, error);
        spi_performance_close(&performance);
    }
    return drawn;
}

static bool draw_cards(drawn_sheet *self, spi_collection *collection, spi_error *error) {
    bool drawn = true;
    for (size_t i = 0; drawn && i < collection->count; i++) {
        spi_source *source = &collection->sources[i];
        if (next_of(self, source)) {
            spi_progress_step(collection->progress, "Drawing", i, collection->count, source->path);
            drawn = spi_source_fetch(source, error) && draw_source(self, source, error);
            spi_source_put_away(source);
        }
    }
    return drawn;
}

/* What a person has decided is surer than anything that was found. */
static float sureness(const spi_marks *marks) {
    return marks->corrected ? 2 : marks->confidence;
}

static int least_sure_first(const void *one, const void *other) {
    const spi_marks *a = ((const drawn_card *)one)->marks;
    const spi_marks *b = ((const drawn_card *)other)->marks;
    if (sureness(a) != sureness(b)) {
        return sureness(a) < sureness(b) ? -1 : 1;
    }
    return (a > b) - (a < b);
}

/* ---- The page -------------------------------------------------------------------------------- */

static void write_title(FILE *page, const spi_sheet *sheet) {
    spi_svg_words(page, "Hits and footfalls%s%s", sheet->profile_path ? " in " : "",
                  sheet->profile_path ? sheet->profile_path : "");
}

static void write_correcting(FILE *page, const spi_sheet *sheet) {
    (void)fputs("<details><summary>How to correct a mark</summary><ol>\n<li>", page);
    if (sheet->profile_path) {
        (void)fputs("Open <code>", page);
        spi_svg_words(page, "%s", sheet->profile_path);
    } else {
        (void)fputs("Calibrate again with <code>--output profile.json</code>. Open <code>"
                    "profile.json",
                    page);
    }
    (void)fprintf(page, "</code> and find the clip%s", CORRECTING);
    const sp_profile *spec = &sheet->profile->spec;
    for (size_t i = 0, listed = 0; i < spec->region_count; i++) {
        if (!spec->regions[i].held_by) {
            (void)fputs(listed++ > 0 ? ", <code>" : "<code>", page);
            spi_svg_words(page, "%s", spec->regions[i].name);
            (void)fputs("</code>", page);
        }
    }
    (void)fputs(".</details>\n", page);
}

static void write_filter(FILE *page, const char *id, const char *label, size_t count, bool chosen) {
    (void)fprintf(page,
                  "<input type=\"radio\" name=\"show\" id=\"%s\"%s><label for=\"%s\">%s "
                  "<b>%zu</b></label>\n",
                  id, chosen ? " checked" : "", id, label, count);
}

static void write_filters(FILE *page, const spi_sheet *sheet) {
    size_t attacks = 0;
    size_t corrected = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        attacks += sheet->clips[i].verdict == SPI_ATTACK;
        corrected += sheet->clips[i].corrected;
    }
    write_filter(page, "all", "All clips", sheet->count, true);
    write_filter(page, "attack", "Attacks", attacks, false);
    write_filter(page, "other", "With no hit", sheet->count - attacks, false);
    write_filter(page, "corrected", "Corrected", corrected, false);
}

static void write_page(FILE *page, const void *content) {
    const drawn_sheet *self = content;
    (void)fputs("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width\">\n<title>",
                page);
    write_title(page, self->sheet);
    (void)fprintf(page, "</title>\n<style>\n%.*s</style>\n<h1>", (int)spi_sheet_style_size,
                  (const char *)spi_sheet_style);
    write_title(page, self->sheet);
    (void)fprintf(
        page, "</h1>\n<p>The least sure clips come first, and corrected ones last.</p>\n%s", KEY);
    write_correcting(page, self->sheet);
    write_filters(page, self->sheet);
    (void)fputs("<main>\n", page);
    for (size_t i = 0; i < self->count; i++) {
        (void)fputs(self->cards[i].markup, page);
    }
    (void)fputs("</main>\n</html>\n", page);
}

bool spi_sheet_write(const char *path, const spi_sheet *sheet, spi_collection *collection,
                     spi_error *error) {
    drawn_sheet self = {sheet, spi_allocate_zeroed(NULL, sheet->count, sizeof(drawn_card))};
    if (!self.cards) {
        return refuse_memory(error);
    }
    bool written = draw_cards(&self, collection, error);
    if (written) {
        qsort(self.cards, self.count, sizeof *self.cards, least_sure_first);
        written = spi_output_file_write(path, write_page, &self, error);
    }
    for (size_t i = 0; i < self.count; i++) {
        free(self.cards[i].markup);
    }
    spi_release(NULL, self.cards);
    return written;
}
