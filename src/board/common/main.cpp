// main.cpp: the main of an image that has none of its own.
#include <manx/port.h>

int main() { manx_main(); }
