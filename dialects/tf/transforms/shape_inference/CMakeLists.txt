sluice_generate(SluiceTFShapeInferenceGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Shape)

sluice_library(SluiceTFShapeInference
  Fact.cpp
  FunctionUses.cpp
  OpVisitors.cpp
  RefineFromUses.cpp
  SetInputShapes.cpp
  ShapeAnalysis.cpp
  ShapeInference.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFShapeInferenceGen
  LINK_LIBS
  SluiceDeviceDialect
  SluiceExecutorDialect
  SluiceSymbols
  SluiceTFEntryFunction)
