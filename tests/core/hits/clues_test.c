#include "core/hits/clues.h"

#include "base/memory.h"
#include "tests/support/test.h"

static const struct {
    const char *name;
    spi_named_as named_as;
    uint32_t means;
} NAMES[] = {
    {"Sword_Attack", SPI_NAMED_ATTACK, SPI_BY_WEAPON},
    {"slash1", SPI_NAMED_ATTACK, SPI_BY_WEAPON},
    {"RMAttack02", SPI_NAMED_ATTACK},
    {"Jump Attack", SPI_NAMED_ATTACK},
    {"SWORD_KICK", SPI_NAMED_ATTACK, SPI_BY_FOOT},
    {"Fire_Punch", SPI_NAMED_ATTACK, SPI_BY_FIST},
    {"Shield_Dash", SPI_NAMED_ATTACK, SPI_BY_SHIELD},
    {"DeathKnight|Bite", SPI_NAMED_ATTACK, SPI_BY_HEAD},
    {"DeathKnight|DeathKnight|Bite", SPI_NAMED_ATTACK, SPI_BY_HEAD},
    {"Armature|Slash|BaseLayer", SPI_NAMED_ATTACK, SPI_BY_WEAPON},
    {"Rig|Rig|Sword_Idle|Rig|Sword_Id", SPI_NAMED_HARMLESS, SPI_BY_WEAPON},
    {"jumpattack", SPI_NAMED_ATTACK},
    {"frontkick2", SPI_NAMED_ATTACK, SPI_BY_FOOT},
    {"swordidle", SPI_NAMED_HARMLESS, SPI_BY_WEAPON},
    {"Dodge_Attack", SPI_NAMED_NOTHING},
    {"Death_Knight_Slash", SPI_NAMED_NOTHING, SPI_BY_WEAPON},
    {"Attack_Dodge", SPI_NAMED_HARMLESS},
    {"Hit_Knockback", SPI_NAMED_HARMLESS},
    {"Attacked", SPI_NAMED_HARMLESS},
    {"Taking Punch", SPI_NAMED_HARMLESS, SPI_BY_FIST},
    {"Shield_Break", SPI_NAMED_MOVE, SPI_BY_SHIELD},
    {"Draw Sword 1", SPI_NAMED_MOVE, SPI_BY_WEAPON},
    {"Rig|", SPI_NAMED_NOTHING},
    {"Sword_Regular_A", SPI_NAMED_COMBAT, SPI_BY_WEAPON},
    {"Idle_Attack", SPI_NAMED_NOTHING},
    {"Attack_End", SPI_NAMED_NOTHING},
    {"Stable", SPI_NAMED_NOTHING},
    {"\xe6\x94\xbb\xe6\x92\x83", SPI_NAMED_NOTHING},
    {"", SPI_NAMED_NOTHING},
    {NULL, SPI_NAMED_NOTHING},
    {"Dash", SPI_NAMED_MOVE},
    {"Hit_Chest", SPI_NAMED_MOVE},
    {"Sword_Block", SPI_NAMED_MOVE, SPI_BY_WEAPON},
    {"Bow_Attack", SPI_NAMED_RANGED},
    {"OverhandThrow", SPI_NAMED_RANGED},
    {"HitReact", SPI_NAMED_HARMLESS},
    {"Attack_Idle", SPI_NAMED_HARMLESS},
    {"Punch_Enter", SPI_NAMED_HARMLESS, SPI_BY_FIST},
    {"Sword_Regular_A_Rec", SPI_NAMED_HARMLESS, SPI_BY_WEAPON},
};

TEST_EACH(a_name_says_what_an_action_is_and_what_it_strikes_with, SPI_COUNT(NAMES)) {
    spi_clues clues = spi_clues_read(NAMES[_i].name);
    ck_assert_int_eq(clues.named_as, NAMES[_i].named_as);
    ck_assert_uint_eq(clues.means, NAMES[_i].means);
}

TEST(a_name_can_promise_several_blows_or_two_weapons) {
    spi_clues combo = spi_clues_read("Combo");
    spi_clues dual = spi_clues_read("Dualwield_Chop");
    ck_assert(combo.several && !combo.paired);
    ck_assert(dual.paired && !dual.several);
}
