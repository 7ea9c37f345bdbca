#define ELSEWHERE 3
