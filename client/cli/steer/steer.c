#include "client/cli/steer/steer.h"

#include "base/system/path.h"
#include "client/cli/shell/grid.h"
#include "client/cli/steer/footprints.h"
#include "client/cli/tools/format.h"
#include "client/clips/demo_motion.h"

static const double SCALES[] = {0.5, 1, 3};

typedef struct comparison {
    const spi_steer_request *request;
    const char *title;
    spi_moves moves;
    size_t scale_count;
    spi_steered_take takes[SPI_COUNT(SCALES)][SPI_TAKE_METHOD_COUNT];
} comparison;

static bool play_takes(comparison *self, spi_error *error) {
    const spi_steer_request *request = self->request;
    for (size_t i = 0; i < self->scale_count; i++) {
        double scale = request->scale > 0 ? request->scale : SCALES[i];
        for (int method = 0; method < SPI_TAKE_METHOD_COUNT; method++) {
            self->takes[i][method] = (spi_steered_take){&self->moves, (spi_take_method)method,
                                                        scale, request->hertz, request->seed};
            if (!spi_take_play(&self->takes[i][method], error)) {
                return false;
            }
        }
    }
    return true;
}

static void print_table(spi_terminal *terminal, const comparison *self) {
    char titles[SPI_COUNT(SCALES)][32];
    spi_grid_column columns[1 + SPI_COUNT(SCALES)] = {{"slide"}};
    for (size_t i = 0; i < self->scale_count; i++) {
        (void)snprintf(titles[i], sizeof titles[i], "scale %g", self->takes[i]->scale);
        columns[1 + i] = (spi_grid_column){titles[i], true};
    }
    spi_grid grid = {columns, 1 + self->scale_count};
    for (int method = 0; method < SPI_TAKE_METHOD_COUNT; method++) {
        spi_style style = method == SPI_TAKE_PLANTED ? SPI_STYLE_BOLD : SPI_STYLE_PLAIN;
        spi_grid_add(&grid, style, "%s", spi_take_method_name((spi_take_method)method));
        for (size_t i = 0; i < self->scale_count; i++) {
            spi_grid_add(&grid, style, "%.1f%%", 100 * spi_take_slide(&self->takes[i][method]));
        }
    }
    spi_grid_print(&grid, terminal);
    spi_grid_free(&grid);
}

static void add_move(spi_string *words, const char *verb, const spi_move *move) {
    spi_string_append(words, " It %s as \"%s\", whose own speed is %.2f m/s.", verb,
                      move->clip->name, move->speed * move->gait.profile->meters_per_unit);
}

static void print_report(spi_terminal *terminal, const comparison *self) {
    spi_print_name(terminal, SPI_STYLE_BOLD, self->title, 0);
    spi_print(terminal, ": steered for %d s at %g Hz\n\n", SPI_STICK_END - SPI_STICK_WARM_UP_END,
              self->request->hertz);
    print_table(terminal, self);
    spi_string words = {""};
    spi_string_append(&words,
                      "Slide is the speed of the feet that are on the ground, as a share of the "
                      "body's. The character stands as \"%s\" begins.",
                      self->moves.idle->name);
    add_move(&words, "walks", &self->moves.walk);
    if (self->moves.run.clip) {
        add_move(&words, "runs", &self->moves.run);
    } else {
        spi_string_append(&words, " It has no run, and hurries its walk.");
    }
    spi_print(terminal, "\n");
    spi_print_wrapped(terminal, 0, words.text);
}

static bool compare(const spi_steer_request *request, const spi_clip_set *file,
                    spi_terminal *terminal, spi_error *error) {
    comparison self = {request, request->file ? spi_path_name(request->file) : "the demo",
                       .scale_count = request->scale > 0 ? 1 : SPI_COUNT(SCALES)};
    bool done = spi_moves_find(&self.moves, file, request->profile, request->moves, error) &&
                play_takes(&self, error);
    if (done) {
        print_report(terminal, &self);
        const spi_steered_take *drawn = self.takes[self.scale_count / 2];
        done = !request->plot || spi_footprints_save(drawn, self.title, request->plot, error);
    }
    for (size_t i = 0; i < self.scale_count; i++) {
        for (int method = 0; method < SPI_TAKE_METHOD_COUNT; method++) {
            spi_take_free(&self.takes[i][method]);
        }
    }
    spi_moves_free(&self.moves);
    return done;
}

bool spi_steer(const spi_steer_request *request, spi_terminal *terminal, spi_error *error) {
    if (!request->file) {
        spi_clip demo;
        bool done = spi_demo_motion(&demo, error) &&
                    compare(request, &(spi_clip_set){&demo, 1}, terminal, error);
        spi_clip_free(&demo);
        return done;
    }
    spi_clip_set file;
    bool done =
        spi_clip_file_load(request->file, &file, error) && compare(request, &file, terminal, error);
    spi_clip_file_free(&file);
    return done;
}
