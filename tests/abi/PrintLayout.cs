// Finds every function of the C# binding in the libraries, and prints its structs' layout as C assertions.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

static class PrintLayout {
    static void Main() {
        Marshal.PrelinkAll(typeof(Biomeblend.Native));
        foreach (Type type in typeof(Biomeblend.Native).Assembly.GetExportedTypes()) {
            if (!type.IsValueType || type.IsNested || !type.GetFields().Any()) continue;
            Console.WriteLine($"_Static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)}, \"\");");
            foreach (var field in type.GetFields()) {
                bool isElement = type.GetField(Regex.Replace(field.Name, @"_\d+$", "") + "_0") != null &&
                                 Regex.IsMatch(field.Name, @"_\d+$");
                string member = isElement ? Regex.Replace(field.Name, @"_(\d+)$", "[$1]") : field.Name;
                long offset = (long)Marshal.OffsetOf(type, field.Name);
                Console.WriteLine($"_Static_assert(offsetof({type.Name}, {member}) == {offset}, \"\");");
            }
        }
    }
}
