/* An immediate-mode panel of rows. Places are in panel units from the top left. */
#ifndef VIEWER_UI_H
#define VIEWER_UI_H

#include "base/compiler.h"
#include "gl/api.h"

#include <biomeblend/base.h>

bb_result ui_start(const bb_gl_api *gl, bool is_es, bb_error *error);

/* Pointer events. ui_press says whether the panel takes the press. */
bool ui_press(float x, float y);
void ui_move(float x);
void ui_release(void);

/* Rows go between ui_begin and ui_end. */
void ui_begin(void);
void ui_gap(void);
void ui_text(const char *format, ...) BB_PRINTF(1, 2);
/* Whether it changed the value. */
bool ui_slider(const char *label, float *value, float min, float max, bool is_logarithmic);
/* Both give -1 for a click on the left half, 1 for the right half, and otherwise 0. */
int ui_stepper(const char *label, const char *format, ...) BB_PRINTF(2, 3);
int ui_buttons(const char *left, const char *right);

/* Draws the rows, and the notice along the bottom, over a viewport of this many panel units. */
void ui_end(const bb_gl_api *gl, float width, float height, const char *notice, bool is_error);

/* Steps an index by -1, 0 or 1, round and round. */
static inline uint32_t ui_cycle(uint32_t index, int step, uint32_t count) {
    return (index + count + (uint32_t)step) % count;
}

#endif
