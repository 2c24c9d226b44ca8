namespace Sixphase.Native;

/// <summary>The values of the header's enums that have no name.</summary>
internal static class Constants
{
    public const uint SP_CONNECT_TLS = 1 << 0;
    public const uint SP_CONNECT_INSECURE = 1 << 1;
    public const uint SP_CONNECT_IN_PROCESS = 1 << 2;

    public const uint SP_REGION_WORLD_SPACE = 1 << 0;

    public const int SP_MAX_HITS = 16;

    public const uint SP_PINNED_NO_ATTACK = 1 << 0;

    public const uint SP_PROFILE_DISABLE_SIGNALS = 1 << 0;
    public const uint SP_PROFILE_DISABLE_REGION_SIGNALS = 1 << 1;
    public const uint SP_PROFILE_ONLY_DURING_ACTION = 1 << 2;
    public const uint SP_PROFILE_IGNORE_STATE_TRANSITIONS = 1 << 3;
    public const uint SP_PROFILE_ALS_CURVES = 1 << 4;
    public const uint SP_PROFILE_PLANT_FEET = 1 << 5;

    public const uint SP_SESSION_PREVIEW = 1 << 0;

    public const uint SP_ACTION_HOLD_OPEN = 1 << 0;
}
