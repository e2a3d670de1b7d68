// Tiling noise of 8 cells a repeat: two fractals around 0.5, and a third one's slopes.
uniform highp sampler2D bb_detail_noise;
