sluice_library(SluiceStablehloTransforms
  Algorithms.cpp
  Einsum.cpp
  Elementwise.cpp
  Expansions.cpp
  Fourier.cpp
  HloBuilder.cpp
  Movement.cpp
  Sizes.cpp
  expansions/BatchNorm.cpp
  expansions/Bits.cpp
  expansions/Products.cpp
  expansions/Reductions.cpp
  expansions/Solvers.cpp
  PCH SluiceStablehloPch
  LINK_LIBS
  SluiceStablehloDialect)
