sluice_library(SluiceStablehloTransforms
  Algorithms.cpp
  Expansions.cpp
  Fourier.cpp
  HloBuilder.cpp
  PCH SluiceStablehloPch
  LINK_LIBS
  SluiceStablehloDialect)
