manx_add_tool(story PACKAGES lemon re2 HEADERS b64/encode.h xlsxwriter.h LIBRARIES b64 xlsxwriter LINK manx_pages)
