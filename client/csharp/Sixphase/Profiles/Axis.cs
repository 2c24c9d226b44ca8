namespace Sixphase;

/// <summary>An axis of the game's space.</summary>
public enum Axis
{
    /// <summary>Z, as in Unreal.</summary>
    Default = 0,

    /// <summary>The first axis.</summary>
    X = 1,

    /// <summary>The second, which is up in Unity and Godot.</summary>
    Y = 2,

    /// <summary>The third.</summary>
    Z = 3,
}
