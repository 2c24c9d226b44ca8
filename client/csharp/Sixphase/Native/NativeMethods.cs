using System.Runtime.InteropServices;

namespace Sixphase.Native;

/// <summary>The functions of sixphase.h. They take only numbers and pointers.</summary>
internal static unsafe class NativeMethods
{
    private const string Library = "sixphase";
    private const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern sp_client* sp_connect(sp_options* options);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern void sp_disconnect(sp_client* client);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern byte* sp_last_error(sp_client* client);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_get_state(sp_client* client, sp_state* state);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_define_profile(sp_client* client, sp_profile* profile);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_load_profile(sp_client* client, void* bytes, nuint size);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_hits_at(
        sp_client* client, byte* profile, byte* context, float from, float to,
        sp_active_hits* found);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_open(sp_client* client, ulong character, sp_session* session);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_close(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_required_bones(
        sp_client* client, ulong character, byte*** names, nuint* count);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_reset(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_advance(sp_client* client, ulong character, double time);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_submit_snapshot(
        sp_client* client, ulong character, sp_snapshot* snapshot);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_bind_pose_source(
        sp_client* client, ulong character, sp_pose_source* source);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_unbind_pose_source(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_bones_final(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_start_action(
        sp_client* client, ulong character, sp_action* action);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_cancel_action(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_end_action(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_start_montage(
        sp_client* client, ulong character, ulong montage, sp_action* action);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_blend_out_montage(
        sp_client* client, ulong character, ulong montage);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_interrupt_montage(
        sp_client* client, ulong character, ulong montage);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_end_montage(sp_client* client, ulong character, ulong montage);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_set_action_rate(
        sp_client* client, ulong character, float play_rate);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_set_montage_rate(
        sp_client* client, ulong character, ulong montage, float play_rate);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_report_state_transition(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_report_teleport(sp_client* client, ulong character);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_request_play_rate(
        sp_client* client, ulong character, sp_locomotion* locomotion);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_flush(sp_client* client);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern nuint sp_poll(
        sp_client* client, sp_event* events, nuint capacity, nuint event_size);

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern Status sp_bend_leg(sp_leg* leg, sp_bent_leg* bent);
}
