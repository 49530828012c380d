#nullable enable
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    /// <summary>
    /// Finds the native library for Godot's editor. That loads assemblies from memory, so .NET has no folder of
    /// theirs to search, but it does make the game's folder the <see cref="AppContext.BaseDirectory"/>.
    /// </summary>
    internal static class LibrarySearch
    {
        private const string Name = "haulcraft_ffi";

        // .NET Standard has no NativeLibrary, and so it is reached by reflection. Unity has none at all.
        private static readonly Type? NativeLibrary =
            Type.GetType("System.Runtime.InteropServices.NativeLibrary, System.Runtime.InteropServices");

        public static void AddProgramFolder()
        {
            MethodInfo? setResolver = NativeLibrary?.GetMethod("SetDllImportResolver");
            if (setResolver is null)
            {
                return;
            }
            Func<string, Assembly, DllImportSearchPath?, IntPtr> resolve = Resolve;
            var resolver = Delegate.CreateDelegate(setResolver.GetParameters()[1].ParameterType, resolve.Method);
            try
            {
                setResolver.Invoke(null, new object[] { typeof(LibrarySearch).Assembly, resolver });
            }
            catch (TargetInvocationException thrown) when (thrown.InnerException is InvalidOperationException)
            {
                // The game has set a resolver of its own for this assembly, which stays.
            }
        }

        /// <summary>Zero lets the usual search go on.</summary>
        private static IntPtr Resolve(string name, Assembly assembly, DllImportSearchPath? search)
        {
            if (name != Name)
            {
                return IntPtr.Zero;
            }
            string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? $"{Name}.dll"
                : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? $"lib{Name}.dylib"
                : $"lib{Name}.so";
            MethodInfo? tryLoad =
                NativeLibrary?.GetMethod("TryLoad", new[] { typeof(string), typeof(IntPtr).MakeByRefType() });
            object[] arguments = { Path.Combine(AppContext.BaseDirectory, file), IntPtr.Zero };
            tryLoad?.Invoke(null, arguments);
            return (IntPtr)arguments[1];
        }
    }
}
