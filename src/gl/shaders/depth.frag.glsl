// A shadow map wants depth alone.
void main() {}
