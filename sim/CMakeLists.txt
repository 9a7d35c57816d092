ballworld_library(sim . hwy::hwy)
