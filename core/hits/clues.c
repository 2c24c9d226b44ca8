#include "core/hits/clues.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/hits/words.h"

typedef enum sense {
    BLOW = 1 << 0,
    COMBAT = 1 << 1,
    RUSH = 1 << 2, /* an attack with a weapon, and a move without */
    MOVE = 1 << 3,
    STANCE = 1 << 4,
    RANGED = 1 << 5,
    HARMLESS = 1 << 6,
    SEVERAL = 1 << 7,
    PAIRED = 1 << 8,
    PART = 1 << 9, /* of an action that is cut into several clips */
} sense;

enum {
    BY_HAND = SPI_BY_FIST | SPI_BY_WEAPON
};

typedef struct meaning {
    const char *words;
    uint32_t senses;
    uint32_t means;
} meaning;

static const meaning MEANINGS[] = {
    {"attack* atk att strike* striking smash* bash* slam* finisher* riposte* sweep*", BLOW},
    {"combo* flurry", BLOW | SEVERAL},
    {"slash* slice* slicing chop* stab stabs stabbing thrust* cleave* cut swordplay", BLOW,
     SPI_BY_WEAPON},
    {"punch* jab jabs uppercut* haymaker boxing slap* elbow", BLOW, SPI_BY_FIST},
    {"claw* swipe* swiping scratch maul*", BLOW, SPI_BY_FIST | SPI_BY_FOOT},
    {"kick* roundhouse stomp*", BLOW, SPI_BY_FOOT},
    {"bite* biting headbutt* peck* gore chomp*", BLOW, SPI_BY_HEAD},
    {"melee fight* combat heavy light special skill swing* lunge* counter* whirlwind", COMBAT},
    {"sword* greatsword* katana* blade* axe* hammer* mace* spear* dagger* knife club staff "
     "weapon*",
     COMBAT, SPI_BY_WEAPON},
    {"shield* buckler", COMBAT, SPI_BY_SHIELD},
    {"unarmed", 0, SPI_BY_FIST | SPI_BY_FOOT | SPI_BY_HEAD},
    {"hook cross", COMBAT, BY_HAND},
    {"tail", 0, SPI_BY_TAIL},
    {"dash* rush* tackle*", RUSH},
    {"walk* run runs running jog* sprint* strafe* strafing sneak* crouch* crawl* swim* fly* climb* "
     "jump* hop leap* fall* land* roll* slide* turn* flip backflip dance* dancing wave* waving "
     "cheer* victory greet* clap* talk* sit sitting lie sleep* stand* push* pull* pick* interact* "
     "use open* drink* eat* emote* yes no bark* howl* roar* block* parry* guard* defend* hit hits "
     "impact* spawn* angry happy thumbs* nod* salute* point pointing yawn*",
     MOVE},
    {"idle* pose tpose stance ready", STANCE},
    {"throw* toss* shoot* shot fire firing fireball* cast casting spell* magic* ranged bow "
     "crossbow* arrow* pistol* rifle* gun* spit* summon*",
     RANGED},
    {"death* die dies dying dead defeat* react* hitreact* gethit* hurt* damage* flinch* stagger* "
     "stun stunned knock* receiv* reciev* dodge* dodging evade* taunt* equip* unequip* sheath* "
     "unsheath* holster* reload* aim aiming enter exit rec recover* windup anticipat*",
     HARMLESS},
    {"start begin end prepare prep charge* charging", PART},
    {"double triple", SEVERAL},
    {"dual*", PAIRED},
};

static const char *without_prefix(const char *name) {
    for (const char *each = name; *each; each++) {
        name = *each == '|' || *each == '@' ? each + 1 : name;
    }
    return name;
}

/* A blow outweighs a move, as in "Run_Attack", and a move outweighs a weapon. */
static spi_named_as weigh(uint32_t senses, bool ends_in_stance) {
    if (senses & HARMLESS || ends_in_stance) {
        return SPI_NAMED_HARMLESS;
    }
    if (senses & RANGED) {
        return SPI_NAMED_RANGED;
    }
    if (senses & BLOW) {
        return senses & (STANCE | PART) ? SPI_NAMED_NOTHING : SPI_NAMED_ATTACK;
    }
    if (senses & MOVE || (senses & RUSH && !(senses & COMBAT))) {
        return SPI_NAMED_MOVE;
    }
    if (senses & (RUSH | PART)) {
        return senses & PART ? SPI_NAMED_NOTHING : SPI_NAMED_ATTACK;
    }
    return senses & COMBAT ? SPI_NAMED_COMBAT : SPI_NAMED_NOTHING;
}

spi_clues spi_clues_read(const char *name) {
    uint32_t senses = 0;
    uint32_t means = 0;
    uint32_t blows_means = 0;    /* which count first: "Sword_Kick" is a kick */
    bool ends_in_stance = false; /* "Attack_Idle" is a stance, but "Idle_Attack" may be a blow */
    spi_word word = spi_word_first(without_prefix(spi_text_or_empty(name)));
    for (; word.size > 0; word = spi_word_next(word)) {
        for (const meaning *it = MEANINGS; it < MEANINGS + SPI_COUNT(MEANINGS); it++) {
            if (spi_word_is_among(word, it->words)) {
                senses |= it->senses;
                means |= it->means;
                blows_means |= it->senses & BLOW ? it->means : 0;
                ends_in_stance = it->senses & STANCE || (ends_in_stance && !(it->senses & BLOW));
            }
        }
    }
    if (blows_means) {
        senses &= ~(uint32_t)RANGED; /* "Fire_Punch" */
    }
    return (spi_clues){weigh(senses, ends_in_stance), blows_means ? blows_means : means,
                       senses & SEVERAL, senses & PAIRED};
}
