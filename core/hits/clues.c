#include "core/hits/clues.h"

#include <string.h>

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
    PART = 1 << 9,     /* of an action that is cut into several clips */
    EPITHET = 1 << 10, /* harmless, unless a blow follows: "Dodge_Attack", "Death_Knight_Slash" */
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
    {"*attack* *atk att *strike* striking *smash* *bash* *slam* finisher* riposte* sweep* sting "
     "stings",
     BLOW},
    {"*combo* flurry", BLOW | SEVERAL},
    {"*slash* *slice* slicing chop* *stab stabs stabbing thrust* cleave* cut swordplay", BLOW,
     SPI_BY_WEAPON},
    {"*punch* jab jabs uppercut* haymaker boxing slap* elbow backfist", BLOW, SPI_BY_FIST},
    {"claw* swipe* swiping scratch maul*", BLOW, SPI_BY_FIST | SPI_BY_FOOT},
    {"*kick* roundhouse stomp*", BLOW, SPI_BY_FOOT},
    {"bite* biting headbutt* peck* gore chomp*", BLOW, SPI_BY_HEAD},
    {"melee fight* combat heavy light special skill swing* lunge* counter* whirlwind", COMBAT},
    {"sword* greatsword* katana* blade* axe* hammer* mace* spear* dagger* knife club staff "
     "weapon*",
     COMBAT, SPI_BY_WEAPON},
    {"shield* buckler", COMBAT, SPI_BY_SHIELD},
    {"unarmed", 0, SPI_BY_FIST | SPI_BY_FOOT | SPI_BY_HEAD},
    {"hook cross", COMBAT, BY_HAND},
    {"knee", COMBAT, SPI_BY_FOOT},
    {"tail", 0, SPI_BY_TAIL},
    {"dash* rush* tackle*", RUSH},
    {"walk* run runs running jog* sprint* strafe* strafing sneak* crouch* crawl* swim* fly* climb* "
     "jump* hop leap* fall* land* roll* slide* turn* flip backflip dance* dancing wave* waving "
     "cheer* victory greet* clap* talk* sit sitting lie sleep* stand* push* pull* pick* interact* "
     "use open* drink* eat* emote* yes no bark* howl* roar* block* parry* guard* defend* hit hits "
     "impact* spawn* angry happy thumbs* nod* salute* point pointing yawn* "
     "draw* withdraw* disarm* break* broken scream* flex* buff* kneel* getup getting look* rest "
     "carry*",
     MOVE},
    {"*idle* pose tpose stance ready", STANCE},
    {"throw* toss* shoot* shot fire firing fireball* cast casting spell* magic* ranged bow "
     "crossbow* arrow* pistol* rifle* gun* spit* summon*",
     RANGED},
    {"die dies dying defeat* *react* gethit* hurt* damage* flinch* stagger* stunned receiv* "
     "reciev* "
     "taking attacked punched kicked slashed blocked parried taunt* equip* unequip* sheath* "
     "unsheath* holster* reload* aim aiming enter exit rec recover* windup anticipat*",
     HARMLESS},
    {"*death* dead stun knock* dodge* dodging evade*", EPITHET},
    {"start begin end prepare prep charge* charging", PART},
    {"double triple", SEVERAL},
    {"dual*", PAIRED},
};

/* A blow outweighs a move, as in "Run_Attack", and a move outweighs a weapon. */
static spi_named_as weigh(uint32_t senses, uint32_t since_blow) {
    if (senses & HARMLESS || since_blow & (STANCE | EPITHET)) {
        return SPI_NAMED_HARMLESS;
    }
    if (senses & RANGED) {
        return SPI_NAMED_RANGED;
    }
    if (senses & BLOW) {
        return senses & (STANCE | PART | EPITHET) ? SPI_NAMED_NOTHING : SPI_NAMED_ATTACK;
    }
    if (senses & MOVE || (senses & RUSH && !(senses & COMBAT))) {
        return SPI_NAMED_MOVE;
    }
    if (senses & (RUSH | PART)) {
        return senses & PART ? SPI_NAMED_NOTHING : SPI_NAMED_ATTACK;
    }
    return senses & COMBAT ? SPI_NAMED_COMBAT : SPI_NAMED_NOTHING;
}

typedef struct reading {
    uint32_t senses;
    uint32_t means;
    uint32_t blows_means; /* which count first: "Sword_Kick" is a kick */
    uint32_t since_blow;  /* "Attack_Idle" is a stance, but "Idle_Attack" may be a blow */
} reading;

static void read_part(reading *self, const char *part, size_t size) {
    for (spi_word word = spi_word_first(part); word.size > 0 && word.text < part + size;
         word = spi_word_next(word)) {
        for (const meaning *it = MEANINGS; it < MEANINGS + SPI_COUNT(MEANINGS); it++) {
            if (spi_word_is_among(word, it->words)) {
                self->senses |= it->senses;
                self->means |= it->means;
                self->blows_means |= it->senses & BLOW ? it->means : 0;
                self->since_blow = it->senses & BLOW ? 0 : self->since_blow | it->senses;
            }
        }
    }
}

/* Each export may add the character's name again, or a layer's: "Rig|Rig|Slash|BaseLayer". */
static reading read_name(const char *name) {
    static const char SEPARATORS[] = "|@";
    reading self = {0};
    size_t prefix = strcspn(name, SEPARATORS);
    if (!name[prefix]) {
        read_part(&self, name, prefix);
    }
    for (const char *part = name + prefix; *part++;) {
        size_t size = strcspn(part, SEPARATORS);
        bool is_last = !part[size];
        if (is_last || size != prefix || memcmp(part, name, size) != 0) {
            read_part(&self, part, size);
        }
        part += size;
    }
    return self;
}

spi_clues spi_clues_read(const char *name) {
    reading it = read_name(spi_text_or_empty(name));
    if (it.blows_means) {
        it.senses &= ~(uint32_t)RANGED; /* "Fire_Punch" */
    }
    return (spi_clues){weigh(it.senses, it.since_blow), it.blows_means ? it.blows_means : it.means,
                       it.senses & SEVERAL, it.senses & PAIRED};
}
