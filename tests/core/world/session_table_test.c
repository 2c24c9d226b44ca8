#include "tests/core/world_driver.h"
#include "tests/support/random.h"

enum {
    CHARACTERS = 6
};

/* Half of the commands come in turn, so that the table's guess is often right and often wrong. */
TEST_EACH(a_command_finds_its_own_session_in_any_order_of_opening_closing_and_asking, 4) {
    test_random random = {(uint64_t)_i};
    test_game *game = game_with(arm_profile());
    bool open[CHARACTERS] = {false, true};
    for (int round = 0; round < 3000; round++) {
        uint64_t skipped = random_below(&random, 2) ? random_below(&random, CHARACTERS) : 0;
        uint64_t character = game->character = (game->character + 1 + skipped) % CHARACTERS;
        sp_status found = open[character] ? SP_OK : SP_NO_SESSION;
        event_log_clear(&game->log);
        uint32_t deed = random_below(&random, 6);
        if (deed == 0) {
            ck_assert_int_eq(game_try_open(game, (spi_open){"arm"}), SP_OK);
        } else if (deed == 1) {
            ck_assert_int_eq(game_try(game, (spi_command){SPI_COMMAND_CLOSE}), found);
        } else {
            ck_assert_int_eq(game_try(game, (spi_command){SPI_COMMAND_LOCOMOTION}), found);
            ck_assert(!open[character] || game->log.events[0].character == character);
        }
        open[character] = deed == 0 || (deed > 1 && open[character]);
    }
    game_end(game);
}
