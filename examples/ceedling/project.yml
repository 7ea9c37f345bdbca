:project:
  :build_root: build
  :use_test_preprocessor: :all

:paths:
  :test:
    - test/**
  :source:
    - src/**
  :include:
    - src/**

:defines:
  :test:
    :*:
      - TEST

:cmock:
  :mock_prefix: mock_
  :plugins:
    - :ignore
    - :ignore_arg
    - :array
    - :return_thru_ptr
