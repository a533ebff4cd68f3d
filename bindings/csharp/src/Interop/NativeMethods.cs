namespace PuddleVignette.Interop
{
    internal static partial class NativeMethods
    {
        // csbindgen leaves out negative constants. A test holds this one against the header.
        internal const long PV_NO_GROUP = -1;
    }
}
