int poll_bus(void);
const char* poll_file(void);
