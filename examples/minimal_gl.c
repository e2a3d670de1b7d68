/* The least that draws lit, textured terrain in a window: copy it and build on it.
 *
 *   cc minimal_gl.c $(pkg-config --cflags --libs biomeblend-gl biomeblend-io glfw3 cglm) -lm
 *
 * The camera flies along -z. Chunks are added ahead of it and removed behind it, and a few milliseconds
 * of each frame go to building them. An argument names another preset. Escape quits. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <biomeblend/biomeblend.h>
#include <biomeblend/gl.h>
#include <biomeblend/io.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CELLS = 32,    /* A side of a chunk. */
    CELL_SIZE = 2, /* World units. */
    CHUNK_SIZE = CELLS * CELL_SIZE,
    REACH = 8, /* Chunks ahead, and to each side. */
    SPEED = 12 /* World units a second. */
};

static bb_error error;

static void check(bb_result result) {
    if (result == BB_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static GLFWwindow *open_window(void) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        window = glfwCreateWindow(960, 540, "minimal-gl", NULL, NULL);
    }
    if (!window) {
        (void)fputs("cannot open a window with OpenGL 3.3\n", stderr);
        exit(1);
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

static bb_gl_renderer *make_renderer(const bb_context *context) {
    bb_gl_renderer *renderer;
    check(bb_gl_create(&(bb_gl_desc){.get_proc_address = glfwGetProcAddress}, &renderer, &error));
    check(bb_gl_load_materials(renderer, context, &error));

    bb_texture_set *textures;
    bb_texture_arrays arrays;
    check(bb_load_texture_set(context, &(bb_texture_set_desc){.size = 256}, &textures, &error));
    check(bb_get_texture_arrays(textures, &arrays, &error));
    check(bb_gl_set_textures(renderer, &arrays, &error));
    bb_texture_set_destroy(textures);

    bb_gl_settings settings;
    bb_gl_settings_defaults(&settings);
    settings.fog_end = REACH * CHUNK_SIZE; /* Hides the edge of the chunks. */
    check(bb_gl_set_settings(renderer, &settings, &error));
    return renderer;
}

/* Any number that is unique to the chunk will do. */
static uint64_t key_of(int32_t x, int32_t z) { return (uint64_t)(uint32_t)x << 32 | (uint32_t)z; }

static void add_row(bb_gl_renderer *renderer, int32_t z) {
    for (int32_t x = -REACH; x < REACH; x++) {
        const bb_chunk chunk = {.grid = {.first_x = (int64_t)x * CELLS,
                                         .first_z = (int64_t)z * CELLS,
                                         .count_x = CELLS + 1,
                                         .count_z = CELLS + 1,
                                         .step = CELL_SIZE}};
        check(bb_gl_set_chunk(renderer, key_of(x, z), &chunk, &error));
    }
}

static void remove_row(bb_gl_renderer *renderer, int32_t z) {
    for (int32_t x = -REACH; x < REACH; x++) check(bb_gl_remove_chunk(renderer, key_of(x, z), &error));
}

static bb_gl_view make_view(const bb_context *context, double time, float aspect) {
    bb_ground ground;
    check(bb_query_point(context, 0, -SPEED * time, &ground, &error));
    bb_gl_view view = {.eye = {0, ground.height + 20, -SPEED * time},
                       .time = time,
                       .flags = BB_GL_VIEW_CLEAR | BB_GL_VIEW_SKY};
    mat4 rotation, projection;
    glm_look(GLM_VEC3_ZERO, (vec3){0, -0.3f, -1}, GLM_YUP, rotation);
    glm_perspective(glm_rad(50), aspect, 0.5f, 2 * REACH * CHUNK_SIZE, projection);
    memcpy(view.view, rotation, sizeof view.view);
    memcpy(view.projection, projection, sizeof view.projection);
    return view;
}

int main(int count, char **arguments) {
    bb_context *context;
    check(bb_context_create(&(bb_context_desc){.seed = 42}, &context, &error));
    check(bb_register_builtin_biomes(context, &error));
    check(bb_load_preset(context, count > 1 ? arguments[1] : "forest", &error));

    GLFWwindow *window = open_window();
    bb_gl_renderer *renderer = make_renderer(context);
    /* The only GL call here. An engine has it from its own loader. */
    void (*const set_viewport)(int, int, int, int) =
        (void (*)(int, int, int, int))glfwGetProcAddress("glViewport");

    int32_t nearest_row = 0;
    for (int32_t z = 0; z >= -REACH - 1; z--) add_row(renderer, z);
    check(bb_gl_rebuild(renderer, context, NULL, NULL, &error));

    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetTime(0);
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        const bb_gl_view view = make_view(context, glfwGetTime(), (float)(width + 1) / (float)(height + 1));
        for (; view.eye[2] < (nearest_row - 1) * CHUNK_SIZE; nearest_row--) {
            remove_row(renderer, nearest_row);
            add_row(renderer, nearest_row - REACH - 2);
        }
        check(bb_gl_rebuild(renderer, context, &(bb_gl_budget){.seconds = 0.002}, NULL, &error));
        set_viewport(0, 0, width, height);
        check(bb_gl_draw(renderer, &view, &error));
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    bb_gl_destroy(renderer);
    bb_context_destroy(context);
    glfwTerminate();
    return 0;
}
