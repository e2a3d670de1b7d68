#include "ui.h"

#include "base/error.h"
#include "shaders/ui.frag.h"
#include "shaders/ui.vert.h"

#include <stb_easy_font.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MARGIN = 8, PADDING = 8, LABEL_WIDTH = 96, CONTROL_WIDTH = 124, ROW_HEIGHT = 16, LINE_HEIGHT = 12 };
enum { LEFT = MARGIN + PADDING, CONTROL_LEFT = LEFT + LABEL_WIDTH, RIGHT = CONTROL_LEFT + CONTROL_WIDTH };
enum { MOST_BOXES = 16384, LONGEST_TEXT = 600 };

#define BACKDROP 0xd8181410u
#define ERROR_BACKDROP 0xe81c1c90u
#define TROUGH 0xff403630u
#define ACCENT 0xff6a8a2cu
#define INK 0xfff0ece8u

typedef struct box {
    float left, top, right, bottom;
    uint32_t color; /* Red is the lowest byte. */
} box;

static struct {
    GLuint program, vertex_array, buffer;
    box boxes[MOST_BOXES]; /* The first is the panel's backdrop. */
    size_t count;
    float row_top;
    float press[2], pointer_x;
    bool is_held;    /* The button went down on the panel, and is still down. */
    bool is_pressed; /* It went down since the last frame. */
    bool has_moved;  /* While it was held, since the last frame. */
} ui;

static void attach(const bb_gl_api *gl, GLenum stage, bool is_es, const char *source) {
    const char *const parts[] = {is_es ? "#version 300 es\n" : "#version 330 core\n", source};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 2, parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(ui.program, shader);
    gl->DeleteShader(shader);
}

bb_result ui_start(const bb_gl_api *gl, bool is_es, bb_error *error) {
    GLint is_linked = 0;
    ui.program = gl->CreateProgram();
    attach(gl, GL_VERTEX_SHADER, is_es, bb_glsl_ui_vert);
    attach(gl, GL_FRAGMENT_SHADER, is_es, bb_glsl_ui_frag);
    gl->LinkProgram(ui.program);
    gl->GetProgramiv(ui.program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) return BB_FAIL(error, BB_ERROR_GRAPHICS, "the panel's shaders do not link");

    gl->GenVertexArrays(1, &ui.vertex_array);
    gl->GenBuffers(1, &ui.buffer);
    gl->BindVertexArray(ui.vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, ui.buffer);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(box), NULL);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL's convention. */
    gl->VertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(box), (const void *)offsetof(box, color));
    for (GLuint i = 0; i < 2; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }
    return BB_OK;
}

bool ui_press(float x, float y) {
    const box *panel = &ui.boxes[0];
    if (x < panel->left || x >= panel->right || y < panel->top || y >= panel->bottom) return false;
    ui.is_held = ui.is_pressed = ui.has_moved = true;
    ui.press[0] = ui.pointer_x = x;
    ui.press[1] = y;
    return true;
}

void ui_move(float x) {
    if (!ui.is_held) return;
    ui.pointer_x = x;
    ui.has_moved = true;
}

void ui_release(void) { ui.is_held = false; }

static void add_box(float left, float top, float right, float bottom, uint32_t color) {
    if (ui.count < MOST_BOXES) ui.boxes[ui.count++] = (box){left, top, right, bottom, color};
}

/* Takes as much of the text as fits in `width`, and returns how many bytes that is. The font has only
 * printable ASCII. */
static size_t fit_text(const char *text, float width, char fitted[LONGEST_TEXT]) {
    size_t length = 0;
    for (; text[length] && length + 1 < LONGEST_TEXT; length++) {
        char letter[2] = "?";
        if (text[length] >= ' ' && text[length] <= '~') letter[0] = text[length];
        width -= (float)stb_easy_font_width(letter);
        if (width < 0) break;
        fitted[length] = letter[0];
    }
    fitted[length] = '\0';
    return length;
}

static size_t add_text(const char *text, float left, float right, float top, bool is_centred) {
    static float quads[4096][4][4];
    char fitted[LONGEST_TEXT];
    const size_t length = fit_text(text, right - left, fitted);
    if (is_centred) left = floorf(0.5f * (left + right - (float)stb_easy_font_width(fitted)));
    const int count = stb_easy_font_print(left, top, fitted, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++)
        add_box(quads[i][0][0], quads[i][0][1], quads[i][2][0], quads[i][2][1], INK);
    return length;
}

static void add_row_box(float left, float right, uint32_t color) {
    add_box(left, ui.row_top + 1, right, ui.row_top + ROW_HEIGHT - 1, color);
}

static void add_row_text(const char *text, float left, float right, bool is_centred) {
    add_text(text, left, right, ui.row_top + 4, is_centred);
}

/* Whether the last press fell on this row, to the right of `left`. */
static bool is_row_pressed(float left) {
    return ui.press[0] >= left && ui.press[1] >= ui.row_top && ui.press[1] < ui.row_top + ROW_HEIGHT;
}

