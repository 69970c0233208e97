sluice_library(SluiceStablehloEvaluation
  BatchNorm.cpp
  ControlFlow.cpp
  Elementwise.cpp
  Evaluators.cpp
  Indexing.cpp
  Kernels.cpp
  Movement.cpp
  Preconditions.cpp
  Products.cpp
  Reductions.cpp
  Solvers.cpp
  PCH SluiceStablehloPch
  LINK_LIBS
  SluiceStablehloDialect)
