manx_add_tool(model PACKAGES duktape lemon HEADERS Eigen/SparseLU LINK manx_pages)