static int end_split_row(float left) {
    const int side = !ui.is_pressed || !is_row_pressed(left) ? 0
                     : ui.press[0] < 0.5f * (left + RIGHT)   ? -1
                                                             : 1;
    ui.row_top += ROW_HEIGHT;
    return side;
}

void ui_begin(void) {
    ui.count = 1;
    ui.row_top = MARGIN;
}

void ui_gap(void) { ui.row_top += PADDING; }

#define FORMAT_INTO(text, format)                                                                            \
    char text[LONGEST_TEXT];                                                                                 \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    (void)vsnprintf(text, sizeof(text), format, arguments);                                                  \
    va_end(arguments)

void ui_text(const char *format, ...) {
    FORMAT_INTO(text, format);
    add_row_text(text, LEFT, RIGHT, false);
    ui.row_top += ROW_HEIGHT;
}

bool ui_slider(const char *label, float *value, float min, float max, bool is_logarithmic) {
    const bool is_moved = ui.has_moved && is_row_pressed(CONTROL_LEFT);
    char text[32];
    if (is_moved) {
        const float share = fminf(fmaxf((ui.pointer_x - CONTROL_LEFT) / CONTROL_WIDTH, 0), 1);
        /* Three digits, so that a saved file has the number that the panel shows. */
        (void)snprintf(text, sizeof text, "%.3g",
                       is_logarithmic ? min * powf(max / min, share) : min + (max - min) * share);
        *value = strtof(text, NULL);
    }
    const float filled = is_logarithmic ? logf(*value / min) / logf(max / min) : (*value - min) / (max - min);
    (void)snprintf(text, sizeof text, "%.3g", *value);
    add_row_text(label, LEFT, CONTROL_LEFT, false);
    add_row_box(CONTROL_LEFT, RIGHT, TROUGH);
    add_row_box(CONTROL_LEFT, CONTROL_LEFT + CONTROL_WIDTH * fminf(fmaxf(filled, 0), 1), ACCENT);
    add_row_text(text, CONTROL_LEFT, RIGHT, true);
    ui.row_top += ROW_HEIGHT;
    return is_moved;
}

int ui_stepper(const char *label, const char *format, ...) {
    enum { ARROW = 14 };
    FORMAT_INTO(text, format);
    add_row_text(label, LEFT, CONTROL_LEFT, false);
    add_row_box(CONTROL_LEFT, RIGHT, TROUGH);
    add_row_text("<", CONTROL_LEFT, CONTROL_LEFT + ARROW, true);
    add_row_text(text, CONTROL_LEFT + ARROW, RIGHT - ARROW, true);
    add_row_text(">", RIGHT - ARROW, RIGHT, true);
    return end_split_row(CONTROL_LEFT);
}

int ui_buttons(const char *left, const char *right) {
    const float middle = 0.5f * (LEFT + RIGHT);
    add_row_box(LEFT, middle - 1, TROUGH);
    add_row_box(middle + 1, RIGHT, TROUGH);
    add_row_text(left, LEFT, middle, true);
    add_row_text(right, middle, RIGHT, true);
    return end_split_row(LEFT);
}

/* Wrapped, and growing upwards from the bottom edge. */
static void add_notice(const char *text, float width, float height, bool is_error) {
    const float left = fmaxf(ui.boxes[0].right, 0) + MARGIN, right = width - MARGIN;
    const size_t backdrop = ui.count;
    float top = 0, widest = 0;
    add_box(left, -PADDING, 0, 0, is_error ? ERROR_BACKDROP : BACKDROP);
    for (size_t taken = 1; *text && taken > 0; text += taken) {
        taken = add_text(text, left + PADDING, right - PADDING, top, false);
        top += LINE_HEIGHT;
    }
    for (size_t i = backdrop; i < ui.count; i++) widest = fmaxf(widest, ui.boxes[i].right);
    if (backdrop == ui.count) return;
    ui.boxes[backdrop].right = widest + PADDING;
    ui.boxes[backdrop].bottom = top + 4;
    for (size_t i = backdrop; i < ui.count; i++) {
        ui.boxes[i].top += height - MARGIN - top - 4;
        ui.boxes[i].bottom += height - MARGIN - top - 4;
    }
}

void ui_end(const bb_gl_api *gl, float width, float height, const char *notice, bool is_error) {
    const bool has_rows = ui.count > 1;
    ui.boxes[0] =
        has_rows ? (box){MARGIN, MARGIN, RIGHT + PADDING, ui.row_top + PADDING, BACKDROP} : (box){0};
    ui.is_pressed = ui.has_moved = false;
    if (*notice) add_notice(notice, width, height, is_error);
    gl->UseProgram(ui.program);
    gl->Uniform4fv(gl->GetUniformLocation(ui.program, "size"), 1, (const float[4]){width, height});
    gl->BindVertexArray(ui.vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, ui.buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(ui.count * sizeof(box)), ui.boxes, GL_STREAM_DRAW);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)ui.count);
    gl->Disable(GL_BLEND);
}
