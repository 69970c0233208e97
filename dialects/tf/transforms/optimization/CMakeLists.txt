sluice_generate(SluiceTFOptimizationGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Optimization)

sluice_library(SluiceTFOptimization
  DataFormat.cpp
  FusedKernels.cpp
  LayoutAssignment.cpp
  MoveTransposes.cpp
  Optimize.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFOptimizationGen
  LINK_LIBS
  SluiceTFDialect)
