// cpputest_main.cpp: the main of a CppUTest image that has none of its own.
#include <CppUTest/CommandLineTestRunner.h>

int main(int count, char** words) { return CommandLineTestRunner::RunAllTests(count, words); }
