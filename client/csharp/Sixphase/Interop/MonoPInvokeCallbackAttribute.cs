namespace Sixphase.Interop;

/// <summary>
/// Has IL2CPP and Mono's AOT compiler make an entry for a method that native code calls. They know
/// the attribute by its name, so Unity's own is not needed.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type delegateType) : Attribute
{
    public Type DelegateType { get; } = delegateType;
}
