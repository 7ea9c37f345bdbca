// A mock with the interface that CMock gives one.
#ifndef MOCKBUS_H
#define MOCKBUS_H
#include "unity.h"

void Mockbus_Init(void);
void Mockbus_Verify(void);
void Mockbus_Destroy(void);

void bus_write(int byte);
void bus_write_at_line(UNITY_LINE_TYPE line, int byte);
#define bus_write_Expect(byte) bus_write_at_line(__LINE__, byte)

#endif
