// Fills a managed vertex array, as a Unity or Godot script would, and prints a hash of the terrain.
// The hash is the one that the C tests call "grassland".
using System;
using Biomeblend;
using static Biomeblend.Native;

struct Vector3 { public float x, y, z; }
struct Vector4 { public float x, y, z, w; }

unsafe struct Vertex {
    public Vector3 position, normal;
    public Vector4 weights;
    public Vector3 tint;
    public fixed ushort textures[4];
    public fixed ushort materials[4];
}

sealed unsafe class Terrain : IDisposable {
    readonly bb_context* context;

    public Terrain(ulong seed, string preset) {
        var desc = new bb_context_desc { seed = seed };
        bb_context* made;
        bb_error error;
        Check(bb_context_create(&desc, &made, &error), &error);
        context = made;
        if (bb_register_builtin_biomes(context, &error) == BB_OK && bb_load_preset(context, preset, &error) == BB_OK)
            return;
        Dispose();
        Check(error.code, &error);
    }

    public void Dispose() => bb_context_destroy(context);

    // The library writes straight into the array, which is pinned for the length of the call.
    public Vertex[] Fill(bb_grid grid) {
        var vertices = new Vertex[grid.count_x * grid.count_z];
        fixed (Vertex* first = vertices) {
            var streams = new bb_streams {
                capacity = (ulong)vertices.Length,
                positions = Stream(&first->position),
                normals = Stream(&first->normal),
                weights = Stream(&first->weights),
                tints = Stream(&first->tint),
                texture_indices = Stream(first->textures, BB_FORMAT_UINT16),
                material_indices = Stream(first->materials, BB_FORMAT_UINT16),
            };
            bb_error error;
            Check(bb_fill_grid(context, &grid, &streams, &error), &error);
        }
        return vertices;
    }

    public bb_material Material(uint index) {
        bb_material material;
        bb_error error;
        Check(bb_get_material(context, index, &material, &error), &error);
        return material;
    }

    static bb_stream Stream(void* data, uint format = BB_FORMAT_FLOAT) =>
        new bb_stream { data = data, stride = (uint)sizeof(Vertex), format = format };

    static void Check(int result, bb_error* error) {
        if (result != BB_OK) throw new InvalidOperationException(Text(error->message));
    }
}

static unsafe class Program {
    static ulong hash = 0xcbf29ce484222325; // FNV-1a

    static void Add(void* bytes, long count) {
        for (long i = 0; i < count; i++) hash = unchecked((hash ^ ((byte*)bytes)[i]) * 0x100000001b3);
    }

    static void Add(Terrain terrain, Vertex vertex) {
        Add(&vertex, (byte*)vertex.textures - (byte*)&vertex);
        for (int slot = 0; slot < 4; slot++) {
            bb_material material = terrain.Material(vertex.materials[slot]);
            uint isVariant = vertex.textures[slot] != material.texture ? 1u : 0u;
            Add(&material.blend_seed, 4);
            Add(&isVariant, 4);
        }
    }

    static void Main(string[] arguments) {
        bb_grid[] grids = {
            new bb_grid { first_x = 64, first_z = -128, count_x = 65, count_z = 35 },
            new bb_grid { first_x = -9, first_z = -9, count_x = 83, count_z = 19, step = 7.3, normal_spacing = 0.4 },
        };
        foreach (ulong seed in new ulong[] { 0, 42, 1ul << 63, ulong.MaxValue })
            using (var terrain = new Terrain(seed, arguments.Length > 0 ? arguments[0] : "grassland"))
                foreach (bb_grid grid in grids)
                    foreach (Vertex vertex in terrain.Fill(grid)) Add(terrain, vertex);
        Console.WriteLine($"0x{hash:x16}");
    }
}
