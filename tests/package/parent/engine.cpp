// A C++ engine with its own stb_image and its own GL loader. It prints only if something fails.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <biomeblend/biomeblend.h>
#include <biomeblend/gl.h>
#include <biomeblend/io.h>
#include <cstdio>
#include <cstdlib>

#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

// Loaders define globals under GL's own names, or under a prefix. The library must neither define nor call
// them, so the engine leaves those that it has no use for null.
extern "C" {
unsigned (*glGetError)();
void (*glGetIntegerv)(unsigned, int *);
unsigned (*glCreateProgram)();
unsigned (*glad_glCreateProgram)();
unsigned (*__glewCreateProgram)();
}

static bb_error error;

static void expect(bool holds, const char *what) {
    if (holds) return;
    std::printf("Failed: %s. %s\n", what, error.message);
    std::exit(1);
}

static void decode_with_both_copies() {
    const uint8_t top_and_bottom[] = {10, 200};
    bb_image image = {};
    image.pixels = top_and_bottom;
    image.width = image.channels = 1;
    image.height = 2;
    image.bits = 8;
    bb_bytes png = {};
    expect(bb_encode_png(&image, nullptr, &png, &error) == BB_OK, "encoding");

    stbi_set_flip_vertically_on_load(1);
    int width, height;
    stbi_uc *flipped = stbi_load_from_memory(png.data, int(png.size), &width, &height, nullptr, 1);
    expect(flipped && flipped[0] == 200, "the engine's stb_image flips");
    bb_image *upright = nullptr;
    expect(bb_decode_image(png.data, png.size, nullptr, &upright, &error) == BB_OK &&
               *static_cast<const uint8_t *>(upright->pixels) == 10,
           "the library's stb_image does not");
    bb_image_destroy(upright);
    stbi_image_free(flipped);
    bb_bytes_release(&png);
}

static void open_gl() {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    expect(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API), "starting EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    expect(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "making a GL context");
    glGetError = reinterpret_cast<unsigned (*)()>(eglGetProcAddress("glGetError"));
}

static void use_the_renderer() {
    bb_gl_desc desc = {};
    desc.get_proc_address = eglGetProcAddress;
    bb_context *context = nullptr;
    bb_gl_renderer *renderer = nullptr;
    expect(bb_context_create(nullptr, &context, &error) == BB_OK &&
               bb_register_builtin_biomes(context, &error) == BB_OK &&
               bb_gl_create(&desc, &renderer, &error) == BB_OK &&
               bb_gl_load_materials(renderer, context, &error) == BB_OK,
           "making a renderer");
    bb_gl_destroy(renderer);
    bb_context_destroy(context);
    expect(glGetError() == 0 && !glGetIntegerv && !glCreateProgram, "the engine's loader is as it was");
}

int main() {
    decode_with_both_copies();
    open_gl();
    use_the_renderer();
}
