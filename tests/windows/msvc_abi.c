/* Calls sixphase.dll as a program from MSVC would: by Microsoft's ABI, through sixphase.lib. Clang
 * and lld-link build it, with no C library, so it begins here and returns its exit status. */
#define SP_USE_DLL
#include <sixphase.h>

int start(void);

int start(void) {
    static const sp_options options = {sizeof options, .flags = SP_CONNECT_IN_PROCESS};
    static const sp_profile profile = {sizeof profile, SP_PROFILE_DISABLE_SIGNALS, "rates",
                                       .rate_mode = SP_RATE_MODE_ALS, .walk_speed = 100};
    static const sp_session session = {sizeof session, .profile = "rates"};
    static const sp_locomotion walk = {sizeof walk, .speed = 200, .gait = 1};
    static sp_event event;
    const uint64_t character = UINT64_MAX - 1;

    sp_client *client = sp_connect(&options);
    int answered = client && sp_define_profile(client, &profile) == SP_OK &&
                   sp_open(client, character, &session) == SP_OK &&
                   sp_request_play_rate(client, character, &walk) == SP_OK &&
                   sp_poll(client, &event, 1, sizeof event) == 1;
    sp_disconnect(client);
    return !(answered && event.character == character && event.play_rate.rate == 2);
}

/* What the C library would give to a program with floats. */
int _fltused; /* NOLINT(bugprone-reserved-identifier) */
