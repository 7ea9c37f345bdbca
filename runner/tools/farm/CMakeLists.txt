manx_add_tool(farm PACKAGES cpp-httplib LINK manx_pages)
