/* Calls the parts of each module that need its dependencies, and prints only if something fails. */
#include <biomeblend/gl.h>
#include <biomeblend/io.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const uint8_t grey = 128;
    const bb_image pixel = {.pixels = &grey, .width = 1, .height = 1, .channels = 1, .bits = 8};
    bb_bytes schema = {0}, png = {0};
    bb_image *decoded = NULL;
    bb_error error;
    if (bb_format_schema(NULL, &schema, &error) != BB_OK ||
        bb_encode_png(&pixel, NULL, &png, &error) != BB_OK ||
        bb_decode_image(png.data, (size_t)png.size, NULL, &decoded, &error) != BB_OK)
        puts(error.message);
    else if (*(const uint8_t *)decoded->pixels != grey || !strstr((const char *)schema.data, "octaves") ||
             !strstr(bb_gl_splat_source(), "bb_splat"))
        puts("A module gave a wrong result");
    bb_image_destroy(decoded);
    bb_bytes_release(&png);
    bb_bytes_release(&schema);
}
