// calls.h: functions whose calls overlap, go on for long, or are cut short.
#pragma once

int depth_of(int n);
int interrupted(int first, int second, void (*between)(void));
int cut_short(int a, void (*last)(void));
int resumed(void (*leave)(void));
void jump_back(void);
int before_trouble(int a);
int laps(unsigned count, unsigned bits);
int eight_laps(unsigned bits);
void serve(const int* requests, void (*wait)(void));
int mixed(int a, int b, int c, int d);
int exits(int a);
int copies(int count);
int spelt_out(const char* text, int fallback);
int names_itself(int a);
int grows(int a);
int use_the_syntax(int a);
