manx_add_tool(story PACKAGES lemon re2 xlsxwriter HEADERS b64/encode.h LIBRARIES b64 LINK manx_pages)
