# The benchmark. `./dev bench` builds and runs it.
