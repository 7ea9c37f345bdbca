:project:
  :build_root: build
  :use_test_preprocessor: :tests
:paths:
  :test: ['+:test/**', '-:test/support']
  :source: [src]
  :include: [include]
  :support: [test/support]
:defines:
  :test:
    :*: [TEST]
    :building: [GREETING=\"it's on\"]
    :test_m*s: [static=]
    /never/: [WRONG]
:flags:
  :test:
    :compile: [-std=c99 -Wall -Wextra -pedantic -Werror]
:environment:
  - :colour: red
:cmock:
  :mock_prefix: mock_
  :plugins: [ignore, ignore_arg, expect_any_args, array, callback, cexception, return_thru_ptr]
  :when_ptr: :smart
  :treat_externs: :include
  :treat_inlines: :include
  :unity_helper_path: test/support/point_checks.h
  :treat_as:
    Channel: HEX8
    Handle: INT*
:unity:
  :use_param_tests: true
