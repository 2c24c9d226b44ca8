// The structs of sixphase.h, under its names and in its order. The header says what they mean.
using System.Runtime.InteropServices;

#pragma warning disable CS0649 // the SDK fills many of these fields

namespace Sixphase.Native;

internal struct sp_client;

internal unsafe struct sp_options
{
    public uint size;
    public byte* address;
    public byte* world;
    public IntPtr allocate;
    public IntPtr release;
    public void* user;
    public byte* ca_pem;
    public byte* server_name;
    public byte* token;
    public ulong flags;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void* allocate_fn(void* user, nuint size);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void release_fn(void* user, void* memory);
}

internal unsafe struct sp_state
{
    public uint size;
    public Connection connection;
    public ulong ticks_sent;
    public ulong ticks_answered;
    public ulong ticks_in_flight;
    public ulong reconnects;
    public ulong poses_dropped;
    public ulong local_rates;
    public byte* cause;
}

internal unsafe struct sp_point
{
    public byte* bone;
    public Vector3 offset;
    public float weight;
}

internal unsafe struct sp_region
{
    public uint size;
    public uint flags;
    public byte* name;
    public byte* relative_to;
    public sp_point* points;
    public uint point_count;
    public float sensitivity;
    public byte* held_by;
}

internal unsafe struct sp_foot
{
    public uint size;
    public uint point_count;
    public sp_point* points;
    public byte* name;
    public byte* hip;
    public byte* knee;
}

internal struct sp_curve_key
{
    public float time;
    public float value;
    public Interpolation interpolation;
    public float arrive_tangent;
    public float leave_tangent;
}

internal unsafe struct sp_curve
{
    public sp_curve_key* keys;
    public nuint key_count;
}

internal unsafe struct sp_strike
{
    public uint size;
    public byte* region;
    public float start;
    public float peak;
    public float end;
    public float strength;
}

internal unsafe struct sp_hit
{
    public uint size;
    public float strength;
    public byte* region;
    public float open;
    public float close;
}

internal unsafe struct sp_pinned_action
{
    public uint size;
    public uint strike_count;
    public sp_strike* strikes;
    public byte* context;
    public sp_hit* hits;
    public uint hit_count;
    public uint flags;
    public float confidence;
    public uint reserved;
}

internal unsafe struct sp_profile
{
    public uint size;
    public uint flags;
    public byte* name;
    public Axis up_axis;
    public float meters_per_unit;
    public float height;
    public uint stages;
    public byte** skeleton;
    public nuint skeleton_count;
    public sp_region* regions;
    public nuint region_count;
    public sp_foot* feet;
    public nuint foot_count;
    public RateMode rate_mode;
    public float walk_speed;
    public float run_speed;
    public float sprint_speed;
    public float crouch_speed;
    public float max_rate;
    public float max_crouch_rate;
    public float min_rate;
    public sp_curve walk_stride;
    public sp_curve run_stride;
    public sp_curve crouch_stride;
    public sp_pinned_action* actions;
    public nuint action_count;
    public Vector3 forward;
    public uint reserved;
}

internal unsafe struct sp_active_hit
{
    public byte* region;
    public uint hit;
    public float open;
    public float close;
    public float strength;
}

internal struct sp_active_hit_array
{
    public sp_active_hit e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15;
}

internal struct sp_active_hits
{
    public uint size;
    public uint count;
    public sp_active_hit_array hits;
}

internal struct Double4
{
    public double x, y, z, w;
}

internal unsafe struct sp_session
{
    public uint size;
    public uint flags;
    public byte* profile;
    public byte* name;
}

internal struct sp_component
{
    public Double3 position;
    public Double4 rotation;
    public Double3 scale;
}

internal unsafe struct sp_snapshot
{
    public uint size;
    public float applied_rate;
    public double time;
    public nuint bone_count;
    public byte** bone_names;
    public float* positions;
    public float* rotations;
    public float* scales;
    public sp_component* component;
    public Footing footing;
    public uint reserved;
}

