sluice_library(SluiceTFLEvaluation
  ControlFlow.cpp
  Elementwise.cpp
  Evaluators.cpp
  Indexing.cpp
  Layers.cpp
  Layout.cpp
  Quantized.cpp
  Reductions.cpp
  Variables.cpp
  PCH SluiceTFLPch
  LINK_LIBS
  SluiceInterfaces
  SluiceTFLDialect)
