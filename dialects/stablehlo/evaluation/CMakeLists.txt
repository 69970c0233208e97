sluice_library(SluiceStablehloEvaluation
  Elementwise.cpp
  Evaluators.cpp
  Indexing.cpp
  Movement.cpp
  Numerics.cpp
  Reductions.cpp
  PCH SluiceStablehloPch
  LINK_LIBS
  SluiceStablehloDialect)