internal struct sp_bone
{
    public Vector3 position;
    public Quaternion rotation;
    public Vector3 scale;
}

internal unsafe struct sp_pose_source
{
    public uint size;
    public void* user;
    public IntPtr find_bone;
    public IntPtr read_bone;
    public IntPtr read_component;
    public IntPtr read_applied_rate;
    public IntPtr read_footing;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate int find_bone_fn(void* user, byte* name);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate int read_bone_fn(void* user, int index, sp_bone* bone);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate double read_component_fn(void* user, sp_component* component);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate float read_applied_rate_fn(void* user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate Footing read_footing_fn(void* user);
}

internal unsafe struct sp_action
{
    public uint size;
    public uint flags;
    public byte* context;
    public byte** regions;
    public uint region_count;
    public float play_rate;
    public float blend_in;
    public float position;
    public float loop_length;
    public uint reserved;
}

internal struct sp_locomotion
{
    public uint size;
    public float speed;
    public float gait;
    public float crouch;
    public float scale;
}

internal unsafe struct sp_response
{
    public byte* region;
    public byte* context;
    public ulong montage;
    public double time;
    public double detected_at;
    public Stage stage;
    public uint cycle;
    public uint stroke;
    public float speed;
    public float strength;
    public Vector3 direction;
}

internal unsafe struct sp_cycle_end
{
    public byte* region;
    public byte* context;
    public ulong montage;
    public double time;
    public double main_peak_time;
    public EndReason reason;
    public uint cycle;
    public uint main_stroke;
    public float main_strength;
}

internal struct sp_play_rate
{
    public float rate;
    public float crouch_rate;
    public float stride_blend;
    public float als_rate;
    public RateMode source;
    public uint clamped;
    public float ground_speed;
    public float confidence;
    public float slide;
    public uint has_slide;
}

internal unsafe struct sp_footfall
{
    public byte* foot;
    public double time;
    public double detected_at;
    public Double3 position;
    public uint down;
    public FootfallKind kind;
    public float strength;
}

internal unsafe struct sp_foot_offset
{
    public byte* foot;
    public double time;
    public Vector3 offset;
    public Quaternion turn;
    public uint planted;
    public uint index;
}

internal unsafe struct sp_forecast
{
    public byte* region;
    public byte* context;
    public ulong montage;
    public double stroke_start;
    public double peak_time;
    public double stroke_end;
    public float strength;
    public float spread;
    public uint strike;
    public uint withdrawn;
}

internal unsafe struct sp_hit_window
{
    public byte* region;
    public byte* context;
    public ulong montage;
    public double time;
    public Double3 position;
    public Vector3 direction;
    public float strength;
    public uint hit;
    public uint lap;
    public uint open;
    public uint cut_short;
}

internal unsafe struct sp_problem
{
    public byte* message;
    public Status status;
}

internal struct sp_event
{
    public EventKind kind;
    public ulong character;
    public sp_event_union payload;
}

[StructLayout(LayoutKind.Explicit)]
internal struct sp_event_union
{
    [FieldOffset(0)] public sp_response response;
    [FieldOffset(0)] public sp_cycle_end cycle_end;
    [FieldOffset(0)] public sp_play_rate play_rate;
    [FieldOffset(0)] public sp_footfall footfall;
    [FieldOffset(0)] public sp_forecast forecast;
    [FieldOffset(0)] public sp_foot_offset foot_offset;
    [FieldOffset(0)] public sp_hit_window hit_window;
    [FieldOffset(0)] public sp_problem problem;
}

internal struct sp_leg
{
    public uint size;
    public Vector3 hip;
    public Vector3 knee;
    public Vector3 ankle;
    public Vector3 target;
    public Vector3 knee_hint;
}

internal struct sp_bent_leg
{
    public uint size;
    public Vector3 knee;
    public Vector3 ankle;
    public Quaternion thigh_turn;
    public Quaternion shin_turn;
}
